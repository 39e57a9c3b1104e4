"""This tab's view of the table, which other tabs may change too."""

from pyscript import document, window

from armor_roll.fight.records import Combatant, Shelf
from armor_roll.fight.table import Table, Undo
from armor_roll.page import notices
from armor_roll.page.desk import Desk
from armor_roll.page.dom import by_id
from armor_roll.page.events import Signal, listen, on_tap
from armor_roll.page.work import FRAME, Latest


class Seat:
    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        self.desk = desk
        self.table = Table(shelf)
        self.everyone: list[Combatant] = []
        """As last read, for drawing. Changes go through `table`, which reads afresh."""
        self.is_open = False
        self.last_change: tuple[str, Undo] | None = None
        self.changed: Signal[[]] = Signal()
        self._rules = desk.rules
        self._rereading = Latest()
        listen(window, "storage", lambda event: self._rereading.start(self._reread, FRAME))
        # A tab that the browser has frozen misses storage events.
        listen(document, "visibilitychange", lambda event: None if document.hidden else self.refresh())
        listen(window, "hashchange", lambda event: self.show(False), capture=True)
        on_tap(table=lambda tapped: self.show(not self.is_open), undo_change=lambda tapped: self._undo())
        desk.changed.connect(self._follow_rules)

    @property
    def roster(self) -> list[Combatant]:
        """Those who fight under the rule set on show."""
        rules = self.desk.rules.name
        return [each for each in self.everyone if each.rules == rules]

    def named(self, name: str) -> Combatant | None:
        return next((each for each in self.roster if each.name == name), None)

    def refresh(self) -> None:
        self.everyone = self.table.combatants()
        self.changed.send()

    def did(self, what: str, undo: Undo) -> None:
        """Show a change that has been made, and offer to take it back until the next such change."""
        self.last_change = what, undo
        self.refresh()
        notices.toast(what, self._undo)

    def _undo(self) -> None:
        change, self.last_change = self.last_change, None
        notices.clear_toast()
        if change:
            change[1]()
        self.refresh()

    def show(self, is_open: bool) -> None:
        if is_open == self.is_open:
            return
        self.is_open = is_open
        notices.clear_toast()
        by_id("table-view").hidden, by_id("hit-view").hidden = not is_open, is_open
        by_id("table-toggle").setAttribute("aria-pressed", str(is_open).lower())
        document.body.classList.toggle("table-open", is_open)
        window.scrollTo(0, 0)
        self.refresh()

    async def _reread(self) -> None:
        self.refresh()

    def _follow_rules(self, typing: bool) -> None:
        if self._rules is not self.desk.rules:
            self._rules = self.desk.rules
            self.changed.send()
