"""Files in and out: importing characters and exports, exporting, and rescuing what cannot be read."""

import json
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

import armor_roll
from armor_roll.errors import InputError
from armor_roll.fight import exchange
from armor_roll.fight.records import COMBATANT, OPTIONS
from armor_roll.page import notices
from armor_roll.page.dom import Element, button, by_id, el, slot
from armor_roll.page.events import listen, on_tap
from armor_roll.page.storage import ask_to_persist
from armor_roll.page.table.editor import Editor
from armor_roll.page.table.seat import Seat
from armor_roll.wording import counted, isolated, listed

Document = dict[str, Any] | str


class Files:
    def __init__(self, seat: Seat, editor: Editor) -> None:
        self._seat, self._table, self._editor = seat, seat.table, editor
        self._card = by_id("files")
        self._unreadable: dict[str, str] = {}
        on_tap(
            export=lambda tapped: self._export(),
            paste=lambda tapped: self._import(_read_pasted),
            rescue=lambda tapped: _download("unreadable", json.dumps(self._table.unreadable(), indent=1)),
        )
        listen(by_id("file"), "change", lambda event: self._import_file(event.target.files))
        listen(document, "dragover", lambda event: event.preventDefault() if _has_files(event) else None)
        listen(document, "drop", self._drop)
        seat.changed.connect(self._draw)

    def _draw(self) -> None:
        is_unexported = self._table.has_unexported_changes
        by_id("table-toggle").classList.toggle("unexported", is_unexported and bool(self._seat.everyone))
        backup = slot(self._card, "backup")
        backup.classList.toggle("unexported", is_unexported)
        backup.textContent = (
            "The table has changes that no export holds. Browsers erase storage: Safari after a week away."
            if is_unexported
            else "An export holds everything at this table." * bool(self._seat.everyone)
        )
        # Checking every record in full is for the table's own view. Elsewhere, a count shows if any is amiss.
        is_amiss = len(self._table.shelf.keys(COMBATANT)) != len(self._seat.everyone)
        unreadable = self._table.unreadable("" if self._seat.is_open or is_amiss else OPTIONS)
        if unreadable.keys() - self._unreadable.keys():
            self._unreadable = unreadable
            text = f"{counted(len(unreadable), 'saved record')} cannot be read: damaged, or from a newer Armor Roll."
            notices.post("unreadable", f"{text} Nothing has been changed or removed.", button("rescue", "Download"))

    def _export(self) -> None:
        _download("table", exchange.export(self._table))
        self._seat.refresh()

    def _drop(self, event: Any) -> Awaitable[None] | None:
        if not _has_files(event):
            return None
        event.preventDefault()
        self._seat.show(True)
        return self._import_file(event.dataTransfer.files)

    def _import_file(self, chosen: Any) -> Awaitable[None] | None:
        files = list(chosen)
        by_id("file").value = ""  # or choosing the same file again would be no change

        async def read() -> Document:
            from armor_roll.imports.files import check_size, open_file

            if len(files) > 1:
                raise InputError("Import one file at a time.")
            check_size(files[0].size)
            try:
                return open_file((await files[0].arrayBuffer()).to_bytes())
            except JsException:
                raise InputError("The browser could not read that. Is it a file, and still there?") from None

        return self._import(read, Path(files[0].name).stem) if files else None

    async def _import(self, read: Callable[[], Awaitable[Document]], file_name: str = "") -> None:
        problem = slot(self._card, "problem")
        problem.replaceChildren()
        try:
            await _load_importers()
            self._take_in(await read(), file_name)
        except InputError as error:
            problem.append(notices.problem(f"{error} Nothing was changed."))
            problem.scrollIntoView(block="nearest")

    def _take_in(self, found: Document, file_name: str) -> None:
        from armor_roll.imports import read_character

        if isinstance(found, dict) and exchange.is_export(found):
            combatants, rolls = exchange.merge(self._table, found)
            self._seat.refresh()
            if self._seat.everyone and not self._seat.roster:
                self._seat.desk.switch(self._seat.everyone[0].rules)
            added = f"Added {counted(len(combatants), 'combatant')} and {counted(rolls, 'roll')}."
            if copies := [isolated(each.name) for each in combatants if COMBATANT + each.id not in found["records"]]:
                added += f" Where the file and the table differ, both are kept: see {listed(copies[:5])}."
            told = added if combatants or rolls else "The table already holds everything in that export."
            slot(self._card, "problem").append(el("p", "notice", told, role="status"))
            ask_to_persist()
            return
        imported = read_character(found, file_name)
        report = {
            "Read": [", ".join(imported.read)],
            "Guessed": imported.guessed,
            "Skipped": imported.skipped,
        }
        self._editor.open("Check the import", imported.rules, imported.sheet.pairs(), lost=imported.lost, report=report)


async def _read_pasted() -> Document:
    from armor_roll.imports.files import open_text

    return open_text(by_id("pasted").value)


def _has_files(event: Any) -> bool:
    return bool(event.dataTransfer.types.includes("Files"))


async def _load_importers() -> None:
    """The built site keeps them in an archive of their own, off the path to the first odds."""
    site = by_id("site")
    if not site or "armor_roll.imports" in sys.modules:
        return
    try:
        response = await window.fetch(json.loads(site.textContent)["importers"])
        data = (await response.arrayBuffer()).to_bytes() if response.ok else None
    except JsException:
        data = None
    if not data:
        raise InputError("The importers did not load. Check the connection, and reload the page.")
    archive = Path("importers.zip").resolve()
    archive.write_bytes(data)
    armor_roll.__path__.append(f"{archive}/armor_roll")


def _download(what: str, text: str) -> None:
    address = window.URL.createObjectURL(window.Blob.new(to_js([text]), type="application/json"))
    link: Element = el("a", href=address, download=f"armor-roll-{what}-{time.strftime('%Y-%m-%d')}.json")
    link.click()
    window.setTimeout(window.URL.revokeObjectURL, 60_000, address)
