"""Format 2: one history of events for both games and all fights, in which Undo is an event that voids another."""

import re
from functools import cache
from typing import Any, NamedTuple

from armor_roll.codec import DamagedError
from armor_roll.errors import InputError
from armor_roll.fight.saved.old.shapes import Test, test_for
from armor_roll.rules import NAMES
from armor_roll.rules.referee import read_sheet

EVENT = "event/"
SIDES = ("party", "foes", "others")
UNDO, REDO = "undo", "redo"

_ID = re.compile(r"[0-9a-e][0-9a-f]{7}[a-z0-9-]{1,250}")
_COSTS = {
    "angle": {"maneuver?": str, "fp?": int, "defense?": str, "retreat?": str},
    "aon": {"reacted?": bool, "dived?": bool},
}
_HARM = {
    "angle": {"hp?": int, "fp?": int, "shock?": int, "dazed?": bool}
    | {"knockdowns?": [int], "maimed?": [(str, str, str)], "wear?": [(int, str, int)]},
    "aon": {"points?": int, "ablates?": bool, "shares?": {str: int}},
}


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


def check_format(record: object) -> None:
    if not isinstance(record, dict) or type(record.get("v")) is not int:
        raise DamagedError
    if record["v"] > 2:
        raise InputError("It was saved by a newer Armor Roll. Reload the page to get the newest.")


_IS_RECORD = test_for(
    {"v": int, "kind": str, "rules": str, "fight?": str, "data?": dict, "name?": str, "at?": int}
    | {"needs?": str, "voids?": [str], "via?": str, "place?": str}
)


@cache
def _data_tests(rules: str) -> dict[str, Test]:
    """Every kind of event, with the shape of its data."""
    costs, harm = _COSTS[rules], _HARM[rules]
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
        raise DamagedError
    get, kind, rules = record.get, record["kind"], record["rules"]
    data, fits = get("data", {}), _data_tests(rules).get(kind)
    if not (fits and fits(data)) or data.get("side", SIDES[0]) not in SIDES or data.get("round", 0) > 10**6:
        raise DamagedError
    if kind in ("add", "edit"):
        for each in data.get("combatants", [data]):
            read_sheet(rules, each["sheet"])
            if each.get("side", SIDES[0]) not in SIDES:
                raise DamagedError
    links = get("needs", ""), tuple(get("voids", ())), get("via", ""), get("place", "")
    return Event(id, kind, rules, get("fight", ""), data, get("name", ""), get("at", 0), *links)


def live_ids(events: dict[str, Event]) -> set[str]:
    """`events` are in the order of their ids. Undo and Redo themselves are left out."""
    voided: set[str] = set()
    unvoided: dict[str, Event] = {}
    for event in reversed(events.values()):
        if event.id not in voided and (not event.via or event.via in unvoided):
            voided.update(event.voids)
            if event.kind not in (UNDO, REDO):
                unvoided[event.id] = event
    live: set[str] = set()
    applied: set[str] = set()
    for event in reversed(unvoided.values()):
        if needs := event.needs:
            if (needs in events and needs not in live) or (event.kind == "apply" and needs in applied):
                continue
            if event.kind == "apply":
                applied.add(needs)
        live.add(event.id)
    return live


def struck_out(in_order: list[Event], live: set[str]) -> set[str]:
    """The rolls that the log showed as undone. One that was worked out again stood once, as it last was."""
    rolls = [each for each in in_order if each.kind == "roll" and (not each.via or each.via in live)]
    replaced, found = {each.anchor for each in rolls if each.id in live}, set()
    voided: set[str] = set()
    for event in reversed(rolls):
        is_outdated = event.id in voided or event.anchor in replaced or not live.isdisjoint(event.voids)
        voided.update(event.voids, [event.anchor])
        if not (event.id in live or is_outdated):
            found.add(event.id)
    return found
