"""The log of rolls. Adding to it reads nothing, however long it is."""

from collections.abc import Iterable
from contextlib import suppress

from armor_roll.errors import InputError
from armor_roll.fight.records import LOG, Entry, Shelf, digest, new_id, save

_NEW_FIGHT = "-fight"


class Log:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    def add(self, link: str, sentence: str, came_as: str = "") -> str:
        """An id holds a digest of its link, and of the link that it `came_as` if it has been worked out again."""
        digests = (digest(each) for each in (came_as, link) if each)
        return self._put(Entry("-".join((new_id(), *digests)), link, sentence))

    def start_fight(self) -> str:
        return self._put(Entry(new_id() + _NEW_FIGHT, "", "New fight"))

    def remove(self, *ids: str) -> None:
        for id in ids:
            save(self.shelf, LOG + id, None)

    def ids(self) -> tuple[list[str], list[str]]:
        """Those of earlier fights, and those of this one, oldest first."""
        ids = [key.removeprefix(LOG) for key in self.shelf.keys(LOG)]
        start = max((index for index, id in enumerate(ids, 1) if id.endswith(_NEW_FIGHT)), default=0)
        return ids[:start], ids[start:]

    def id_of(self, link: str) -> str | None:
        """The latest roll of this fight with this link."""
        return roll_among(reversed(self.ids()[1]), link)

    def entries(self, ids: list[str]) -> list[Entry]:
        """Those that can be read."""
        entries = []
        for id in ids:
            with suppress(InputError):
                entries.append(Entry.read(id, self.shelf.get(LOG + id) or ""))
        return entries

    def restore(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._put(entry)

    def _put(self, entry: Entry) -> str:
        save(self.shelf, LOG + entry.id, entry.write())
        return entry.id


def roll_among(ids: Iterable[str], link: str) -> str | None:
    """The first of `ids` that is the roll in `link`, so that a link which comes back is recognized."""
    mark = f"-{digest(link)}"
    return next((id for id in ids if mark in id), None)
