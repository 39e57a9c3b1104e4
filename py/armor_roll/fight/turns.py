"""Who is up, who is next and what is due. All of it follows from the order and from the turns taken.

A turn *begins* only with the first thing done in it, so one that is delayed or moved leaves nothing to put right.
"""

from collections.abc import Iterable
from typing import NamedTuple

from armor_roll.fight.table import Table
from armor_roll.links import digest
from armor_roll.rules.effects import Moment
from armor_roll.rules.referee import Check


class Turn(NamedTuple):
    """`over` are those who are out, and whose place comes before it."""

    id: str
    round: int
    over: tuple[str, ...] = ()


def _rank(table: Table, id: str) -> tuple[tuple[int, ...], str]:
    # Ids are random, so they break a tie as a die would, and the same way on every device.
    return table.referee.rank(table.roster[id].sheet, table.roster[id].status), digest(table.fight.id + id)


def ordered(table: Table) -> Table:
    if table.fight.is_ordered:
        return table
    members = tuple(sorted(table.fight.members, key=lambda id: _rank(table, id), reverse=True))
    return table._replace(fight=table.fight._replace(members=members, is_ordered=True))


def up(table: Table) -> str:
    return table.fight.given or _first_waiting(ordered(table))


def _first_waiting(table: Table, but: str = "") -> str:
    fight, referee = table.fight, table.referee
    left = [table.roster[id] for id in fight.members if id != but and id not in fight.done and not table.is_out(id)]
    waiting = [each for each in left if each.id not in fight.delayed] or left
    highest = max((referee.rank_now(each.sheet, each.status) for each in waiting), default=())
    for each in waiting:
        now = referee.rank_now(each.sheet, each.status)
        # Only one who is slowed this round lets a later one go first, so the GM's own order holds.
        if now == referee.rank(each.sheet, each.status) or now == highest:
            return each.id
    return ""


def next_turn(table: Table, may_end_round: bool = True) -> Turn | None:
    """None if there is nobody to pass the turn to."""
    table = ordered(table)
    leaving = up(table)
    if not (id := _first_waiting(table, but=leaving)) and may_end_round:
        table, leaving = next_round(table), ""
        id = _first_waiting(table)
    if not id:
        return None
    fight = table.fight
    before = fight.members[: fight.members.index(id)]
    over = (each for each in before if each != leaving and each not in fight.done and table.is_out(each))
    return Turn(id, fight.round, tuple(over))


def begun(table: Table, id: str) -> Table:
    """What lasted until this turn ends, and the checks that it calls for fall due."""
    if id in table.fight.begun or id not in table.fight.members:
        return table
    table, (_, sheet, status) = ordered(table), table.roster[id].fighter
    table = table.with_status(id, table.referee.turn_starts(sheet, status.after(Moment.TURN_STARTS)))
    fight = table.fight
    fight = fight._replace(given=id, begun={**fight.begun, id: 0}, newcomers=fight.newcomers - {id})
    return table._replace(fight=fight)


def as_shown(table: Table) -> Table:
    """With whoever is up as it will be in the turn that it is about to take."""
    table = ordered(table)
    return begun(table, up(table))


def ended(table: Table, id: str) -> Table:
    if id not in table.fight.members:
        return table
    table = begun(table, id)
    table, fight = table.with_status(id, table.roster[id].status.after(Moment.TURN_ENDS)), table.fight
    others = {each: attacks for each, attacks in fight.begun.items() if each != id}
    return table._replace(fight=fight._replace(given="", begun=others, done=fight.done | {id}))


def next_round(table: Table) -> Table:
    for id in table.fight.members:
        if id not in table.fight.done:
            table = ended(table, id)
    for id in table.fight.members:
        table = table.with_status(id, table.roster[id].status.after(Moment.ROUND_ENDS))
    fight, nobody = table.fight, frozenset[str]()
    return table._replace(fight=fight._replace(round=fight.round + 1, done=nobody, delayed=nobody, newcomers=nobody))


def joined(table: Table, ids: Iterable[str]) -> Table:
    members = set(table.fight.members)
    new = [id for id in dict.fromkeys(ids) if id in table.roster and id not in members]
    if not table.fight.is_ordered:
        return table._replace(fight=table.fight._replace(members=(*table.fight.members, *new)))
    for id in new:
        fight = table.fight  # one who comes back in the round that it left has had its turn, and is no newcomer
        table = _placed(table._replace(fight=fight._replace(newcomers=fight.newcomers | ({id} - fight.done))), id)
    return table


def reranked(table: Table, id: str) -> Table:
    """Where its new rank puts it. If nobody has had a turn in this round, the first in the new order is up."""
    fight = table.fight
    if not fight.is_ordered or id not in fight.members:
        return table
    if not (fight.begun or fight.delayed or fight.done - fight.newcomers):
        fight = fight._replace(given="", done=frozenset())
    return _placed(table._replace(fight=fight), id)


def _placed(table: Table, id: str) -> Table:
    """A newcomer whose place has passed waits for the next round."""
    fight, rank = table.fight, _rank(table, id)
    others = tuple(each for each in fight.members if each != id)
    at = next((at for at, each in enumerate(others) if _rank(table, each) < rank), len(others))
    reached = {fight.given, *fight.begun, *fight.delayed, *(fight.done - fight.newcomers)}
    if id in fight.newcomers - fight.delayed and not reached.isdisjoint(others[at:]):
        fight = fight._replace(done=fight.done | {id}, given="" if fight.given == id else fight.given)
    elif id in fight.newcomers:
        fight = fight._replace(done=fight.done - {id})
    return table._replace(fight=fight._replace(members=(*others[:at], id, *others[at:])))


def without(table: Table, ids: set[str]) -> Table:
    given = table.fight.given
    for id in ids & table.fight.begun.keys() & table.roster.keys():
        table = ended(table, id)
    members = tuple(each for each in table.fight.members if each not in ids)
    return table._replace(fight=table.fight._replace(members=members, given="" if given in ids else given))


def checks_due(table: Table, ids: Iterable[str] | None = None) -> list[tuple[str, Check]]:
    """For these combatants, or else for all in the fight."""
    table = as_shown(table)
    everyone = (table.roster[id] for id in (table.fight.members if ids is None else ids) if id in table.roster)
    return [(each.id, check) for each in everyone for check in table.referee.checks(each.sheet, each.status)]
