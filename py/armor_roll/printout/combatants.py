"""Imported combatants as the command prints them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from armor_roll.errors import InputError
from armor_roll.fight.saved.exports import read_export
from armor_roll.imports import files, read_file
from armor_roll.imports.report import Imported, Library, TableExport
from armor_roll.jobs import finish
from armor_roll.links import write_link
from armor_roll.rules import game_named
from armor_roll.rules.effects import Status
from armor_roll.rules.referee import Sheet


class Arrival(NamedTuple):
    rules: str
    sheet: Sheet
    status: Status
    read: list[str]
    guessed: list[str]
    skipped: list[str]


def combatants_in(path: Path) -> list[Arrival]:
    with path.open("rb") as file:
        found = finish(read_file(file.read(files.LARGEST + 1), path.stem))
    if isinstance(found, Library):
        raise InputError("This is an equipment library, which holds no combatant. Open it in the page, under Table.")
    if isinstance(found, TableExport):
        return _exported(found)
    return list(map(_imported, found))


def _imported(imported: Imported) -> Arrival:
    referee, sheet = game_named(imported.rules).referee(), imported.sheet
    status = referee.with_losses(sheet, Status(), imported.lost)
    return Arrival(
        imported.rules, sheet, status, imported.read, [each.text for each in imported.guessed], imported.skipped
    )


def _exported(export: TableExport) -> list[Arrival]:
    return [
        Arrival(table.rules, each.sheet, each.status, ["its sheet and its wounds"], [], [])
        for table, *_ in finish(read_export(export.document))
        for each in table.roster.values()
    ]


def as_target(arrival: Arrival) -> str:
    """Adding `&dmg=…` makes a scenario of it."""
    game, sheet = game_named(arrival.rules), arrival.sheet
    values = {**game.referee().target_values(sheet, arrival.status), "target": sheet.combatant}
    pairs = game.scenario.read_what_it_can({}, values)[0].pairs()
    return write_link(game.name, {key: text for key, text in pairs.items() if key != "dmg"})


def as_json(arrival: Arrival, page: str) -> dict[str, Any]:
    _, sheet, status, *_ = arrival
    return {
        "name": sheet.combatant,
        "link": f"{page}#{write_link(arrival.rules, sheet.pairs())}",
        "left": {gauge.name: gauge.left for gauge in game_named(arrival.rules).referee().gauges(sheet, status)},
        "read": arrival.read,
        "guessed": arrival.guessed,
        "skipped": arrival.skipped,
    }


def notes(arrival: Arrival) -> Iterator[str]:
    yield from (f"guessed: {note}" for note in arrival.guessed)
    yield from (f"skipped: {note}" for note in arrival.skipped)
