"""The saved format: small JSON records, each under its own key and with its own version.

A record for each event lets two tabs save without overwriting each other, and leaves one that cannot be read where
it is. An export is the same records in one file.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from armor_roll.errors import InputError
from armor_roll.fight import format_1
from armor_roll.fight.events import Event, damaged, read_event
from armor_roll.jobs import Job
from armor_roll.safe_json import read_json

EVENT = "event/"
TABLE_KEYS = (EVENT, format_1.COMBATANT, format_1.LOG)

_PER_STEP = 200


class Contents(NamedTuple):
    events: list[Event]
    old: dict[str, Any]
    """Format 1's records."""
    unreadable: dict[str, InputError]


def read_records(records: Mapping[str, Any]) -> Job[Contents]:
    """A record may still be text. Keys that are not the table's are passed over."""
    contents = Contents([], {}, {})
    for done, (key, record) in enumerate(records.items(), 1):
        if not key.startswith(TABLE_KEYS):
            continue
        try:
            parsed = _parsed(record) if isinstance(record, str) else record
            if key.startswith(EVENT):
                contents.events.append(read_event(key[len(EVENT) :], parsed))
            else:
                format_1.check(key, parsed)
                contents.old[key] = parsed
        except InputError as error:
            contents.unreadable[key] = error
        if done % _PER_STEP == 0:
            yield done / len(records)
    return contents


def _parsed(text: str) -> Any:
    try:
        return read_json(text)
    except ValueError:
        raise damaged() from None
