"""How another device's combatants differ from this one's.

Each combatant remembers the changes to its sheet and to its wounds.
One side is ahead if it has seen all of the other's.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from armor_roll.fight.journal import Journal
from armor_roll.fight.table import Combatant, Table, beyond, unseen
from armor_roll.links import digest
from armor_roll.rules.effects import Harm, Status
from armor_roll.rules.referee import Sheet


class Take(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


class About(StrEnum):
    NEW = "new"
    DELETED = "deleted"
    SHEET = "sheet"
    WOUNDS = "wounds"


class Difference(NamedTuple):
    """`outcomes` has the combatant as each choice would leave it, or None if it is left out. The first is the usual."""

    about: About
    theirs: Combatant
    outcomes: Mapping[Take, Combatant | None]
    is_question: bool = False

    @property
    def key(self) -> str:
        return f"{self.about} {self.theirs.id}"

    def taken(self, picks: Mapping[str, Take]) -> Take:
        return picks[self.key] if picks.get(self.key) in self.outcomes else next(iter(self.outcomes))

    def adds(self, picks: Mapping[str, Take]) -> bool:
        return self.about in (About.NEW, About.DELETED) or (self.about, self.taken(picks)) == (About.SHEET, Take.BOTH)


def differences(journal: Journal, theirs: Table) -> Iterator[Difference]:
    for other in theirs.roster.values():
        mine = journal.table.roster.get(other.id)
        if not mine and other.id in journal.deleted:
            mine = journal.restored(other.id)
            yield Difference(About.DELETED, other, {Take.THEIRS: mine, Take.MINE: None}, is_question=True)
        if mine:
            yield from _of_sheet(mine, other)
            yield from _of_wounds(journal.table, mine, other)
        else:
            yield Difference(About.NEW, other, {Take.THEIRS: other, Take.MINE: None})


def _of_sheet(mine: Combatant, other: Combatant) -> Iterator[Difference]:
    sheet = other.sheet.replace(combatant=mine.name)
    news, own = unseen(other.edits, mine.edits), unseen(mine.edits, other.edits)
    if sheet == mine.sheet or (own and not news):
        return
    outcomes = {Take.THEIRS: mine._replace(sheet=sheet), Take.MINE: mine}
    if is_question := bool(own or not news):
        outcomes = {Take.BOTH: Combatant(digest(repr(sheet)) + digest(mine.id), other.sheet, mine.side)} | outcomes
    yield Difference(About.SHEET, other, outcomes, is_question)


def _of_wounds(table: Table, mine: Combatant, other: Combatant) -> Iterator[Difference]:
    news, own = unseen(other.hurts, mine.hurts), unseen(mine.hurts, other.hurts)
    here, there = mine.status.wounds, _refitted(table, other.status.wounds, other.sheet, mine.sheet)
    # A hit that both have, and that one has corrected, is not a second wound. Their healing undoes only their own.
    known, more = {each.id for each in own}.union(*(each.drops for each in news)), Counter[str]()
    for each in news:
        more += Counter(each.lost if each.id not in known else {})
    is_alike = here.lost == there.lost and (not (news or own) or Counter(here.effects) == Counter(there.effects))
    if (own and not news) or (is_alike and not (own and more)):
        return
    outcomes = {Take.THEIRS: there, Take.MINE: here}
    if own:
        lacking = beyond(there.effects, here.effects)
        conditions = (each for each, _ in lacking if each.stacks or here.without(each) == here)
        both = table.referee.wounded(mine.sheet, here, Harm(more, tuple(conditions)), digest(repr(news)))
        outcomes = {Take.MINE: here, Take.THEIRS: there} if both == here else {Take.BOTH: both} | outcomes
    combatants = {take: mine._replace(status=status) for take, status in outcomes.items()}
    yield Difference(About.WOUNDS, other, combatants, is_question=bool(own or not news))


def same_pieces(was: Sheet, now: Sheet) -> tuple[int, ...]:
    """A piece that has been edited is taken to have stayed in its place."""
    before = was.pieces
    if before == now.pieces or (len(before) == len(now.pieces) and Counter(before) != Counter(now.pieces)):
        return tuple(range(1, len(before) + 1))
    return tuple(before.index(each) + 1 if each in before else 0 for each in now.pieces)


def _refitted(table: Table, status: Status, was: Sheet, now: Sheet) -> Status:
    return status if was.pieces == now.pieces else table.referee.refitted(status, same_pieces(was, now))
