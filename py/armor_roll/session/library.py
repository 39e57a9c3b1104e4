"""The user's own equipment library, kept as one record and searched by a few letters."""

import json
from functools import lru_cache

from armor_roll.errors import InputError
from armor_roll.fight.shapes import test_for
from armor_roll.pairs import Pairs
from armor_roll.safe_json import read_json
from armor_roll.scenario.typed import tidy

LONGEST = 1_000_000
RULES = "angle"

Gear = dict[str, list[Pairs]]

_GEAR = {str: [{str: str}]}
_IS_LIBRARY = test_for({"v": int, "a": _GEAR, "w": _GEAR})
_MOST_FOUND = 30


def with_gear(stored: str, armor: Gear, weapons: Gear) -> str:
    """A second library adds to the first."""
    record = {"v": 1, "a": gear_in(stored, "a") | armor, "w": gear_in(stored, "w") | weapons}
    text = json.dumps(record, separators=(",", ":"), ensure_ascii=False)
    if len(text) > LONGEST:
        raise InputError(f"With this, the library would pass its limit of {LONGEST:,} characters.")
    return text


@lru_cache(maxsize=2)
def gear_in(stored: str, letter: str) -> Gear:
    try:
        record = read_json(stored)
    except ValueError:
        return {}
    return {name: rows for name, rows in record[letter].items() if rows} if _IS_LIBRARY(record) else {}


def search(stored: str, letter: str, typed: str) -> Gear:
    """Names with every word that is typed, those that start with it first."""
    wanted = tidy(typed)
    gear = gear_in(stored, letter)
    names = [name for name in gear if all(word in name.lower() for word in wanted.split())]
    names.sort(key=lambda name: (not name.lower().startswith(wanted), name.lower()))
    return {name: gear[name] for name in names[:_MOST_FOUND]}
