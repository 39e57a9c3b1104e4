"""Keeping a game's journal in a browser's storage, and making room for it when that is full.

Steps and sealed logs are records that never change. The head lists them and is written last, so a save is whole or not
there at all. A tab reads the head again before each change, so two tabs add to one history.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from typing import NamedTuple, TypeVar

from armor_roll import codec
from armor_roll.errors import InputError
from armor_roll.fight.events import Noted
from armor_roll.fight.journal import Journal, Step, logs_in
from armor_roll.fight.log import Sealed
from armor_roll.fight.rolls import Attacked
from armor_roll.fight.saved import FORMAT
from armor_roll.links import digest
from armor_roll.rules import game_named
from armor_roll.storage import Storage

T = TypeVar("T")

UNREADABLE, _ID = "unreadable/", attrgetter("id")
_LINKS_AT_A_TIME, _STEPS_KEPT_WHOLE = 50, 20


class Head(NamedTuple):
    """The steps' ids, joined by spaces."""

    v: int
    done: str = ""
    undone: str = ""


class Keeper:
    """What storage will not take waits in memory, and is tried again with every change."""

    def __init__(self, storage: Storage, rules: str) -> None:
        self._storage, self._rules, self._key = storage, rules, f"table/{rules}"
        self.head: str | None = None
        self._stored: dict[str, Step | Sealed] = {}
        self._saved = Journal(rules)
        self.unreadable: dict[str, str] = {}
        """Records that this version cannot read, exactly as they are stored."""
        self.is_outdated = False
        """Whether a newer version has saved this table, which must then be left alone."""

    def read(self, mine: Journal | None = None) -> Journal:
        """`mine`, unless another tab has changed the table. Then that, with any of its steps that wait for room."""
        text, mine = self._storage.get(self._key), mine or self._saved
        if text is None and self.head:
            self.head, self._stored = None, {}  # the browser's data was cleared, so the next change saves it all
        if text is None or text == self.head:
            return mine
        self.head, head = text, self._record(Head, self._key)
        self.is_outdated = bool(head and head.v > FORMAT)
        if not head or self.is_outdated:
            # The head is the one record that is ever written over.
            self.unreadable |= {self._key: text} | self._storage.items(f"step/{self._rules}/", f"sealed/{self._rules}/")
            if not head:
                self._storage.put(UNREADABLE + digest(text), text)
            return mine
        game_named(self._rules).referee()  # so that the codec knows its conditions
        known, self._stored = self._stored, {}
        done, undone = (tuple(self._records(Step, "step", ids.split(), known)) for ids in head[1:])
        shelf = {each.id: each for each in self._records(Sealed, "sealed", sorted(logs_in(done + undone)), known)}
        saved = {step.id for step in (*self._saved.done, *self._saved.undone)}
        waiting = mine.done[max((at + 1 for at, step in enumerate(mine.done) if step.id in saved), default=0) :]
        journal = self._saved = Journal(self._rules, done, undone, shelf, like=mine)
        for step in waiting:
            journal = journal.doing(step, *mine.shelf.values())
        return journal

    def _records(self, kind: type[T], folder: str, ids: list[str], known: dict[str, Step | Sealed]) -> Iterator[T]:
        for id in ids:
            key = f"{folder}/{self._rules}/{id}"
            if isinstance(found := known.get(key) or self._record(kind, key), Step | Sealed):
                self._stored[key] = found
                yield found  # type: ignore[misc]

    def _record(self, kind: type[T], key: str) -> T | None:
        if (text := self._storage.get(key)) is not None:
            try:
                return codec.loads(kind, text)
            except InputError:
                self.unreadable[key] = text
        return None

    def _by_key(self, journal: Journal, start: int = 0) -> dict[str, Step | Sealed]:
        steps = {f"step/{self._rules}/{each.id}": each for each in (*journal.done[start:], *journal.undone)}
        return {f"sealed/{self._rules}/{id}": each for id, each in journal.shelf.items() if not start} | steps

    def shortfall(self, journal: Journal) -> int:
        """About how many characters it lacks room for, beyond all that `lighter` could free."""
        unsaved = (len(codec.dumps(each)) for key, each in self._by_key(journal).items() if key not in self._stored)
        links = sum(len(link) for line in islice(journal.lines(), _STEPS_KEPT_WHOLE, 1000) for link in line.links)
        return sum(unsaved) - links - sum(len(page) for each in journal.shelf.values() for page in each.pages)

    def save(self, journal: Journal) -> bool:
        """False if there was no room."""
        if self.is_outdated or journal is self._saved:
            return journal is self._saved
        was = self._saved
        is_longer = self.head and journal.shelf == was.shelf and journal.done[: len(was.done)] == was.done
        is_longer = is_longer and journal.undone == was.undone
        records = self._by_key(journal, len(was.done) if is_longer else 0)
        # What has been made smaller goes first, as it frees room for the rest.
        changed = [key for key, record in records.items() if self._stored.get(key) is not record]
        for key in sorted(changed, key=lambda key: key not in self._stored):
            if not self._storage.put(key, codec.dumps(records[key])):
                return False
            self._stored[key] = records[key]
        head = codec.dumps(Head(FORMAT, *(" ".join(map(_ID, ids)) for ids in (journal.done, journal.undone))))
        if not self._storage.put(self._key, head):
            return False
        self.head, self._saved = head, journal
        for key in () if is_longer else self._stored.keys() - records.keys():
            self._storage.put(key, None)
            del self._stored[key]
        return True


def lighter(journals: Collection[Journal]) -> Journal | None:
    """One of them with less of what is missed least: the oldest fight's lines, or else the oldest rolls' links."""
    if logs := [(each, journal) for journal in journals for each in journal.shelf.values() if each.pages]:
        oldest, journal = min(logs, key=lambda each: each[0].at)
        shelf = {**journal.shelf, oldest.id: oldest._replace(size=0, first="", pages=())}
        return Journal(journal.rules, journal.done, journal.undone, shelf, like=journal)
    for journal in journals:
        slim = (light for step in journal.done[:-_STEPS_KEPT_WHOLE] if (light := _without_links(step)) != step)
        if lightened := {step.id: step for step in islice(slim, _LINKS_AT_A_TIME)}:
            return journal.retold(tuple(lightened.get(step.id, step) for step in journal.done))
    return None


def _without_links(step: Step) -> Step:
    events = list(step.events)
    for at, event in enumerate(events):
        if isinstance(event, Attacked):
            events[at] = replace(event, strikes=tuple(each._replace(link="") for each in event.strikes), spare=())
        elif isinstance(event, Noted) and event.note:
            events[at] = replace(event, note=event.note._replace(links=()))
    return step._replace(events=tuple(events))
