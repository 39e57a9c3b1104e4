"""Adding steps to the table's journal."""

import os
import time
from collections.abc import Sequence

from armor_roll.dice.sources import fresh
from armor_roll.errors import InputError
from armor_roll.fight.events import Event
from armor_roll.fight.journal import Step
from armor_roll.fight.log import Sealed
from armor_roll.fight.resolving import automatic_checks
from armor_roll.fight.table import Combatant
from armor_roll.session.state import State
from armor_roll.wording import isolated

Logs = Sequence[Sealed]
Ahead = Sequence[Event]


def new_id() -> str:
    return os.urandom(6).hex()


def combatant(state: State, id: str) -> Combatant:
    if id not in state.table.roster:
        raise InputError("That combatant is no longer on the table.")
    return state.table.roster[id]


def name_of(state: State, id: str) -> str:
    return isolated(combatant(state, id).name)


def stepped(state: State, name: str, *events: Event, logs: Logs = (), ahead: Ahead = (), says: bool = False) -> State:
    """One step for Undo, with the checks that it sets off by themselves. Undo passes over one that has no name."""
    before = state.journal
    step = Step(new_id(), events, name, at=int(time.time()), ahead=tuple(ahead))
    journal = before.doing(step, *logs)
    if not name:
        return state.with_journal(journal)
    if checks := tuple(automatic_checks(journal.table, fresh, iter(new_id, ""))):
        journal = before.doing(step._replace(events=events + checks), *logs)
    state = state.with_journal(journal)._replace(redo={**state.redo, state.rules: ()}, toast=None, status="")
    return state.saying(name, offers_undo=True) if says else state
