"""How the table leaves the browser and comes back: as a file, or one combatant as a link."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from armor_roll.errors import InputError, excerpt
from armor_roll.fight import format_1
from armor_roll.fight.events import FORMAT, Event, check_format, digest
from armor_roll.fight.history import History
from armor_roll.fight.records import EVENT, TABLE_KEYS, read_records
from armor_roll.jobs import Job
from armor_roll.links import write_link
from armor_roll.pairs import Pairs
from armor_roll.rules.referee import Sheet
from armor_roll.saving import OPTIONS, options_record, read_options
from armor_roll.scenario.text import read_pairs

KIND = "armor-roll-table"


class Export(NamedTuple):
    events: list[Event]
    options: dict[str, Pairs]
    """By game."""


def known_events(history: History) -> dict[str, Event]:
    """All but those of an import that was undone, which were never this table's to pass on."""
    return {id: event for id, event in history.events.items() if not event.via or event.via in history.live}


def write_export(history: History, options: Mapping[str, Pairs]) -> str:
    records = {EVENT + id: event._replace(via="").record() for id, event in known_events(history).items()}
    records |= {OPTIONS + rules: options_record(pairs) for rules, pairs in options.items() if pairs}
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(record)}" for key, record in records.items())
    return f'{{"kind": "{KIND}", "v": {FORMAT}, "records": {{\n{lines}\n}}}}\n'


def read_export(document: dict[str, Any], into: History) -> Job[Export]:
    """A faulty file gives nothing at all."""
    try:
        check_format(document)
    except InputError as error:
        raise InputError(f"This export cannot be imported. {error}") from None
    if not isinstance(records := document.get("records"), dict):
        raise InputError("This export cannot be imported. It holds no records.")
    events, old, unreadable = yield from read_records(records)
    options = {}
    for key, record in records.items():
        try:
            if key.startswith(OPTIONS):
                options[key[len(OPTIONS) :]] = read_options(key[len(OPTIONS) :], record)
            elif not key.startswith(TABLE_KEYS) and key != "unexported":
                raise InputError("It is of a kind that this version does not know.")
        except InputError as error:
            unreadable[key] = error
    for key, problem in unreadable.items():
        raise InputError(f"This export’s record {excerpt(key)} cannot be imported. {problem}")
    return Export([each._replace(via="") for each in events] + _old_events(old, into), options)


def _old_events(old: dict[str, Any], into: History) -> list[Event]:
    """Format 1 has no history to merge, so a combatant that differs from the table's own comes in beside it."""
    ours = format_1.combatants_in(known_events(into).values())
    theirs = format_1.combatants_in(format_1.events_of(old))
    records = {}
    for key, record in old.items():
        id = key.removeprefix(format_1.COMBATANT)
        differs = id in ours and ours[id] != theirs[id]
        records[f"{key[:70]}-{digest(json.dumps(record, sort_keys=True))}" if differs else key] = record
    return format_1.events_of(records)


def news(history: History, events: list[Event]) -> list[Event]:
    """Those that the table lacks. Two devices can have read different sheets under one id, and then both are kept."""
    known, new = known_events(history), []
    for event in events:
        if event.kind == "add" and event.id in known and known[event.id].data != event.data:
            mark = "-" + digest(json.dumps(event.data, sort_keys=True))
            copies = [each | {"id": each["id"] + mark} for each in event.data["combatants"]]
            event = event._replace(id=event.id[:200] + mark, data={"combatants": copies})
        if event.id not in known:
            new.append(event)
    return new


def combatant_link(rules: str, name: str, sheet: Sheet) -> str:
    """The unhurt sheet, as the part of an address after its `#`."""
    link = write_link(rules, sheet.pairs() | {"combatant": name})
    read_pairs(link)  # refuses a sheet too long to be opened again
    return link
