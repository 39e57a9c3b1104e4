"""What the GM does to saved combatants by hand."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from armor_roll.errors import InputError, quoted
from armor_roll.fight.events import read_sheet
from armor_roll.pairs import Pairs
from armor_roll.scenario import typed
from armor_roll.scenario.names import Names
from armor_roll.session.recording import fighter, name_of, stepped
from armor_roll.session.registry import action, repeatable
from armor_roll.session.state import State
from armor_roll.wording import capital, figure, signed

_LOWEST = -1_000_000


def entries_for(
    state: State, rules: str, sheets: Sequence[tuple[Pairs, Mapping[str, int]]], side: str
) -> dict[str, Any]:
    """The data of an event that adds these sheets, each with what it has lost. A name that is taken gets a number."""
    roster = state.events.table.roster
    names = Names(roster.names[each.id] for each in roster.of(rules))
    added = []
    for pairs, lost in sheets:
        sheet = read_sheet(rules, pairs)
        entry = {"id": os.urandom(6).hex(), "sheet": sheet.pairs() | {"combatant": names.claim(sheet.combatant)}}
        added.append(entry | {"side": side} | ({"lost": dict(lost)} if lost else {}))
    return {"combatants": added}


@action
def duplicate(state: State, id: str, in_all: int) -> State:
    original = state.events.table.roster.by_id[id]
    pairs = original.sheet.pairs() | {"combatant": state.events.table.roster.names[id]}
    data = entries_for(state, state.rules, [(pairs, {})] * (in_all - 1), original.side)
    return stepped(state, "add", data, f"Duplicate {name_of(state, id)} ×{in_all}", says=True)._replace(dialog=())


@action
def delete(state: State, id: str) -> State:
    return stepped(state, "delete", {"id": id}, f"Delete {name_of(state, id)}", says=True)._replace(dialog=())


@action
def heal(state: State, id: str) -> State:
    return stepped(state, "heal", {"id": id}, f"Heal {name_of(state, id)}")


@repeatable
def adjust(state: State, id: str, gauge: str, by: int) -> State:
    """A difference, so that two tabs' taps both count. One that would change nothing is no step."""
    _, _, sheet, status = fighter(state, id)
    referee, losses = state.game.referee(), {gauge: -by}
    if referee.gauges(sheet, referee.with_losses(sheet, status, losses)) == referee.gauges(sheet, status):
        return state
    return stepped(state, "lose", {"id": id, "losses": losses}, f"{signed(by)} {gauge} for {name_of(state, id)}")


@action
def set_gauge(state: State, id: str, gauge: str, text: str) -> State:
    _, _, sheet, status = fighter(state, id)
    now = next(each for each in state.game.referee().gauges(sheet, status) if each.name == gauge)
    left = typed.whole(text)
    if left is None or not _LOWEST <= left <= now.most:
        return state.with_text(
            "status", f"Type {gauge} as a whole number, {figure(now.most)} at most, not {quoted(text)}."
        )
    if left == now.left:
        return state
    name = f"Set {name_of(state, id)}’s {gauge} to {figure(left)}"
    return stepped(state, "set", {"id": id, "gauge": gauge, "left": left}, name).with_text("status", "")


@action
def toggle(state: State, id: str, key: str, on: bool, label: str) -> State:
    name = f"{'Set' if on else 'Clear'} “{label}” for {name_of(state, id)}"
    return stepped(state, "toggle", {"id": id, "key": key, "on": on}, name)


@action
def change_side(state: State, id: str, side: str) -> State:
    return stepped(state, "side", {"ids": [id], "side": side}, f"Move {name_of(state, id)} to the {side}")


@action
def automate(state: State, side: str, on: bool) -> State:
    name = f"{capital(side)}: rolls {'by themselves' if on else 'by hand'}"
    return stepped(state, "automate", {"side": side, "on": on}, name)


@action
def take_part(state: State, ids: list[str], on: bool) -> State:
    if not ids:
        raise InputError("There is nobody to move.")
    who = name_of(state, ids[0]) if len(ids) == 1 else f"{len(ids)} combatants"
    return stepped(state, "join" if on else "leave", {"ids": ids}, f"Bring {who} in" if on else f"Bench {who}")
