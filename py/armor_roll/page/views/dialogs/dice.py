"""Entering real dice: the pad, and a player's own roll for a check."""

from typing import Any

from armor_roll.fight.events import SIDES
from armor_roll.page.views.applying import check_in_words
from armor_roll.page.views.dialogs.parts import Dialog
from armor_roll.page.views.hit.timeline import die
from armor_roll.page.views.kit.html import Html, button, buttons, chip, hint, on_input, tag
from armor_roll.session import checks
from armor_roll.session.pad import Asking, asking
from armor_roll.session.recording import name_of
from armor_roll.session.state import Pad, State
from armor_roll.wording import capital, isolated, joined

_TOTALS = range(1, 19)


def _totals(possible: range, *action: Any) -> Html:
    """Always the same eighteen, so that none moves between throws."""
    keys = [button("", str(total), *action, total, disabled=total not in possible) for total in _TOTALS]
    return tag("div.totals", keys, role="group", aria_label="The total")


def pad(state: State) -> Dialog | None:
    if not state.pad:
        return None
    entering, wanted = state.pad, asking(state.pad)
    call, is_changing = wanted.call, wanted.changing is not None
    where = "".join(
        f", {noun} {number}"
        for noun, number in zip(("hit", "fragment"), call.path, strict=False)
        if number > 1 or noun != "hit"
    )
    ask = joined(isolated(wanted.victim), f"{capital(call.purpose)}{where}: {call.dice}d", by=". ")
    no_faces = is_changing and not wanted.faces
    faces = [button("", die(pips), "face", pips, disabled=no_faces, aria_label=f"A {pips}") for pips in range(1, 7)]
    typed = tag(
        "input",
        value=entering.typed,
        inputmode="numeric",
        placeholder="Type a total",
        aria_label="Type a total",
        data_enter="enter-total",
        **on_input("type-total"),
    )
    content = tag(
        "div.pad",
        tag(
            "div.asking",
            tag("p.meaning", ask, role="status"),
            tag("small", entering.problem or _last_step(wanted)),
            _slots(entering, wanted),
        ),
        tag("div.faces", faces, role="group", aria_label="One die"),
        _totals(call.totals if call.dice > 1 else range(0), "total"),
        tag("div.typed", typed, button("", "Enter", "enter-total")),
        buttons(
            button("", "Step back", "step-back", disabled=not entering.entered),
            button("", "Roll the rest", "throw-the-rest", disabled=is_changing),
        ),
    )
    return Dialog("Change a die" if is_changing else "My own dice", content)


def _last_step(wanted: Asking) -> str:
    if wanted.changing is not None:
        return "Tap its new face, or the throw’s new total. The other dice stay."
    story = wanted.story
    lines = [*story.opening, *(line for hit in story.hits[-1:] for line in hit.lines)] if story else []
    return f"{lines[-1].title}: {lines[-1].meaning}." if lines else "Tap each face, or their total."


def _slots(entering: Pad, wanted: Asking) -> Html:
    if entering.changing:
        victim, purpose, path, *_ = entering.attempt.kept[entering.changing[0]]
        action = ("change-die", victim, purpose, path, wanted.call.dice)
        dice = [chip(die(pips), at == wanted.changing, *action, at) for at, pips in enumerate(wanted.faces)]
        return tag("div.dice.slots", dice, data_size="some")
    empty = [tag("span.die.cancelled")] * min(wanted.call.dice - len(wanted.faces), 8)
    return tag("div.dice.slots", [die(pips) for pips in wanted.faces[-8:]], empty, data_size="some")


def check(state: State, id: str, key: str, *back_to: Any) -> Dialog | None:
    found = checks.find(state, id, key)
    if not found:
        return None
    verdicts = [button("", label, "check", id, key, verdict) for verdict, label in found.verdicts.items()]
    return Dialog(
        f"{name_of(state, id)}: {found.title}",
        (
            hint(f"{capital(check_in_words(found))}. Tap the total of the player’s own dice, or say how it went."),
            _totals(range(found.dice, 6 * found.dice + 1), "check", id, key),
            buttons(verdicts),
            buttons(
                button("", "Skip this roll", "check", id, key, "skip"), button(".primary", "Roll it", "check", id, key)
            ),
        ),
    )


def checks_for_all(state: State, key: str) -> Dialog | None:
    pending = [(id, each) for id, each in checks.due(state) if each.key == key]
    if not pending:
        return None
    found, roster = pending[0][1], state.events.table.roster.by_id
    by_side = [
        button("", f"{capital(side)}: {label.lower()}", "check-all", key, side, verdict)
        for side in SIDES
        if any(roster[id].side == side for id, _ in pending)
        for verdict, label in found.verdicts.items()
    ]
    own = [button("", name_of(state, id), "open-dialog", "check", id, key, "checks", key) for id, _ in pending]
    content = (buttons(by_side), hint("Or give someone’s own dice:"), buttons(own))
    return Dialog(found.title, content, button(".primary", "Roll for all who are left", "check-all", key))
