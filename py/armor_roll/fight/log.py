"""The log of rolls. Adding to it reads nothing, however long it is."""

from contextlib import suppress

from armor_roll.errors import InputError
from armor_roll.fight.records import LOG, Entry, Shelf, digest, new_id, save

_NEW_FIGHT = "-fight"


class Log:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    @staticmethod
    def id_ending(link: str) -> str:
        """A roll's id ends with a digest of its link, so a link that comes back can be recognized."""
        return f"-{digest(link)}"

    def add(self, link: str, sentence: str) -> str:
        return self._put(Entry(new_id() + self.id_ending(link), link, sentence))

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
        ending = self.id_ending(link)
        return next((id for id in reversed(self.ids()[1]) if id.endswith(ending)), None)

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
