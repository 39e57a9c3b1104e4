"""Passing the turn, changing the order, and starting a new fight."""

from collections.abc import Iterator

from armor_roll.errors import InputError
from armor_roll.fight import turns
from armor_roll.fight.events import Event, Leaving, Moved, NewFight, Passed, Shelved, Toggled
from armor_roll.fight.table import Fight, Side
from armor_roll.rules.effects import Aiming
from armor_roll.session.fight import planning
from armor_roll.session.fight.recording import name_of, new_id, stepped
from armor_roll.session.registry import action, repeatable
from armor_roll.session.state import State


def _aiming(state: State) -> Iterator[Event]:
    """Whoever has an Aim picked and does not shoot has spent the turn on it, and keeps it with all its picks."""
    now, up = planning.lineup(state), turns.up(state.table)
    attacker, weapon, victims, picks = now.choice
    is_aiming = picks.get(state.table.referee.aim_pick, "") not in ("", "0") and not planning.correction(state)
    if is_aiming and not now.hitch and weapon is not None and attacker == up and not state.table.fight.begun.get(up):
        yield Toggled(new_id(), up, Aiming(weapon, victims[0].id, picks), is_in_turn=True)


@action
def next_turn(state: State, ending: str = "") -> State:
    """`ending` is the turn that was on screen. Another tab may have ended it already."""
    if ending not in ("", planning.turn_of(state.table)):
        return state
    if not (turn := turns.next_turn(state.table)):
        raise InputError("Nobody is left standing.")
    passed = Passed(new_id(), turns.up(state.table), turn)
    return stepped(state, f"Next: {name_of(state, turn.id)}", *_aiming(state), passed).opening(None)


@action
def delay(state: State) -> State:
    up, turn = turns.up(state.table), turns.next_turn(state.table, may_end_round=False)
    if not (up and turn):
        raise InputError("Everyone else has acted in this round.")
    if up in state.table.fight.begun:
        raise InputError(f"{name_of(state, up)} has begun its turn.")
    return stepped(state, f"{name_of(state, up)} delays", Passed(new_id(), up, turn, Leaving.DELAYS)).opening(None)


@action
def take_turn(state: State, id: str) -> State:
    """Whoever was up goes on afterwards, unless it has attacked already."""
    fight, up = state.table.fight, turns.up(state.table)
    passed = Passed(new_id(), up, turns.Turn(id, fight.round), Leaving.ENDS if fight.begun.get(up) else Leaving.WAITS)
    return stepped(state, f"{name_of(state, id)} takes the turn", passed).opening(None) if id != up else state


@repeatable
def move(state: State, id: str, by: int) -> State:
    members = turns.ordered(state.table).fight.members
    if id not in members or not 0 <= (to := members.index(id) + by) < len(members):
        return state
    before = [*(each for each in members if each != id), ""][to]
    return stepped(state, f"Move {name_of(state, id)} {'up' if by < 0 else 'down'}", Moved(new_id(), id, before))


def sealing(state: State, name: str, healed: frozenset[Side] = frozenset()) -> State:
    fight, logs = state.table.fight, state.journal.closing()
    shelved = Shelved(new_id(), tuple(each.id for each in logs), (fight.prologue,))
    begun = NewFight(new_id(), Fight(new_id(), fight.members), healed)
    return stepped(state, name, shelved, begun, logs=logs, says=True)


@action
def new_fight(state: State, healed: frozenset[Side]) -> State:
    return sealing(state, "New fight", healed).opening(None)
