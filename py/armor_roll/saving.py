"""A browser's storage as the rest of the code sees it, and the few records in it that are not the table's events."""

from typing import Any, Protocol

from armor_roll.errors import InputError
from armor_roll.pairs import Pairs
from armor_roll.rules import NAMES, game_named

OPTIONS, LIBRARY, EXPORTED, PLACE, INTRO = "options/", "library", "exported", "place", "intro"


class Storage(Protocol):
    """Text by key."""

    @property
    def is_blocked(self) -> bool: ...

    def items(self) -> dict[str, str]: ...

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> bool:
        """None removes the key. False if there was no room."""


def options_record(options: Pairs) -> dict[str, Any]:
    return {"v": 1, "options": options}


def read_options(rules: str, record: Any) -> Pairs:
    """The table options that a GM has set."""
    options = record.get("options") if isinstance(record, dict) and record.get("v") == 1 else None
    if rules not in NAMES or not isinstance(options, dict):
        raise InputError("It is damaged, or from a newer Armor Roll.")
    keys = game_named(rules).scenario.keys
    for name, text in options.items():
        if name not in keys or not keys[name].is_option or not isinstance(text, str):
            raise InputError("It holds something that is no table option.")
    return {name: keys[name].write(keys[name].read(text)) for name, text in options.items() if text}
