"""What happens at a table. Nothing else is saved: combatants, wounds and turns are all worked out from these."""

import json
import os
import re
import zlib
from functools import cache, lru_cache
from typing import Any, NamedTuple

from armor_roll.errors import InputError
from armor_roll.fight.shapes import Test, test_for
from armor_roll.pairs import Pairs
from armor_roll.rules import NAMES, game_named
from armor_roll.rules.referee import Sheet

FORMAT = 2
SIDES = ("party", "foes", "others")

UNDO, REDO = "undo", "redo"

_ID = re.compile(r"[0-7][0-9a-f]{7}[a-z0-9-]{1,250}")
_ORDINAL_DIGITS = 8


class Event(NamedTuple):
    """Events happen in the order of their ids, which owe nothing to any clock, unless they have a `place`.

    One is *live* unless a live later one `voids` it, or the one that it `needs` or came `via` is not.
    """

    id: str
    kind: str
    rules: str
    fight: str
    data: dict[str, Any]
    name: str = ""
    """What Undo calls it. An event without a name is no step of its own."""
    at: int = 0
    """Milliseconds since 1970, only to be shown."""
    needs: str = ""
    voids: tuple[str, ...] = ()
    via: str = ""
    """The import that brought it to this device."""
    place: str = ""
    """For a correction or a late entry: the event right after which it counts."""

    @property
    def anchor(self) -> str:
        """The same for an event and for all its corrections."""
        return self.place or self.id

    @property
    def order(self) -> tuple[str, str]:
        return self.place or self.id, self.id

    def record(self) -> dict[str, Any]:
        fields = self._asdict() | {"id": "", "voids": list(self.voids)}
        return {"v": FORMAT} | {name: value for name, value in fields.items() if value}

    def write(self) -> str:
        return json.dumps(self.record(), separators=(",", ":"), ensure_ascii=False)


def id_after(newest: str) -> str:
    """Sorts after every event that is known, and differs from another tab's or device's."""
    return f"{int(newest[:_ORDINAL_DIGITS] or '0', 16) + 1:0{_ORDINAL_DIGITS}x}{os.urandom(4).hex()}"


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def damaged() -> InputError:
    return InputError("It is damaged, and cannot be read.")


def check_format(record: object) -> None:
    if not isinstance(record, dict) or type(record.get("v")) is not int:
        raise damaged()
    if record["v"] > FORMAT:
        raise InputError("It was saved by a newer Armor Roll. Reload the page to get the newest.")


def read_sheet(rules: str, pairs: Pairs) -> Sheet:
    return _read_sheet(rules, tuple(pairs.items()))


@lru_cache(maxsize=2048)
def _read_sheet(rules: str, pairs: tuple[tuple[str, str], ...]) -> Sheet:
    sheet: Sheet = game_named(rules).referee().sheet.read(dict(pairs))
    return sheet


_IS_RECORD = test_for(
    {"v": int, "kind": str, "rules": str, "fight?": str, "data?": dict, "name?": str, "at?": int}
    | {"needs?": str, "voids?": [str], "via?": str, "place?": str}
)


@cache
def _data_tests(rules: str) -> dict[str, Test]:
    """Every kind of event, with the shape of its data."""
    referee = game_named(rules).referee()
    costs, harm = dict(referee.cost_shape), dict(referee.harm_shape)
    shapes: dict[str, Any] = {
        "add": {"combatants": [{"id": str, "sheet": {str: str}, "side?": str, "lost?": {str: int}}]},
        "edit": {"id": str, "version": str, "sheet": {str: str}, "pieces": [int]},
        "delete": {"id": str},
        "side": {"ids": [str], "side": str},
        "automate": {"side": str, "on": bool},
        "fight": {"healed": [str], "members": [str]},
        "join": {"ids": [str]},
        "leave": {"ids": [str]},
        "move": {"id": str, "before": str},
        "turn": {
            "to": str,
            "round": int,
            "leaving?": str,
            "aims?": {"weapon": int, "target": str, "picks": {str: str}},
        },
        "roll": {"links?": [str], "sentence?": str, "digests?": [str], "attacker?": str, "weapon?": int}
        | {"targets?": [(str, costs)], "remember?": {str: str}, "hurts?": bool},
        "apply": {"victims": [(str, harm)]},
        "check": {"id": str, "key": str, "result": {int, str}, "faces?": [int]},
        "lose": {"id": str, "losses": {str: int}, "marks?": [str], "fresh?": int},
        "set": {"id": str, "gauge": str, "left": int},
        "heal": {"id": str},
        "toggle": {"id": str, "key": str, "on": bool},
        "forget": {"fights": [str]},
        **{kind: {} for kind in ("import", "resume", "retract", UNDO, REDO)},
    }
    return {kind: test_for(shape) for kind, shape in shapes.items()}


def read_event(id: str, record: Any) -> Event:
    """Raises `InputError` unless this version can read all of the record."""
    check_format(record)
    if not (_ID.fullmatch(id) and _IS_RECORD(record) and record["rules"] in NAMES):
        raise damaged()
    get, kind, rules = record.get, record["kind"], record["rules"]
    data, fits = get("data", {}), _data_tests(rules).get(kind)
    if not (fits and fits(data)) or data.get("side", SIDES[0]) not in SIDES or data.get("round", 0) > 10**9:
        raise damaged()
    if kind in ("add", "edit"):
        for each in data.get("combatants", [data]):
            read_sheet(rules, each["sheet"])
            if each.get("side", SIDES[0]) not in SIDES:
                raise damaged()
    links = get("needs", ""), tuple(get("voids", ())), get("via", ""), get("place", "")
    return Event(id, kind, rules, get("fight", ""), data, get("name", ""), get("at", 0), *links)
