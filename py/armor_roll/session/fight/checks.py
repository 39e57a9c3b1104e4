"""The rolls that a fight calls for: HT rolls, and initiative."""

from armor_roll.dice.sources import fresh
from armor_roll.fight import turns
from armor_roll.fight.resolving import rolled_check
from armor_roll.fight.rolls import Checked
from armor_roll.fight.table import Side
from armor_roll.rules.referee import Check, Verdict
from armor_roll.session.fight.recording import name_of, new_id, stepped
from armor_roll.session.registry import action
from armor_roll.session.state import Dialog, State


def find(state: State, id: str, key: str) -> Check | None:
    return next((each for _, each in turns.checks_due(state.table, [id]) if each.key == key), None)


def _checked(id: str, found: Check, result: int | Verdict | None) -> Checked:
    return rolled_check(id, found, fresh, new_id()) if result is None else Checked(new_id(), id, found.key, result)


@action
def check(state: State, id: str, key: str, result: int | Verdict | None = None) -> State:
    """With fresh dice, or else a player's own total or the GM's verdict."""
    if not (found := find(state, id, key)):
        return state
    title = state.table.presenter.about(found).title
    checked = stepped(state, f"{title} for {name_of(state, id)}", _checked(id, found, result))
    others_owe_it = found.against is None and any(each.key == key for _, each in turns.checks_due(checked.table))
    return checked.opening(Dialog("checks", key) if state.dialog and others_owe_it else None)


@action
def check_all(state: State, key: str, side: Side | None = None, verdict: Verdict | None = None) -> State:
    """One step for a check that many have due, or for those of one side."""
    table = state.table
    ids = [id for id in table.fight.members if side in (None, table.roster[id].side)]
    due = [(id, each) for id, each in turns.checks_due(table, ids) if each.key == key]
    events = [_checked(id, each, verdict) for id, each in due]
    return (stepped(state, table.presenter.about(due[0][1]).title, *events) if due else state).opening(None)
