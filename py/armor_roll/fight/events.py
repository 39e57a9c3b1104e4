"""What can happen at a table, a class for each kind. `rolls.py` has those that take dice.

An event that no longer makes sense after a correction, such as a wound to nobody, does nothing.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from armor_roll.fight import turns
from armor_roll.fight.table import MOST_CHANGES, Change, Combatant, Fight, Side, Table, beyond, unseen
from armor_roll.fight.turns import Turn
from armor_roll.rules.effects import UNTIL_ITS_NEXT_TURN, Condition, Effect, Status
from armor_roll.rules.referee import Sheet


class Line(NamedTuple):
    """A line of the log, with a link for each victim."""

    id: str
    text: str
    links: tuple[str, ...] = ()
    is_taken_back: bool = False


@dataclass(frozen=True)
class Event(ABC):
    """Its class's name and its fields are the saved format."""

    id: str

    @abstractmethod
    def after(self, table: Table) -> Table: ...

    def line(self, before: Table) -> Line | None:
        return None


@dataclass(frozen=True)
class Snapshot(Event):
    """Stands for all the events before it."""

    table: Table

    def after(self, table: Table) -> Table:
        return self.table


@dataclass(frozen=True)
class Noted(Event):
    """A line that changes nothing: a roll under One hit, or what is left of one that was taken back."""

    note: Line | None = None

    def after(self, table: Table) -> Table:
        return table

    def line(self, before: Table) -> Line | None:
        return self.note


# The roster


@dataclass(frozen=True)
class Added(Event):
    combatants: tuple[Combatant, ...]
    joining: tuple[str, ...] = ()

    def after(self, table: Table) -> Table:
        return turns.joined(table.with_(*self.combatants), self.joining)


@dataclass(frozen=True)
class Benched(Event):
    ids: tuple[str, ...]

    def after(self, table: Table) -> Table:
        return turns.without(table, set(self.ids))


@dataclass(frozen=True)
class Automated(Event):
    side: Side
    on: bool

    def after(self, table: Table) -> Table:
        return table._replace(automatic=table.automatic | {self.side} if self.on else table.automatic - {self.side})


@dataclass(frozen=True)
class Personal(Event):
    """Something that happens to one combatant."""

    who: str

    def after(self, table: Table) -> Table:
        return self.to(table, table.roster[self.who]) if self.who in table.roster else table

    @abstractmethod
    def to(self, table: Table, combatant: Combatant) -> Table: ...


class Deleted(Personal):
    def to(self, table: Table, combatant: Combatant) -> Table:
        table = turns.without(table, {self.who})
        roster = {id: each for id, each in table.roster.items() if id != self.who}
        return table._replace(roster=roster, deleted=(*table.deleted, combatant))


@dataclass(frozen=True)
class ChangedSide(Personal):
    side: Side

    def to(self, table: Table, combatant: Combatant) -> Table:
        return table.with_(combatant._replace(side=self.side))


@dataclass(frozen=True)
class Edited(Personal):
    """For each piece of armor, `pieces` has the number that it had before, or 0."""

    sheet: Sheet
    pieces: tuple[int, ...]
    edits: tuple[Change, ...]

    def to(self, table: Table, combatant: Combatant) -> Table:
        fight, was, now = table.fight, combatant.sheet.arms, self.sheet.arms
        habit = fight.habits.get(self.who)
        # A weapon that has itself been edited is taken to have stayed in its place.
        if habit and 0 <= habit.weapon < len(was) and was[habit.weapon] in now:
            fight = fight._replace(
                habits={**fight.habits, self.who: habit._replace(weapon=now.index(was[habit.weapon]))}
            )
        status = table.referee.refitted(combatant.status, self.pieces)
        return table._replace(fight=fight).with_(combatant._replace(sheet=self.sheet, status=status, edits=self.edits))


# Wounds and conditions, by hand


@dataclass(frozen=True)
class Adjusted(Personal):
    lost: Mapping[str, int]

    def to(self, table: Table, combatant: Combatant) -> Table:
        status = table.referee.with_losses(combatant.sheet, combatant.status, self.lost)
        return table.with_status(self.who, status, self.id)


@dataclass(frozen=True)
class GaugeSet(Personal):
    gauge: str
    left: int

    def to(self, table: Table, combatant: Combatant) -> Table:
        gauges = table.referee.gauges(combatant.sheet, combatant.status)
        lost = {each.name: each.left - self.left for each in gauges if each.name == self.gauge}
        return Adjusted(self.id, self.who, lost).after(table)


class Healed(Personal):
    def to(self, table: Table, combatant: Combatant) -> Table:
        return table.with_status(self.who, table.referee.healed(combatant.status), self.id)


