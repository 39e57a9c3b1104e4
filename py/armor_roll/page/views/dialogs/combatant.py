"""One combatant: its gauges, its conditions, its place in the turn order, and what can be done with it."""

from armor_roll.fight.events import SIDES
from armor_roll.page.views.dialogs.parts import Dialog
from armor_roll.page.views.kit.fields import stepper
from armor_roll.page.views.kit.html import Html, button, chip, chips, fold, on_input, tag
from armor_roll.session.recording import fight_of
from armor_roll.session.state import State
from armor_roll.wording import capital

_COPIES = (2, 3, 4, 6, 10)
_USUAL_TOGGLES = 9


def combatant(state: State, id: str) -> Dialog | None:
    table, fight = state.events.table, fight_of(state)
    if not table.has(fight, id):
        return None
    _, name, sheet, status = table.fighter(fight, id)
    gauges = [
        stepper(
            f"{each.name}, of {each.most:,}",
            tag("input", value=each.left, aria_label=each.name, **on_input("set-gauge", id, each.name, when="change")),
            ("adjust", id, each.name),
        )
        for each in fight.referee.gauges(sheet, status)
    ]
    toggles = [
        chip(each.label, each.is_on, "toggle", id, each.key, not each.is_on, each.label)
        for each in fight.referee.toggles(sheet, status)
    ]
    side = table.roster.by_id[id].side
    rare = ", ".join(each.label for each in fight.referee.toggles(sheet, status)[_USUAL_TOGGLES:] if each.is_on)
    return Dialog(
        name,
        (
            tag("div.fields", gauges),
            chips("Conditions", toggles[:_USUAL_TOGGLES]),
            fold(("More conditions ", tag("small", rare)), chips("", toggles[_USUAL_TOGGLES:]))
            if toggles[_USUAL_TOGGLES:]
            else None,
            _turn(state, id) if id in fight.members else None,
            chips(
                "Side",
                [chip(capital(each), each == side, "change-side", id, each) for each in SIDES],
                chip("Benched", id not in fight.members, "take-part", [id], id not in fight.members),
            ),
            chips("Duplicate, to make", [button(".chip", f"×{count}", "duplicate", id, count) for count in _COPIES]),
        ),
        (
            button("", "Edit", "edit-combatant", id),
            button("", "Heal", "heal", id),
            button("", "Share", "open-dialog", "share", "combatant", id),
            button("", "Delete", "delete", id),
        ),
    )


def _turn(state: State, id: str) -> Html:
    fight = fight_of(state)
    place = fight.members.index(id)
    if id == fight.up:
        acts = [
            button(".chip", "Delay", "delay"),
            button(".chip", "Skip its turn", "next-turn"),
            button(".chip", "Attack", "attack-with", id),
        ]
    else:
        acts = [
            button(".chip", "Take the turn", "take-turn", id),
            button(".chip", "Attack out of turn", "attack-with", id),
        ]
    return chips(
        f"Turn: {place + 1} of {len(fight.members)}",
        button(".chip", "Earlier", "move", id, -1, disabled=place == 0),
        button(".chip", "Later", "move", id, 1, disabled=place == len(fight.members) - 1),
        acts,
    )
