"""What a roll does to saved combatants: the offer to apply it, and the checks that it calls for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from armor_roll.page.views import health
from armor_roll.page.views.hit import chain
from armor_roll.page.views.hit.first_odds import open_folds
from armor_roll.page.views.kit.fields import stepper
from armor_roll.page.views.kit.html import Content, Html, button, buttons, chip, chips, fold, fragment, hint, icon, tag
from armor_roll.rules.referee import Check
from armor_roll.rules.story import Duty
from armor_roll.session import applying, checks
from armor_roll.session.applying import Victim
from armor_roll.session.recording import fight_of, name_of
from armor_roll.session.rolls import on_show, rolled
from armor_roll.session.state import REPLAY, Attempt, State
from armor_roll.wording import figure, isolated, percent

_MOST_CHECKS, _MOST_FORGOTTEN = 6, 2


def duties(state: State, attempt: Attempt, victim: Victim) -> list[Duty]:
    """The table's own figures take the place of those that the scenario could only assume."""
    referee = state.game.referee()
    if applying.applied(state, attempt):
        told = health.in_words(referee, victim.fighter) if victim.harm else ""
    else:
        told = health.change_in_words(referee, victim.fighter, applying.preview(state, victim))
    return [*([Duty(told)] if told else []), *(each for each in victim.rolled.story.duties if not each.is_tracked)]


def apply_button(state: State, attempt: Attempt, victims: list[Victim]) -> Html:
    """Once it is done the button stays where it was, so that a second tap lands on nothing else."""
    if applying.applied(state, attempt):
        return button(
            ".done",
            (icon("tick"), "Applied" if any(each.harm for each in victims) else "Logged"),
            "apply",
            disabled=True,
        )
    return button(".primary", applying.apply_name(victims), "apply")


def sharing_out(state: State, attempt: Attempt) -> Html | None:
    shares = {} if applying.applied(state, attempt) else applying.shares_of(state, attempt)
    if not shares:
        return None
    order = [each.name for each in state.game.referee().gauges(*applying.victims(state, attempt)[0].fighter[2:])]
    steppers = [
        stepper(name, tag("output", str(shares[name])), ("share-out", name)) for name in order if name in shares
    ]
    return fold("Share it out", tag("div.fields.shares", steppers))


def hit_outcome(state: State) -> Html:
    """The outcome on the page for one hit, with its way onto the table if there is one."""
    attempt = on_show(state)
    if not (attempt and attempt.is_landed):
        return Html()
    scenario, combatants = rolled(attempt.links[0]).link.scenario, state.events.table.roster.of(state.rules)
    victims = applying.victims(state, attempt)
    lacking = None
    if attempt.origin == REPLAY and scenario.target and not victims:
        where = f"{isolated(scenario.target)} is not saved in this browser."
        lacking = hint(f"{where} If the fight is in another, you can copy the link and paste it there.")
    if not combatants:
        return chain.plain_outcome(attempt, lacking)
    ids = [each.fighter.id for each in victims]
    box = tag("div.apply", lacking, _offer(state, attempt, victims), due(state, ids))
    return chain.plain_outcome(
        attempt, box, duties=duties(state, attempt, victims[0]) if victims and victims[0].fits else None
    )


def _offer(state: State, attempt: Attempt, victims: list[Victim]) -> Iterator[Content]:
    is_applied = bool(applying.applied(state, attempt))
    chosen = victims[0].fighter.id if victims else ""
    if victims:
        name = name_of(state, chosen)
        if not is_applied and (wounded := applying.wounded_by(state, applying.same_rolls(state, attempt))):
            yield tag("p.problem", f"This roll has been applied to {wounded} before. Applying it again wounds again.")
        if not (is_applied or victims[0].fits):
            yield hint(f"This was rolled against other armor or statistics than {name}’s saved ones.")
            yield buttons(button("", f"Work it out against {name}", "work-out-against", chosen))
        yield sharing_out(state, attempt)
        yield buttons(apply_button(state, attempt, victims))
    if not is_applied:
        roster = state.events.table.roster
        ids = fight_of(state).members or [each.id for each in roster.of(state.rules)]
        is_open = "victim" in open_folds(state)
        picks = [chip(roster.names[id], id == chosen, "pick-victim", id) for id in (ids if is_open else ())]
        title = "Someone else was hit" if victims else "Apply it to someone"
        yield fold(title, chips("Who was hit", picks) if picks else None, data_fold="victim", open=is_open)


def forgotten(state: State) -> Html | None:
    lines = [
        tag(
            "div.check",
            tag("span.about", tag("b", "Not applied"), tag("small", each.data.get("sentence", ""))),
            button("", icon("cross"), "take-back", each.id, "Take back a roll", aria_label="Take that roll back"),
            button(".primary", "Apply", "apply-forgotten", each.id),
        )
        for each in applying.forgotten(state)[-_MOST_FORGOTTEN:]
    ]
    return tag("div.checks", lines) if lines else None


def due(state: State, ids: Sequence[str] | None = None) -> Html:
    """How the last checks came out, and a line for each that is due. One that many have due is a single line."""
    pending = checks.due(state, ids)
    shared = {
        key for key, count in Counter(check.key for _, check in pending if check.against is None).items() if count > 1
    }
    lines = [_for_all(next(check for _, check in pending if check.key == key)) for key in shared]
    single = [(id, check) for id, check in pending if check.key not in shared]
    lines += [_for_one(state, id, check) for id, check in single[:_MOST_CHECKS]]
    made = [tag("li", _dice(event.data.get("faces", ())), tag("span", words)) for event, words in checks.recent(state)]
    return fragment(
        tag("div.checks", lines) if lines else None,
        hint(f"And {len(single) - _MOST_CHECKS} more." if len(single) > _MOST_CHECKS else ""),
        tag("ul.remarks", made) if made else None,
    )


def _dice(faces: list[int]) -> Html:
    return tag("span.dice", [tag("span.die", data_face=face, aria_hidden="true") for face in faces], data_size="many")


def check_in_words(check: Check) -> str:
    if check.against is None or check.chance is None:
        return f"{check.dice}d"
    return f"{figure(check.against)} or less, {percent(check.chance)}"


def _for_one(state: State, id: str, check: Check) -> Html:
    name = name_of(state, id)
    about = f"{check.title} for {name}"
    verdicts = [
        button("", icon(symbol), "check", id, check.key, verdict, aria_label=f"{about}: {check.verdicts[verdict]}")
        for verdict, symbol in (("made", "tick"), ("failed", "cross"))
        if verdict in check.verdicts
    ]
    return tag(
        "div.check",
        button(
            ".about",
            (tag("b", f"{name}: {check.title}"), tag("small", check_in_words(check), " · own dice…")),
            "open-dialog",
            "check",
            id,
            check.key,
        ),
        verdicts,
        button(".primary", "Roll", "check", id, check.key, aria_label=f"Roll: {about}"),
    )


def _for_all(check: Check) -> Html:
    about = (tag("b", check.title), tag("small", "own dice, or an ambush…"))
    return tag(
        "div.check",
        button(".about", about, "open-dialog", "checks", check.key),
        button(".primary", "Roll for all", "check-all", check.key),
    )
