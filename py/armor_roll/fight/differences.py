"""How another device's combatants differ from this one's. One side is ahead if it has seen all the other's changes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from armor_roll.fight.journal import Journal
from armor_roll.fight.ledger import MOST_ENTRIES, Entry, differing, plus
from armor_roll.fight.table import Combatant, Table, beyond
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

    @property
    def key(self) -> str:
        return f"{self.about} {self.theirs.id}"

    def taken(self, picks: Picks) -> Take:
        return picks[self.key] if picks.get(self.key) in self.outcomes else next(iter(self.outcomes))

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
    news, own = beyond(other.edits, mine.edits), beyond(mine.edits, other.edits)
    if sheet == mine.sheet or (own and not news):
        return
    outcomes = {Take.THEIRS: mine._replace(sheet=sheet), Take.MINE: mine}
    if is_question := bool(own or not news):
        outcomes = {Take.BOTH: Combatant(digest(repr(sheet)) + digest(mine.id), other.sheet, mine.side)} | outcomes
    yield Difference(About.SHEET, other, outcomes, is_question)


def _of_wounds(table: Table, mine: Combatant, other: Combatant) -> Iterator[Difference]:
    here, there = mine.status.wounds, other.status.wounds
    if other.sheet.pieces != mine.sheet.pieces:
        there = table.referee.refitted(there, mine.sheet.places_in(other.sheet))
    pairs = differing(mine.hurts, other.hurts).values()
    news = [(a or Entry(), b) for a, b in pairs if b and (not a or b.revision > a.revision)]
    has_own, both = len(news) < len(pairs), _with_news(table, mine, there, news)
    explained = sum(sum((b or Entry()).lost.values()) - sum((a or Entry()).lost.values()) for a, b in pairs)
    is_explained = explained == sum(plus(there.lost, here.lost, -1).values())
    is_alike = here.lost == there.lost and not (pairs and Counter(here.effects) != Counter(there.effects))
    is_ahead = has_own and is_explained and all(a and (not b or a.revision > b.revision) for a, b in pairs)
    if is_ahead or (is_alike and both.lost == here.lost):
        return
    outcomes = {Take.THEIRS: there, Take.MINE: here}
    if MOST_ENTRIES in (len(mine.hurts), len(other.hurts)) and mine.hurts.keys().isdisjoint(other.hurts):
        # One has forgotten all that they shared, so nothing says which wounds are new.
        outcomes = outcomes if len(other.hurts) > len(mine.hurts) else {Take.MINE: here} | outcomes
    elif has_own and both != there:
        outcomes = {Take.MINE if both == here else Take.BOTH: both} | outcomes
    combatants = {take: mine._replace(status=status) for take, status in outcomes.items()}
    yield Difference(About.WOUNDS, other, combatants, is_question=has_own or not news)


def _with_news(table: Table, mine: Combatant, there: Status, news: list[tuple[Entry, Entry]]) -> Status:
    """What the other side has healed or taken back comes off, and then its new wounds go on."""
    changes, status, more = [plus(now.lost, was.lost, -1) for was, now in news], mine.status.wounds, dict[str, int]()
    for each in changes:
        if sum(each.values()) < 0:
            status = table.referee.with_losses(mine.sheet, status, each)
        else:
            more = plus(more, each)
    lacking = [each for each, _ in beyond(there.effects, status.effects) if each.stacks or not status.one_like(each)]
    return table.referee.wounded(mine.sheet, status, Harm(more, tuple(lacking)), digest(repr(news))) if news else status
