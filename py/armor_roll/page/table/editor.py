"""The dialog in which a combatant is written, edited, or looked over before an import is saved."""

from collections.abc import Mapping
from typing import Any

from armor_roll.errors import InputError, Pairs
from armor_roll.fight.records import Combatant
from armor_roll.fight.table import BY_HAND
from armor_roll.page import notices
from armor_roll.page.dom import Element, by_id, el, from_template, slot
from armor_roll.page.events import listen, on_tap
from armor_roll.page.form import Form
from armor_roll.page.storage import ask_to_persist
from armor_roll.page.table.seat import Seat
from armor_roll.rules.conduct import Wound, conduct
from armor_roll.wording import isolated

_MOST_NOTES = 200


class Editor:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._desk = seat, seat.desk
        self._dialog = by_id("editor")
        self._form: Form[Any]
        self._rules = ""
        self._opened: Combatant | None = None
        self._lost: Mapping[str, int] = {}
        self._as_saved: Pairs = {}
        on_tap(
            new_combatant=lambda tapped: self.open("New combatant", self._desk.rules.name, {}),
            save_target=lambda tapped: self._from_target(),
            save_combatant=lambda tapped: self._save(),
        )
        listen(self._dialog, "close", lambda event: self._closed())
        self._desk.changed.connect(lambda typing: self.receive_guest())

    def open(
        self,
        title: str,
        rules: str,
        pairs: Pairs,
        *,
        opened: Combatant | None = None,
        lost: Mapping[str, int] = {},
        report: Mapping[str, list[str]] = {},
    ) -> None:
        if rules != self._desk.rules.name:
            self._desk.switch(rules)
        self._rules, self._opened, self._lost = rules, opened, lost
        element = from_template(f"{rules}-sheet")
        element.id = "sheet"
        slot(self._dialog, "form").replaceChildren(element)
        slot(self._dialog, "report").replaceChildren(*_report(report))
        self._form = Form(element, conduct(rules).sheet, self._desk.rules.presets, **self._desk.form.blank_rows)
        self._form.fill(pairs)
        self._as_saved = self._form.read()
        notices.clear_toast()
        self._form.edited.connect(lambda name: self._check())
        self._check()
        by_id("editor-title").textContent = title
        if not self._dialog.open:
            self._dialog.showModal()
        self._dialog.querySelector(".sheet").scrollTop = 0

    def receive_guest(self) -> None:
        """A combatant in a link is only shown. Saving it is the user's to do."""
        guest, self._desk.guest = self._desk.guest, None
        if not guest:
            return
        problems = list(guest.problems)
        try:
            conduct(guest.rules.name).sheet.read(guest.pairs)
        except InputError as error:
            problems += error.problems
        report = {"Could not be read": list(map(str, problems))}
        self.open("A shared combatant", guest.rules.name, guest.pairs, report=report)

    def _from_target(self) -> None:
        pairs = self._desk.form.read()
        self.open("New combatant", self._desk.rules.name, pairs | {"combatant": pairs["target"]})

    def _check(self) -> None:
        """Fields that are still blank are not yet mistakes."""
        problems, pairs = self._form.check(mend=True)[1], self._form.read()
        self._form.problems.show([problem for problem in problems if pairs[problem.key]])

    def _closed(self) -> None:
        if self._form.read() != self._as_saved:
            notices.toast("Closed without saving.", self._dialog.showModal)

    def _save(self) -> None:
        sheet, problems = self._form.check(mend=True)
        self._form.problems.show(problems)
        if not sheet:
            self._form.problems.visit_first()
            return
        table, opened = self._seat.table, self._opened
        if opened:
            saved = table.edit(opened, sheet.pairs())
        else:
            saved = table.add(self._rules, sheet.pairs(), {BY_HAND: Wound(dict(self._lost))} if self._lost else {})
        self._as_saved = self._form.read()
        self._dialog.close()
        self._seat.refresh()
        beside = " Another tab had changed the original, so both are kept." * bool(opened and saved.id != opened.id)
        notices.toast(f"Saved {isolated(saved.name)}.{beside}")
        ask_to_persist()


def _report(report: Mapping[str, list[str]]) -> list[Element]:
    parts = []
    for heading, notes in report.items():
        more = [f"And {len(notes) - _MOST_NOTES:,} more."] * (len(notes) > _MOST_NOTES)
        items = [el("li", "", note) for note in notes[:_MOST_NOTES] + more]
        parts += [el("h3", "", heading), el("ul", "", *items)] if items else []
    return [el("div", "card report", *parts)] if parts else []
