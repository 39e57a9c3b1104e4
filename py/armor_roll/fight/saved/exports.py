"""How a table leaves the browser as a file, and comes back."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from armor_roll.codec import DamagedError, Json, dumps, from_json
from armor_roll.errors import InputError
from armor_roll.fight import log
from armor_roll.fight.journal import Journal
from armor_roll.fight.log import Page, Sealed
from armor_roll.fight.saved import FORMAT
from armor_roll.fight.table import Table
from armor_roll.jobs import Job, finish
from armor_roll.packing import unpacked
from armor_roll.pairs import Pairs
from armor_roll.storage import OPTIONS_FORMAT, OptionsRecord, checked_options

KIND = "armor-roll-table"

_OLD_FORMATS = (1, 2)
_MOST_ROUNDS, _END_OF_TIME = 1_000_000, 10**11


class Export(NamedTuple):
    """One game's table, with the log of its fight and those of the earlier ones, oldest first."""

    table: Table
    log: Sealed
    earlier: tuple[Sealed, ...] = ()
    options: Pairs = {}


def export_of(journal: Journal) -> Job[Export]:
    table = journal.table
    earlier = tuple(each for each in reversed(journal.earlier) if each.id != table.fight.prologue)
    table = table._replace(fight=table.fight._replace(prologue=""), deleted=(), earlier=())
    return Export(table, (yield from journal.sealed()), earlier)


def write_export(journals: Iterable[Journal], options: Mapping[str, Pairs]) -> str:
    """The logs are written out in full, a page to a line, so that the file needs no Armor Roll to be read."""

    def written(sealed: Sealed) -> str:
        pages = ",\n".join(unpacked(page) for page in (*sealed.pages, sealed.deleted_page) if page)
        return f'{{"at": {sealed.at}, "name": {dumps(sealed.name)}, "pages": [\n{pages}]}}'

    games = []
    for each in (finish(export_of(journal)) for journal in journals):
        logs, own = ",\n".join(map(written, (*each.earlier, each.log))), options.get(each.table.rules, {})
        games.append(f'{{"table": {dumps(each.table)},\n"options": {dumps(own)},\n"logs": [\n{logs}]}}')
    return f'{{"kind": "{KIND}", "v": {FORMAT}, "games": [\n' + ",\n".join(games) + "]}\n"


def read_export(document: Mapping[str, Json]) -> Job[list[Export]]:
    """Of any format. A faulty file gives nothing at all."""
    try:
        if (version := from_json(int, document.get("v"))) > FORMAT:
            raise InputError("It was saved by a newer Armor Roll. Reload the page to get the newest.")
        if version in _OLD_FORMATS:
            from armor_roll.fight.saved.old.upgrading import read_old_export

            return (yield from read_old_export(document))
        exports = []
        for game in _listed(document, "games"):
            logs = []
            for each in _listed(game, "logs"):
                logs.append((yield from _read_log(each)))
            table = _checked(from_json(Table, game.get("table")), logs)
            options = OptionsRecord(OPTIONS_FORMAT, from_json(Pairs, game.get("options")))
            exports.append(Export(table, logs[-1], tuple(logs[:-1]), checked_options(table.rules, options)))
    except InputError as error:
        raise InputError(f"This export cannot be imported. {error}") from None
    return exports


def _listed(record: Json, name: str) -> list[Json]:
    if not isinstance(record, dict) or not isinstance(found := record.get(name), list):
        raise DamagedError
    return found


def _read_log(record: Json) -> Job[Sealed]:
    pages = []
    for page in _listed(record, "pages"):
        pages.append(from_json(Page, page))
        yield 0
    lines, deleted = (line for page in pages for line in page.lines), (each for page in pages for each in page.deleted)
    return (yield from log.sealed(from_json(int, record.get("at")), from_json(str, record.get("name")), lines, deleted))


def _checked(table: Table, logs: list[Sealed]) -> Table:
    """What the types alone cannot say."""
    fight, members = table.fight, set(table.fight.members)
    is_sound = (
        all(id == each.id and each.sheet.rules == table.rules for id, each in table.roster.items())
        and all(lost > 0 for each in table.roster.values() for lost in each.status.lost.values())
        and len(members) == len(fight.members)
        and {fight.given, *fight.begun} - {""} <= members <= table.roster.keys()
        and 0 < fight.round <= _MOST_ROUNDS
        and all(0 <= each.at < _END_OF_TIME for each in logs)
    )
    if not (is_sound and logs):
        raise DamagedError
    return table
