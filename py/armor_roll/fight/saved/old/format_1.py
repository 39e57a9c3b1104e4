"""Format 1, read as format 2's events. Their ids follow from the records', so they are the same on every device."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from armor_roll.codec import DamagedError
from armor_roll.fight.saved.old.format_2 import Event, check_format
from armor_roll.fight.saved.old.shapes import test_for
from armor_roll.rules import NAMES, game_named
from armor_roll.rules.effects import Status
from armor_roll.rules.referee import read_sheet

COMBATANT, LOG = "combatant/", "log/"

# In the order in which they must happen: earlier fights' rolls, combatants, this fight's rolls, wounds, healing.
_EARLIER_ROLL, _ADD, _ROLL, _WOUND, _BY_HAND = (f"00000000{letter}-" for letter in "abcde")
_NEW_FIGHT, _HEALING = "-fight", "by-hand"
_OLD_ID = re.compile(r"[a-z0-9-]{1,100}")
_WOUND_SHAPE = {"losses": {str: int}, "marks": [str], "fresh": bool}
_IS_COMBATANT = test_for({"v": int, "rules": str, "sheet": {str: str}, "wounds": {str: _WOUND_SHAPE}})
_IS_ENTRY = test_for({"v": int, "link": str, "sentence": str})


def check(key: str, record: Any) -> None:
    check_format(record)
    if not _OLD_ID.fullmatch(key.partition("/")[2]):
        raise DamagedError
    if key.startswith(LOG):
        if not _IS_ENTRY(record):
            raise DamagedError
    elif _IS_COMBATANT(record) and record["rules"] in NAMES and all(map(_OLD_ID.fullmatch, record["wounds"])):
        read_sheet(record["rules"], record["sheet"])
    else:
        raise DamagedError


def events_of(records: Mapping[str, Any]) -> list[Event]:
    """`records` have passed `check`."""
    combatants = {key[len(COMBATANT) :]: records[key] for key in sorted(records) if key.startswith(COMBATANT)}
    log = {key[len(LOG) :]: records[key] for key in sorted(records) if key.startswith(LOG)}
    starts = [id for id in log if id.endswith(_NEW_FIGHT)]
    # Named for its oldest combatant, so that two tables that are merged do not share a fight.
    this_fight = "old-" + next(iter(combatants), "log")
    events, rolls, fight = [], {}, "before-" + this_fight
    for id, entry in log.items():
        is_earlier = bool(starts) and id < starts[-1]
        if id.endswith(_NEW_FIGHT):
            fight = "old-" + id
        elif entry["link"]:
            rolls[id] = (_EARLIER_ROLL if is_earlier else _ROLL) + id
            rules = "aon" if re.search(r"(^|&)rules=aon", entry["link"]) else "angle"
            data = {"links": [entry["link"]], "sentence": entry["sentence"], "digests": id.split("-")[1:]}
            at = int(re.sub("[^0-9a-f]", "0", id[:11]), 16)
            events.append(Event(rolls[id], "roll", rules, fight if is_earlier else this_fight, data, at=at))
    for id, record in combatants.items():
        rules = record["rules"]
        events.append(
            Event(_ADD + id, "add", rules, this_fight, {"combatants": [{"id": id, "sheet": record["sheet"]}]})
        )
        for roll, wound in _wounds_in_turn(rules, record):
            start = _BY_HAND if roll == _HEALING else _WOUND
            events.append(
                Event(f"{start}{roll}-{id}", "lose", rules, this_fight, {"id": id, **wound}, needs=rolls.get(roll, ""))
            )
    return events


def _wounds_in_turn(rules: str, record: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Format 1 added all losses up before it limited them, or read shock off them. Events count one by one."""
    referee, sheet = game_named(rules).referee(), read_sheet(rules, record["sheet"])
    status, in_all, fresh = Status(), Counter[str](), 0
    for roll in sorted(record["wounds"], key=lambda roll: (roll == _HEALING, roll)):
        wound = record["wounds"][roll]
        in_all.update(wound["losses"])
        fresh += wound["losses"].get("HP", 0) if wound["fresh"] else 0
        losses = wound["losses"]
        if roll == _HEALING:
            ends = referee.gauges(sheet, referee.with_losses(sheet, Status(), in_all))
            losses = {
                end.name: now.left - end.left for now, end in zip(referee.gauges(sheet, status), ends, strict=True)
            }
        status = referee.with_losses(sheet, status, losses)
        yield roll, {"losses": losses, "marks": wound["marks"], "fresh": fresh}
