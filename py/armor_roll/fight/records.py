"""The saved format: small JSON records, each under its own key and with its own version.

A record apiece lets two tabs save without overwriting each other, lets a roll be logged without reading the
log, and leaves a record that cannot be read where it is.
"""

import json
import os
import re
import time
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from armor_roll.errors import InputError, Pairs
from armor_roll.rules import NAMES
from armor_roll.rules.conduct import Condition, Conduct, Sheet, Wound, conduct

FORMAT = 1

COMBATANT, LOG, OPTIONS = "combatant/", "log/", "options/"
UNEXPORTED = "unexported"

T = TypeVar("T")


class Shelf(Protocol):
    """Text by key, as in a browser's local storage."""

    def keys(self, prefix: str) -> list[str]:
        """Sorted, which for ids is oldest first."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None:
        """None removes the key."""


class Combatant(NamedTuple):
    """`wounds` are by the id of the roll that dealt each, so no roll can be there twice."""

    id: str
    rules: str
    pairs: Pairs
    wounds: Mapping[str, Wound] = {}

    @property
    def name(self) -> str:
        return self.pairs["combatant"]

    @property
    def conduct(self) -> Conduct[Any]:
        return conduct(self.rules)

    @property
    def sheet(self) -> Sheet:
        """Checked only when it is needed, so that a large table costs little to list."""
        return _read_sheet(self.rules, tuple(self.pairs.items()))

    @property
    def condition(self) -> Condition:
        return Condition.of(self.wounds.values())

    def write(self) -> str:
        wounds = {roll: wound._asdict() for roll, wound in self.wounds.items()}
        return _write(rules=self.rules, sheet=self.pairs, wounds=wounds)

    @classmethod
    def read(cls, id: str, text: str) -> "Combatant":
        record = _read(text)
        pairs = _mapping(record.get("sheet"), str)
        if record.get("rules") not in NAMES or "combatant" not in pairs:
            raise _damaged()
        wounds = {
            roll: Wound(
                _mapping(wound.get("losses"), int),
                tuple(_typed(mark, str) for mark in _typed(wound.get("marks"), list)),
                _typed(wound.get("fresh"), bool),
            )
            for roll, wound in _mapping(record.get("wounds"), dict).items()
        }
        return cls(id, record["rules"], pairs, wounds)


class Entry(NamedTuple):
    """A line of the log. One with no link marks the start of a new fight."""

    id: str
    link: str
    sentence: str

    @property
    def moment(self) -> int:
        """In milliseconds since 1970, with which an id starts."""
        return int(re.sub("[^0-9a-f]", "0", self.id[:11]) or "0", 16)

    def write(self) -> str:
        return _write(link=self.link, sentence=self.sentence)

    @classmethod
    def read(cls, id: str, text: str) -> "Entry":
        record = _read(text)
        return cls(id, _typed(record.get("link"), str), _typed(record.get("sentence"), str))


def save(shelf: Shelf, key: str, text: str | None) -> None:
    """Change the table, which no export holds from then on."""
    shelf.put(key, text)
    if shelf.get(UNEXPORTED) is None:
        shelf.put(UNEXPORTED, "1")


def write_options(options: Pairs) -> str:
    return _write(options=options)


def read_options(text: str) -> Pairs:
    return _mapping(_read(text).get("options"), str)


def check(key: str, text: str) -> None:
    """Raise `InputError` unless this version can read all of the record."""
    kind, id = key[: key.find("/") + 1], key[key.find("/") + 1 :]
    if not re.fullmatch(r"[a-z0-9-]{1,80}", id):
        raise _damaged()
    if kind == COMBATANT:
        _ = Combatant.read(id, text).sheet
    elif kind == LOG:
        Entry.read(id, text)
    elif kind == OPTIONS:
        read_options(text)
    elif key != UNEXPORTED:
        raise _damaged()


_last_moment = 0


def new_id() -> str:
    """Sorts after every earlier one, and differs from another tab's."""
    global _last_moment
    _last_moment = max(_last_moment + 1, time.time_ns() // 10**6)
    return f"{_last_moment:011x}{os.urandom(3).hex()}"


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


@lru_cache(maxsize=256)
def _read_sheet(rules: str, pairs: tuple[tuple[str, str], ...]) -> Sheet:
    sheet: Sheet = conduct(rules).sheet.read(dict(pairs))
    return sheet


def _write(**fields: object) -> str:
    return json.dumps({"v": FORMAT, **fields}, separators=(",", ":"))


def _read(text: str) -> dict[str, Any]:
    try:
        record: dict[str, Any] = _typed(json.loads(text), dict)
    except (ValueError, RecursionError):
        raise _damaged() from None
    check_format(record)
    return record


def check_format(record: dict[str, Any]) -> None:
    if _typed(record.get("v"), int) > FORMAT:
        raise InputError("It was saved by a newer Armor Roll. Reload the page to get the newest.")


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise _damaged()
    return value


def _mapping(value: object, kind: type[T]) -> dict[str, T]:
    return {name: _typed(each, kind) for name, each in _typed(value, dict).items()}


def _damaged() -> InputError:
    return InputError("It is damaged, and cannot be read.")
