"""Tables of formats 1 and 2, from a file or from a browser's storage."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from armor_roll.codec import DamagedError, Json, from_json
from armor_roll.errors import InputError, excerpt
from armor_roll.fight.journal import Journal
from armor_roll.fight.saved.exports import Export, export_of
from armor_roll.fight.saved.old import format_1, format_2
from armor_roll.fight.saved.old.format_2 import EVENT, Event
from armor_roll.fight.saved.old.replaying import Replay
from armor_roll.jobs import Job, finish
from armor_roll.links import digest
from armor_roll.packing import packed, unpacked
from armor_roll.rules import NAMES
from armor_roll.safe_json import read_json
from armor_roll.storage import EXPORTED, OLD_PACKED, OLD_RECORDS, OPTIONS, OptionsRecord, Storage, checked_options

_PER_SLICE = 200


def _events(records: Mapping[str, Json], unreadable: dict[str, InputError]) -> Job[dict[str, Event]]:
    """In the order of their ids. A record may still be text."""
    events, older = [], {}
    for done, (key, record) in enumerate(records.items(), 1):
        try:
            parsed = read_json(record) if isinstance(record, str) else record
            if key.startswith(EVENT):
                events.append(format_2.read_event(key[len(EVENT) :], parsed))
            else:
                format_1.check(key, parsed)
                older[key] = parsed
        except (InputError, ValueError) as error:
            unreadable[key] = error if isinstance(error, InputError) else DamagedError()
        if done % _PER_SLICE == 0:
            yield done / len(records)
    return {each.id: each for each in sorted([*format_1.events_of(older), *events], key=lambda each: each.id)}


def _journals(events: dict[str, Event], keeps_steps: bool) -> Job[dict[str, Journal]]:
    live = format_2.live_ids(events)
    yield 0
    in_order = sorted(events.values(), key=lambda each: each.order)
    shown, journals = live | format_2.struck_out(in_order, live), {}
    for rules in NAMES:
        yield 0
        replay = Replay(rules)
        yield from replay.play([each for each in in_order if each.rules == rules and each.id in shown], live)
        journals[rules] = yield from replay.journal(keeps_steps)
    return journals


def read_old_export(document: Mapping[str, Json]) -> Job[list[Export]]:
    if not isinstance(records := document.get("records"), dict):
        raise InputError("It holds no records.")
    options, unreadable = {}, dict[str, InputError]()
    for key, record in records.items():
        if key.startswith(OPTIONS):
            options[key[len(OPTIONS) :]] = checked_options(key[len(OPTIONS) :], from_json(OptionsRecord, record))
        elif not key.startswith(OLD_RECORDS) and key != "unexported":
            unreadable[key] = InputError("It is of a kind that this version does not know.")
    events = yield from _events({key: each for key, each in records.items() if key.startswith(OLD_RECORDS)}, unreadable)
    for key, problem in unreadable.items():
        raise InputError(f"Its record {excerpt(key)}: {problem}")
    exports = []
    for rules, journal in (yield from _journals(events, keeps_steps=False)).items():
        exports.append((yield from export_of(journal))._replace(options=options.get(rules, {})))
    return exports


class OldTable(NamedTuple):
    journals: dict[str, Journal]
    loose: dict[str, str]
    """The records that could be read, and that have yet to be packed."""
    unreadable: dict[str, str]
    is_exported: bool = False


def read_stored(storage: Storage, is_first_time: bool) -> OldTable:
    """It has no journals if an earlier visit has read all there is."""
    loose, unreadable = storage.items(*OLD_RECORDS), dict[str, InputError]()
    events = finish(_events(loose, unreadable))
    found = OldTable(
        {}, {key: loose[key] for key in loose if key not in unreadable}, {key: loose[key] for key in unreadable}
    )
    if packed := storage.items(OLD_PACKED) if found.loose or is_first_time else {}:
        earlier = {key: text for each in packed.values() for key, text in json.loads(unpacked(each)).items()}
        events = finish(_events(earlier | found.loose, {}))
    if not events:
        return found
    newest = next(reversed(events))
    # Format 1 marked the changes that no export held.
    is_exported = storage.get(EXPORTED) == newest or (newest.startswith("0" * 8) and not storage.get("unexported"))
    return found._replace(journals=finish(_journals(events, keeps_steps=True)), is_exported=is_exported)


def pack_away(storage: Storage, loose: dict[str, str]) -> None:
    """The old records are kept, in an eighth of the room. None is removed until a packed copy of it is stored."""
    keys, size = sorted(loose), _PER_SLICE
    while keys and size:
        text = packed({key: loose[key] for key in keys[:size]})
        if storage.put(OLD_PACKED + digest(text), text):
            for key in keys[:size]:
                storage.put(key, None)
            keys, size = keys[size:], min(2 * size, _PER_SLICE)
        else:
            size //= 2
