"""Second thoughts. A correction is an event with the id of the one that it mends, and so takes its place."""

from collections.abc import Sequence
from dataclasses import replace

from armor_roll.dice.kept import Kept
from armor_roll.dice.sources import Source
from armor_roll.errors import InputError
from armor_roll.fight import resolving
from armor_roll.fight.events import Noted, Toggled
from armor_roll.fight.rolls import Attacked
from armor_roll.fight.table import Table
from armor_roll.rules.effects import Condition
from armor_roll.session.desk import Casting, Correction
from armor_roll.session.fight import planning
from armor_roll.session.fight.recording import new_id, stepped
from armor_roll.session.navigating import open_link
from armor_roll.session.registry import action, repeatable
from armor_roll.session.state import State


def _with_correction(state: State, mended: Correction | None) -> State:
    return state.with_desk(state.desk._replace(correction=mended))


@action
def correct(state: State) -> State:
    """A roll from elsewhere has no picks here. It is corrected where it was applied."""
    if not (latest := state.journal.latest):
        return state
    attack = latest[0]
    return (
        _with_correction(state, Correction(attack.id, attack.choice))
        if attack.choice
        else open_link(state, attack.links[0])
    )


@action
def leave_as_rolled(state: State) -> State:
    return _with_correction(state, None)


@action
def toggle_beforehand(state: State, id: str, condition: Condition, on: bool, label: str) -> State:
    if not (mended := planning.correction(state)):
        return state
    toggled = Toggled.at(planning.lineup(state).table, new_id(), id, condition, on)
    return _with_correction(state, mended._replace(beforehand=(*mended.beforehand, toggled)))


def again(state: State) -> Casting | None:
    """The latest attack with its dice, and with whatever picks the GM has corrected."""
    if not (latest := state.journal.latest) or not (attack := latest[0]).links:
        return None
    return Casting(planning.correction(state) or Correction(attack.id), attack.is_by_hand, resolving.dice_of(attack))


def corrected(state: State, mended: Correction, dice: Source, kept: Sequence[Kept]) -> State:
    if not (latest := state.journal.latest) or latest[0].id != mended.event:
        raise InputError("That is no longer the latest roll, so it stays as it is.")
    was, before = latest[0], planning.as_it_should_have_been(latest[1], mended)
    now = resolving.corrected(before, was, mended.choice, dice, state.table_options, kept)
    if now == was and not mended.beforehand:
        return leave_as_rolled(state)
    state = stepped(state, "Correct a roll", now, ahead=mended.beforehand)
    plan = planning.plan(state)
    if mended.choice and state.table.fight.begun.get(was.attacker) and plan.choice.attacker in ("", was.attacker):
        return planning.with_plan(state, plan._replace(choice=mended.choice))
    return state


def shares_of(before: Table, attack: Attacked, victim: str) -> dict[str, int]:
    """Empty unless the victim may share its harm out. Those set most lately come last."""
    harm = next((each.harm for each in attack.strikes if each.victim == victim), None)
    if not harm or victim not in before.roster:
        return {}
    shares = before.referee.shares(before.roster[victim].sheet, before.roster[victim].status, harm)
    return {name: shares[name] for name in (*harm.shares, *shares) if name in shares}


@repeatable
def share_out(state: State, event: str, victim: str, gauge: str, by: int) -> State:
    """A point that goes onto one gauge comes off another, so the shares always add up."""
    attack, before = state.journal.found(event) or (None, state.table)
    if not isinstance(attack, Attacked) or gauge not in (shares := shares_of(before, attack, victim)):
        return state
    room = {each.name: each.left for each in before.referee.gauges(*before.roster[victim].fighter[1:])}
    own = shares.pop(gauge) + by
    giver = next((name for name in shares if 0 <= shares[name] - by <= room[name]), None)
    if not giver or not 0 <= own <= room[gauge]:
        return state
    shares |= {giver: shares[giver] - by, gauge: own}
    strikes = (
        each._replace(harm=each.harm._replace(shares=shares)) if each.victim == victim else each
        for each in attack.strikes
    )
    return stepped(state, "Share out a wound", replace(attack, strikes=tuple(strikes)))


@action
def take_back(state: State, id: str) -> State:
    """Only its line stays, struck out."""
    event, before = state.journal.found(id) or (None, state.table)
    if not (event and (line := event.line(before))) or line.is_taken_back:
        return state
    return stepped(state, "Take back a roll", Noted(id, line._replace(is_taken_back=True)), says=True)