@dataclass(frozen=True)
class Toggled(Personal):
    condition: Condition
    on: bool = True
    is_in_turn: bool = False

    @classmethod
    def at(cls, table: Table, id: str, who: str, condition: Condition, on: bool) -> "Toggled":
        """What lasts until its next turn begins this one, or it would end as soon as that did."""
        return cls(id, who, condition, on, on and condition.lasts == UNTIL_ITS_NEXT_TURN and who == turns.up(table))

    def to(self, table: Table, combatant: Combatant) -> Table:
        table = turns.begun(table, self.who) if self.is_in_turn else table
        status = table.roster[self.who].status.without(self.condition)
        return table.with_status(self.who, table.referee.gains(status, self.condition) if self.on else status, self.id)


@dataclass(frozen=True)
class Merged(Personal):
    """What an import changed. Where it only adds wounds it is a difference, so an earlier hit can still be taken back.

    `hurts` are all that the file remembered, and `news` are those that were not known here, and the GM's answer.
    """

    lost: Mapping[str, int]
    gained: tuple[Effect, ...]
    ended: tuple[Effect, ...]
    replaces_wounds: bool = False
    hurts: tuple[Change, ...] = ()
    news: tuple[Change, ...] = ()

    def to(self, table: Table, combatant: Combatant) -> Table:
        was = combatant.status.passing if self.replaces_wounds else combatant.status
        status = Status(dict(Counter(was.lost) + Counter(self.lost)), (*beyond(was.effects, self.ended), *self.gained))
        own = combatant.hurts
        known = [each for each in self.hurts if self.replaces_wounds or each in self.news or not unseen([each], own)]
        return table.with_(
            combatant._replace(status=status, hurts=(*known, *unseen(own, known), *unseen(self.news, known)))
        )


# Turns and fights


class Leaving(StrEnum):
    ENDS = "ends"
    DELAYS = "delays"
    WAITS = "waits"
    """While someone else takes a turn."""


@dataclass(frozen=True)
class Passed(Event):
    """Who gave up the turn and who got it are facts, which no later correction changes."""

    who: str
    turn: Turn
    leaving: Leaving = Leaving.ENDS

    def after(self, table: Table) -> Table:
        table = turns.ordered(table)
        if self.leaving is Leaving.ENDS:
            table = turns.ended(table, self.who)
        if self.turn.round > table.fight.round:
            table = turns.next_round(table)
        for id in self.turn.over:
            table = turns.ended(table, id)
        fight, id = table.fight, self.turn.id
        delayed = fight.delayed | {self.who} if self.leaving is Leaving.DELAYS else fight.delayed
        given = id if id in fight.members else ""
        return table._replace(fight=fight._replace(given=given, done=fight.done - {id}, delayed=delayed - {id}))


@dataclass(frozen=True)
class Acted(Personal):
    """It spends its turn on something other than an attack."""

    conditions: tuple[Condition, ...] = ()

    def to(self, table: Table, combatant: Combatant) -> Table:
        table = turns.begun(table, self.who)
        for each in self.conditions:
            table = table.with_status(self.who, table.referee.gains(table.roster[self.who].status, each))
        return table


@dataclass(frozen=True)
class Moved(Personal):
    before: str = ""
    """Empty for the end."""

    def to(self, table: Table, combatant: Combatant) -> Table:
        fight = turns.ordered(table).fight
        if self.who not in fight.members:
            return table
        others = [each for each in fight.members if each != self.who]
        others.insert(others.index(self.before) if self.before in others else len(others), self.who)
        given = fight.given if fight.given in fight.begun else ""
        return table._replace(fight=fight._replace(members=tuple(others), given=given))


@dataclass(frozen=True)
class Shelved(Event):
    """Sealed logs join the earlier fights, in place of any that they complete."""

    logs: tuple[str, ...]
    completed: tuple[str, ...] = ()

    def after(self, table: Table) -> Table:
        kept = (id for id in table.earlier if id not in self.completed)
        return table._replace(earlier=tuple(dict.fromkeys((*kept, *self.logs))))


@dataclass(frozen=True)
class NewFight(Event):
    fight: Fight
    healed: frozenset[Side] = frozenset()

    def after(self, table: Table) -> Table:
        rested = []
        for each in table.roster.values():
            status, hurts = each.status.wounds, each.hurts
            if each.side in self.healed and status != Status():
                status, hurts = (
                    Status(),
                    (*hurts, Change(self.id, {gauge: -lost for gauge, lost in status.lost.items()})),
                )
            rested.append(each._replace(status=status, hurts=hurts[-MOST_CHANGES:]))
        table = table.with_(*rested)._replace(fight=self.fight, deleted=())
        return turns.without(table, set(self.fight.members) - table.roster.keys())
