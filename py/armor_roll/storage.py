"""A browser's storage as the rest of the code sees it, and the few records in it that are not a table's."""

from typing import NamedTuple, Protocol

from armor_roll.codec import DamagedError
from armor_roll.errors import InputError
from armor_roll.pairs import Pairs
from armor_roll.rules import NAMES, game_named

OPTIONS, LIBRARY, EXPORTED, PLACE, INTRO = "options/", "library", "exported", "place", "intro"
OLD_RECORDS, OLD_PACKED = ("event/", "combatant/", "log/"), "format-2/"
OPTIONS_FORMAT = 1


class Storage(Protocol):
    """Text by key."""

    @property
    def is_blocked(self) -> bool: ...

    def items(self, *starts: str) -> dict[str, str]:
        """Those whose keys start with any of these."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> bool:
        """None removes the key. False if there was no room."""


class OptionsRecord(NamedTuple):
    v: int
    options: Pairs


def checked_options(rules: str, record: OptionsRecord) -> Pairs:
    """The table options that a GM has set."""
    if rules not in NAMES or record.v != OPTIONS_FORMAT:
        raise DamagedError
    options = record.options
    keys = game_named(rules).scenario.keys if options else {}
    if any(name not in keys or not keys[name].is_option for name in options):
        raise InputError("It holds something that is no table option.")
    return {name: keys[name].write(keys[name].read(text)) for name, text in options.items() if text}
