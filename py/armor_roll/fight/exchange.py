"""How the table leaves the browser and comes back: as a file, or one combatant as a link."""

import json
from typing import Any

from armor_roll.errors import InputError, excerpt
from armor_roll.fight import records
from armor_roll.fight.records import COMBATANT, LOG, UNEXPORTED, Combatant, digest
from armor_roll.fight.table import Table
from armor_roll.links import write_link
from armor_roll.scenario.text import read_pairs

_KIND = "armor-roll-table"


def export(table: Table) -> str:
    """Every record that can be read, as a file's text."""
    left_out = {UNEXPORTED, *table.unreadable()}
    kept = {key: json.loads(table.shelf.get(key) or "") for key in table.shelf.keys("") if key not in left_out}
    table.shelf.put(UNEXPORTED, None)
    return json.dumps({"kind": _KIND, "v": records.FORMAT, "records": kept}, indent=1)


def is_export(document: dict[str, Any]) -> bool:
    return document.get("kind") == _KIND


def merge(table: Table, document: dict[str, Any]) -> tuple[list[Combatant], int]:
    """Add what the table lacks, and return the combatants and the number of rolls added. Nothing in it is replaced.

    A combatant that differs from the table's own comes in as a copy. A faulty file adds nothing.
    """
    incoming = _checked(document)
    was_exported = not table.has_unexported_changes
    combatants: list[Combatant] = []
    rolls = 0
    for key, text in incoming.items():
        if key.startswith(COMBATANT):
            combatants += _merge_combatant(table, Combatant.read(key.removeprefix(COMBATANT), text))
        elif table.shelf.get(key) is None:
            table.shelf.put(key, text)
            rolls += key.startswith(LOG) and bool(json.loads(text)["link"])
    if was_exported:
        table.shelf.put(UNEXPORTED, None)
    return combatants, rolls


def _checked(document: dict[str, Any]) -> dict[str, str]:
    place = "This export"
    try:
        records.check_format(document)
        if not isinstance(found := document.get("records"), dict):
            raise InputError("It holds no records.")
        incoming = {key: json.dumps(record, separators=(",", ":")) for key, record in found.items()}
        for key, text in incoming.items():
            place = f"This export’s record {excerpt(key)}"
            records.check(key, text)
    except InputError as error:
        raise InputError(f"{place} cannot be imported. {error}") from None
    return incoming


def _merge_combatant(table: Table, incoming: Combatant) -> list[Combatant]:
    # A copy's id follows from its content, so that importing the same file again adds nothing.
    copy_id = f"{incoming.id[:60]}-{digest(incoming.write())}"
    if table.find(incoming.id) == incoming or table.shelf.get(COMBATANT + copy_id) is not None:
        return []
    id_taken = table.shelf.get(COMBATANT + incoming.id) is not None
    name_taken = any(each.name == incoming.name for each in table.combatants(incoming.rules))
    id = copy_id if id_taken or name_taken else incoming.id
    return [table.add(incoming.rules, incoming.pairs, incoming.wounds, id)]


def combatant_link(combatant: Combatant) -> str:
    """The unhurt sheet, as the part of an address after its `#`."""
    link = write_link(combatant.rules, combatant.sheet.pairs())
    read_pairs(link)  # refuses a sheet too long to be opened again
    return link
