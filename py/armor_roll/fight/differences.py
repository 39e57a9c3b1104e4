"""How another device's combatants differ from this one's. One side is ahead if it has seen all the other's changes."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from armor_roll.fight.journal import Journal
from armor_roll.fight.ledger import MOST_ENTRIES, Entry, differing, latest, plus
from armor_roll.fight.table import Combatant, Table
from armor_roll.links import digest
from armor_roll.rules.effects import Harm, Status


class Take(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


Picks = Mapping[str, Take]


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
    is_older: bool = False
    """Whether the file has only an earlier state, which is then there to go back to."""

    @property
    def key(self) -> str:
        return f"{self.about} {self.theirs.id}"

    def taken(self, picks: Picks) -> Take:
        usual = Take.MINE if self.is_older else next(iter(self.outcomes))
        return picks[self.key] if picks.get(self.key) in self.outcomes else usual

    def adds(self, picks: Picks) -> bool:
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
    has_news, has_own = bool({*other.edits} - {*mine.edits}), bool({*mine.edits} - {*other.edits})
    outcomes = {Take.THEIRS: mine._replace(sheet=sheet), Take.MINE: mine}
    if has_news == has_own:
        outcomes = {Take.BOTH: Combatant(digest(repr(sheet)) + digest(mine.id), other.sheet, mine.side)} | outcomes
    if sheet != mine.sheet:
        yield Difference(About.SHEET, other, outcomes, has_news == has_own, has_own > has_news)


def _of_wounds(table: Table, mine: Combatant, other: Combatant) -> Iterator[Difference]:
    here, there = mine.status.wounds, other.status.wounds
    if other.sheet.pieces != mine.sheet.pieces:
        there = table.referee.refitted(there, mine.sheet.places_in(other.sheet))
    pairs = differing(mine.hurts, other.hurts).values()
    news = [(own, theirs) for own, theirs in pairs if theirs.rank > own.rank]
    has_own, both = len(news) < len(pairs), _with_news(table, mine, news)
    if here.is_like(there) and (here.is_like(both) or not has_own):
        return
    # If the ledgers do not account for the figures, one has forgotten too much, and nothing says which wounds are new.
    is_told = sum(_total(theirs) - _total(own) for own, theirs in pairs) == _total(there) - _total(here)
    outcomes = {Take.THEIRS: there, Take.MINE: here}
    if has_own and (is_told or MOST_ENTRIES not in (len(mine.hurts), len(other.hurts))):
        outcomes = {Take.MINE if both.is_like(here) else Take.BOTH: both} | outcomes
    elif latest(mine.hurts) > latest(other.hurts) and not (news and is_told):
        outcomes = {Take.MINE: here} | outcomes
    is_older, is_newer = (is_told and each for each in (has_own and not news, bool(news) and not has_own))
    combatants = {take: mine._replace(status=status) for take, status in outcomes.items()}
    yield Difference(About.WOUNDS, other, combatants, not (is_older or is_newer), is_older)


def _total(wounds: Entry | Status) -> int:
    return sum(wounds.lost.values())


def _with_news(table: Table, mine: Combatant, news: list[tuple[Entry, Entry]]) -> Status:
    """This side's versions come off, and the other's go on. What a full gauge cannot take spills over."""
    status, referee = mine.status.wounds, table.referee
    for own, _ in news:
        status = Status(plus(status.lost, own.lost, -1), status.beyond(Status({}, own.effects)))
    for _, theirs in news:
        fitted = referee.with_losses(mine.sheet, status, theirs.lost)
        status = referee.wounded(mine.sheet, fitted, Harm(plus(plus(status.lost, theirs.lost), fitted.lost, -1)), "")
        status = reduce(Status.gaining, (each.condition for each in theirs.effects), status)
    return status
