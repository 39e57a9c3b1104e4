"""The fight screen: whose turn it is, the roster, the attack, and its result."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from armor_roll.fight import turns
from armor_roll.odds.comparison import Variant
from armor_roll.page.views import applying as apply_views
from armor_roll.page.views import health
from armor_roll.page.views.art.blow import drawing
from armor_roll.page.views.hit import chain
from armor_roll.page.views.hit.first_odds import Region, headline_of, open_folds
from armor_roll.page.views.hit.timeline import faces
from armor_roll.page.views.kit import strip
from armor_roll.page.views.kit.answers import Answers
from armor_roll.page.views.kit.html import Content, Html, button, buttons, chip, chips, fragment, hint, icon, tag
from armor_roll.rules.referee import Gauge, Matchup, Menu
from armor_roll.session import applying, rolling
from armor_roll.session.lineup import Lineup, lineup
from armor_roll.session.recording import name_of
from armor_roll.session.rolls import rolled
from armor_roll.session.state import Attempt, State
from armor_roll.wording import figure, isolated, joined

WEAPONS_SHOWN = 3

_MOST_DICE_SHOWN = 18
_STRAYED = "The throw missed. If it lands somewhere else, change the distances and keep the dice."


def regions(state: State, answers: Answers) -> Iterator[Region]:
    now, attempt = lineup(state), state.attempt
    yield Region(
        "turn", _turn, (now.fight.round, now.fight.up, now.attacker and now.attacker.id, state.events.table.roster)
    )
    yield Region("roster", _roster, (state.events, now))
    yield Region("attack", _attack, (now,))
    yield Region("result", _result, (state._replace(toast=None, dialog=(), texts={}),))
    if attempt and attempt.is_landed:
        yield Region("fight-steps", _steps, (attempt, open_folds(state)))
    else:
        yield Region("fight-steps", fragment)
    columns = [Variant("house", "", each) for each in now.scenarios[:1]]
    forecasts = headline_of(state, answers, columns, waits=True) if columns else None
    if forecasts:
        headline = strip.odds(columns, forecasts)
    else:
        headline = strip.words("Working…" if columns else "No attack yet", "")
    yield Region("strip", strip.strip, (headline, False))


def _turn(round: int, up: str, attacker: str | None, roster: Any) -> Html:
    whose = None
    if up:
        out_of_turn = f"{isolated(roster.names[attacker])} acts out of turn" if attacker and attacker != up else ""
        label = (tag("b", f"{isolated(roster.names[up])}’s turn"), tag("small", out_of_turn or "conditions, delay…"))
        whose = button(".whose", label, "open-dialog", "combatant", up)
    return fragment(tag("h2", f"Round {round}"), whose, button(".corner", (icon("plus"), "Add"), "open-dialog", "add"))


def _roster(history: Any, now: Lineup) -> Html:
    table, fight = history.table, now.fight
    referee, aimed = fight.referee, {each.target.id: each.distance for each in now.matchups}
    lines = []
    for id in fight.members:
        _, name, sheet, status = table.fighter(fight, id)
        conditions = referee.conditions(sheet, status)
        if id in fight.habits and fight.habits[id].aim:
            conditions = [*conditions, "aiming"]
        if id in fight.delayed:
            conditions = ["delaying", *conditions]
        if now.distances and id in aimed:
            conditions = [now.distances[aimed[id] or 0], *conditions]
        marks = (id == fight.up, id in aimed, referee.is_out(sheet, status))
        lines.append(
            _line(id, name, table.roster.by_id[id].side, referee.health(sheet, status), ", ".join(conditions), *marks)
        )
    return tag(
        "ol", lines, aria_label="In turn order. Tap a name to target it.", data_style=f"--rows:{(len(lines) + 1) // 2}"
    )


@lru_cache(maxsize=256)
def _line(
    id: str, name: str, side: str, gauge: Gauge, conditions: str, is_up: bool, is_target: bool, is_out: bool
) -> Html:
    who = (tag("b", name, dir="auto"), tag("span.unseen", f", {side}. "), tag("small", conditions))
    points = (tag("b", figure(gauge.left)), tag("small", f"/{gauge.most:,}"))
    about = f"{figure(gauge.left)}/{gauge.most:,} {gauge.name}: {isolated(name)}’s health and conditions"
    return tag(
        "li.fallen" if is_out else "li",
        button(".who", who, "pick-target", id, aria_pressed=str(is_target).lower()),
        button(".health", points, "open-dialog", "combatant", id, aria_label=about, data_style=health.bar(gauge)),
        id=f"line-{id}",
        data_side=side,
        aria_current="true" if is_up else None,
    )


def weapon_label(weapon: Any) -> Content:
    """“Spear (thrown)” has its use beside its damage, where a narrow button does not cut it off."""
    name, _, use = weapon.name.partition(" (") if weapon.name.endswith(")") else (weapon.name, "", "")
    return tag("b", name, dir="auto"), tag("small", joined(use[:-1], str(weapon.dmg).replace("-", "−")))


def _attack(now: Lineup) -> Html:
    referee = now.fight.referee
    hitch = None
    if now.hitch:
        ways_on = [button("", label, "pick", changes) for label, changes in now.hitch.fixes]
        if now.attacker and now.hitch.key in ("weapon", "attacker"):
            opens = ("edit-combatant",) if now.hitch.key == "weapon" else ("open-dialog", "combatant")
            ways_on.append(button("", "Change that", *opens, now.attacker.id))
        hitch = tag("div.hitch", tag("span", now.hitch.message), ways_on, role="status")
    if not now.attacker or not now.weapons:
        return fragment(hitch)
    if not now.matchups or (now.hitch and now.hitch.key == "attacker"):
        return fragment(_weapons(now), hitch)
    matchup = now.matchups[0]
    more = chip("More", any(now.picks.get(name) for name in _only_under_more(now)), "open-dialog", "blow")
    defenses = [chip(each.label, each.is_chosen, "pick", each.changes) for each in referee.defenses(matchup)]
    menus = [each for each in referee.menus(matchup) if not (now.distances and each.is_the_victims)]
    if now.distances:
        defenses = [_victim(now, each) for each in now.matchups]
    return fragment(
        _weapons(now),
        chips("This attack", list(map(_menu, menus)), more, selector="div.picks.menus"),
        hitch or _target(now),
        chips("Defense", defenses),
    )


def _victim(now: Lineup, matchup: Matchup[Any, Any]) -> Html:
    """Each victim of a blast has its own defense and cover, which are a tap away."""
    defense = next(each.label for each in now.fight.referee.defenses(matchup) if each.is_chosen)
    label = tag("b", matchup.target.name, dir="auto"), tag("small", defense)
    return button(".chip", label, "open-dialog", "distance", matchup.target.id)


def _only_under_more(now: Lineup) -> set[str]:
    referee = now.fight.referee
    return set(referee.blow_keys) - {menu.key for menu in referee.menus(now.matchups[0])} - {"aim", "vulnerable"}


def _weapons(now: Lineup) -> Html:
    """The last used comes first. Fists, feet and teeth are under More when there is anything better."""
    assert now.attacker
    referee = now.fight.referee
    better = [at for at, each in enumerate(now.weapons) if not referee.is_last_resort(each)] or range(len(now.weapons))
    first = [now.last_used] if 0 <= now.last_used < len(now.weapons) else []
    shown = list(dict.fromkeys((*first, *better)))[:WEAPONS_SHOWN]
    if now.weapon not in shown:
        shown[WEAPONS_SHOWN - 1 :] = [now.weapon]
    more = (
        chip("More", False, "open-dialog", "weapons", aria_label="More weapons")
        if len(shown) < len(now.weapons)
        else None
    )
    picks = [chip(weapon_label(now.weapons[at]), at == now.weapon, "pick-weapon", at) for at in shown]
    return chips("Weapon", picks, more, selector="div.picks.weapons")


def _menu(menu: Menu) -> Html:
    if not menu.key:
        return chip(menu.title, menu.options[0].is_chosen, "pick", menu.options[0].changes)
    return chip(menu.shown or menu.title, bool(menu.shown), "open-dialog", "menu", menu.key)


def _target(now: Lineup) -> Html:
    target = now.matchups[0].target
    others = f" and {len(now.matchups) - 1} more" if len(now.matchups) > 1 else ""
    label = (tag("b", f"At {isolated(target.name)}{others}"), " ", now.fight.referee.armor_in_words(now.scenarios[0]))
    return button(".armor-line", label, "edit-combatant", target.id)


def _result(state: State) -> Html:
    attempt = state.attempt
    if attempt and attempt.event not in state.events.live:
        attempt = None
    told, first = None, None
    if attempt:
        told, first = _told(state, attempt), _first_action(state, attempt)
    due = apply_views.due(state) if not attempt or attempt.is_landed else None
    waiting = hint("Tap a name to target it, then Roll.") if not (told or due) else None
    upcoming = turns.next_turn(state.events.table, lineup(state).fight)
    label = (tag("b", "Next"), tag("small", name_of(state, upcoming.id), dir="auto") if upcoming else None)
    is_stale = attempt and not attempt.plan.startswith(f"{lineup(state).plan.turn}:")
    return fragment(
        tag("div.told", (due, told) if is_stale else (told, due), apply_views.forgotten(state), waiting, tabindex=0),
        buttons(first or tag("span"), button(".next", label, "next-turn", disabled=not upcoming)),
    )


def _first_action(state: State, attempt: Attempt) -> Html | None:
    if not attempt.is_landed:
        return None
    if rolling.can_keep(state):
        label = "Redo this hit, same dice" if applying.applied(state, attempt) else "Keep these dice"
        return button("", (icon("die"), label), "keep")
    victims = applying.victims(state, attempt)
    return apply_views.apply_button(state, attempt, victims) if any(each.harm for each in victims) else None


def _told(state: State, attempt: Attempt) -> Html:
    first = rolled(attempt.links[0])
    throws = [
        (line.color, line.throw)
        for line in (*first.story.opening, *(each for hit in first.story.hits for each in hit.lines))
        if line.throw
    ]
    groups, room = [], _MOST_DICE_SHOWN
    for color, throw in throws:
        if (room := room - len(faces(throw))) >= 0:
            groups.append(tag("span.dice", faces(throw), data_color=color, data_size="many"))
    picture = tag("div.compact", drawing(first.story.picture)) if first.story.picture else None
    glance = chain.playing(attempt, tag("div.glance", picture, tag("div.thrown", groups)), part="glance")
    if not attempt.is_landed:
        return glance
    victims = applying.victims(state, attempt)
    if len(attempt.links) == 1:
        duties = apply_views.duties(state, attempt, victims[0]) if victims else []
        return fragment(glance, chain.outcome(first, duties, apply_views.sharing_out(state, attempt)))
    lines = [
        tag("li", joined(each.rolled.story.sentence, *(duty.text for duty in apply_views.duties(state, attempt, each))))
        for each in victims
    ]
    harm = sum(each.rolled.roll.harm for each in victims)
    outcome = tag("div.outcome", tag("ul", lines), data_testid="result", data_harm=harm)
    has_strayed = first.story.picture and first.story.picture.end == "missed"
    return fragment(glance, hint(_STRAYED) if has_strayed else None, outcome)


def _steps(attempt: Attempt, folds: frozenset[str]) -> Html:
    return tag("section.card", tag("h2", icon("die"), "Step by step"), tag("div", chain.steps(attempt, folds, True)))
