"""A roll under One hit, on its way onto the table. It is the only kind that asks before it wounds."""

from dataclasses import replace
from typing import NamedTuple

from armor_roll.dice.sources import Call, OutOfDiceError, Source, Throw, fresh
from armor_roll.errors import InputError
from armor_roll.fight import resolving
from armor_roll.fight.events import Line, Noted
from armor_roll.fight.rolls import Attacked
from armor_roll.fight.table import Table
from armor_roll.links import digest
from armor_roll.replays import replayed
from armor_roll.session.fight.passing import sealing
from armor_roll.session.fight.recording import new_id, stepped
from armor_roll.session.registry import action
from armor_roll.session.roll.showing import dice_in, on_show
from armor_roll.session.state import Attempt, State
from armor_roll.wording import isolated

_MOST_SINGLE_ROLLS = 200


class Offered(NamedTuple):
    """What applying a roll would do to `before`, and what it has done in this fight, if anything."""

    attack: Attacked
    before: Table
    applied: Attacked | None = None

    @property
    def is_done(self) -> bool:
        return bool(
            self.applied and [each[:2] for each in self.applied.strikes] == [each[:2] for each in self.attack.strikes]
        )

    @property
    def name(self) -> str:
        strike = self.attack.strikes[0]
        harm, name = replayed(strike.link).roll.harm, isolated(self.before.roster[strike.victim].name)
        if self.applied:
            return f"Correct it: {harm:,} to {name}"
        return f"Apply {harm or 'it'} to {name}" if strike.harm.is_any else "Log it"


def _applied(state: State, attempt: Attempt) -> tuple[Attacked, Table] | None:
    """It may also be one of this fight's own rolls, come back as a link."""
    for event, before in state.journal.this_fight():
        if isinstance(event, Attacked) and (
            attempt.link in event.links if event.choice else attempt.id in (event.source, *map(digest, event.links))
        ):
            return event, before
    return None


def table_for(state: State, attempt: Attempt) -> Table:
    found = _applied(state, attempt)
    return found[1] if found and state.table.roster.keys() <= found[1].roster.keys() else state.table


def _attack(table: Table, attempt: Attempt, victim: str, dice: Source = fresh, with_armor: bool = False) -> Attacked:
    scenario = resolving.as_met(table, victim, replayed(attempt.link).link.scenario, with_armor)
    return resolving.from_elsewhere(table, attempt.id, victim, scenario, dice, dice_in(attempt))


def offered(state: State) -> Offered | None:
    """None until there is a roll on show, and someone to apply it to."""
    if not (attempt := state.setup.attempt) or not on_show(state):
        return None
    applied, before = _applied(state, attempt) or (None, state.table)
    if applied and applied.choice:
        return Offered(applied, before, applied)
    named, before = state.table.named(replayed(attempt.link).link.scenario.target), table_for(state, attempt)
    victim = attempt.victim or (applied.strikes[0].victim if applied else named.id if named else "")
    return Offered(_attack(before, attempt, victim), before, applied) if victim in state.table.roster else None


def _no_dice(call: Call) -> Throw:
    raise OutOfDiceError(call)


def would_differ_with_own_armor(state: State, offer: Offered) -> bool:
    assert state.setup.attempt
    strike = offer.attack.strikes[0]
    try:
        return _attack(offer.before, state.setup.attempt, strike.victim, _no_dice, True).strikes[0].harm != strike.harm
    except resolving.UnfinishedError:
        return True


def wounded_before(state: State, attempt: Attempt) -> list[str]:
    """In any fight, and on any device that this table has heard from."""
    everyone = state.table.roster.values()
    return [isolated(each.name) for each in everyone if any(attempt.id in (hurt.id, hurt.link) for hurt in each.hurts)]


def _note(state: State, attempt: Attempt, line: Line | None) -> Noted:
    id = f"{state.table.fight.id}-{attempt.id}"
    return Noted(id, line and line._replace(id=id))


def noted(state: State, attempt: Attempt, line: Line) -> State:
    """A roll that wounds nobody yet is only a line in the log."""
    if not state.table.roster and sum(1 for _ in state.journal.this_fight()) >= _MOST_SINGLE_ROLLS:
        state = sealing(state, "")
    return state if _applied(state, attempt) else stepped(state, "", _note(state, attempt, line))


@action
def pick_victim(state: State, id: str) -> State:
    attempt = state.setup.attempt
    return state.with_setup(state.setup._replace(attempt=attempt._replace(victim=id))) if attempt else state


@action
def apply(state: State) -> State:
    if not ((attempt := state.setup.attempt) and (offer := offered(state))):
        raise InputError("Choose whom it hit.")
    if offer.is_done:
        return state
    attack = resolving.in_place_of(offer.applied, offer.attack) if offer.applied else replace(offer.attack, id=new_id())
    return stepped(state, offer.name, attack, _note(state, attempt, None))


@action
def apply_again(state: State) -> State:
    """For a second roll that happens to have the same link."""
    if not ((attempt := state.setup.attempt) and (offer := offered(state))):
        return state
    victim = next(
        (each.victim for each in offer.attack.strikes if each.link == attempt.link), offer.attack.strikes[0].victim
    )
    if victim not in state.table.roster:
        raise InputError("Its victim is no longer on the table.")
    again = Offered(_attack(state.table, attempt, victim), state.table)
    return stepped(state, again.name, replace(again.attack, id=new_id()), says=True)
