"""The log of a finished fight. Sealed, it takes an eighth of the room, and no time until someone reads it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from armor_roll import codec
from armor_roll.fight.events import Line
from armor_roll.fight.table import Combatant, Side, Table
from armor_roll.jobs import Job
from armor_roll.links import digest
from armor_roll.packing import packed, unpacked
from armor_roll.scenario.names import tallied
from armor_roll.wording import joined

_LINES_A_PAGE = 200


class Page(NamedTuple):
    """Lines are oldest first."""

    lines: tuple[Line, ...] = ()
    deleted: tuple[Combatant, ...] = ()


class Sealed(NamedTuple):
    """Its id follows from what it holds. All copies of one fight's log have the same `first` line."""

    id: str
    at: int
    name: str
    size: int = 0
    first: str = ""
    pages: tuple[str, ...] = ()
    deleted_ids: tuple[str, ...] = ()
    deleted_page: str = ""

    def lines(self) -> Iterator[Line]:
        """Newest first."""
        return (line for page in reversed(self.pages) for line in reversed(opened(page).lines))

    def holds(self, other: "Sealed") -> bool:
        """Whether this log starts with all of the other's lines, though perhaps corrected."""
        pages = (map(opened, pair) for pair in zip(self.pages, other.pages, strict=False) if pair[0] != pair[1])
        lines = (pair for ours, theirs in pages for pair in zip(ours.lines, theirs.lines, strict=False))
        return self.size >= other.size and all(ours.id == theirs.id for ours, theirs in lines)

    def deleted(self) -> dict[str, Combatant]:
        return {each.id: each for each in opened(self.deleted_page).deleted} if self.deleted_ids else {}

    def with_deleted(self, deleted: Iterable[Combatant]) -> "Sealed":
        gone = {each.id: each._replace(status=each.status.wounds) for each in deleted}
        page = packed(Page(deleted=tuple(gone.values()))) if gone else ""
        id = digest(self.first) + digest("".join((*self.pages, page)))
        return self._replace(id=id, deleted_ids=tuple(gone), deleted_page=page)


def newest_first(ids: tuple[str, ...], shelf: Mapping[str, Sealed]) -> list[Sealed]:
    return sorted((shelf[id] for id in reversed(ids) if id in shelf), key=lambda each: -each.at)


def sealed(at: int, name: str, lines: Iterable[Line], deleted: Iterable[Combatant]) -> Job[Sealed]:
    """`lines` are oldest first."""
    pages, page, size, first = [], [], 0, ""
    for size, line in enumerate(lines, 1):
        first = first or line.id
        page.append(line)
        if size % _LINES_A_PAGE == 0:
            pages.append(packed(Page(tuple(page))))
            page.clear()
            yield 0
    pages += [packed(Page(tuple(page)))] if page else []
    return Sealed("", at, name, size, first, tuple(pages)).with_deleted(deleted)


@lru_cache(maxsize=32)
def opened(page: str) -> Page:
    return codec.loads(Page, unpacked(page))


def name_of(table: Table) -> str:
    """Who fought, as in `Brenna and Corwin against Orc ×6`."""
    everyone = [*(table.roster[id] for id in table.fight.members), *table.deleted]
    names = ([each.name for each in everyone if (each.side is Side.PARTY) == is_party] for is_party in (True, False))
    return joined(*map(tallied, names), by=" against ") or "Single rolls"
