"""The scenario being worked on: which rule set, its form, the pinned set-up, and the address that holds them."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from pyscript import window

from armor_roll.dice.rolled import Roll, replay
from armor_roll.dice.sources import Written
from armor_roll.errors import InputError, Pairs, Problem, prefixed
from armor_roll.fight import options
from armor_roll.fight.records import Shelf
from armor_roll.links import PIN, Draft, Link, read_draft, write_link
from armor_roll.page.address import Address
from armor_roll.page.dom import by_id, el
from armor_roll.page.events import Signal
from armor_roll.page.form import Form
from armor_roll.page.storage import BrowserShelf
from armor_roll.rules import rule_set
from armor_roll.rules.ruleset import RuleSet, Scenario

_MOST_PROBLEMS = 12


class Desk:
    def __init__(self, shelf: Shelf, rules: str) -> None:
        self.rules: RuleSet[Any] = rule_set(rules)
        self.scenario: Scenario | None = None
        """None while the form has a problem."""
        self.guest: Draft | None = None
        """A combatant that came as a link, until the table takes it."""
        self.changed: Signal[[bool]] = Signal()
        """Says whether more typing may follow."""
        self.moved_on: Signal[[bool]] = Signal()
        """The last roll no longer fits. Says whether its dice may be kept."""
        self.opened: Signal[[Link, Roll]] = Signal()
        self._shelf = shelf
        self._drafts = BrowserShelf("sessionStorage")
        self._address = Address()
        self._forms: dict[str, Form[Any]] = {}
        self._pins: dict[str, Scenario | None] = {}
        self._rolled: Link | None = None
        self._is_damaged = False

    @property
    def form(self) -> Form[Any]:
        name = self.rules.name
        if name not in self._forms:
            form = self._forms[name] = Form(by_id(name), self.rules.scenario, self.rules.presets)
            form.edited.connect(self._edited)
            early = typed_early()
            typed = {field: text for field, text in form.read().items() if f"{name} {field}" in early}
            form.element.reset()
            draft = dict(parse_qsl(self._drafts.get(name) or ""))
            start = draft or form.read() | (options.recall(self._shelf, name) or {})
            form.fill(start | typed)
        return self._forms[name]

    @property
    def pinned(self) -> Scenario | None:
        return self._pins.get(self.rules.name)

    @property
    def link(self) -> Link | None:
        """The set-up, without dice or pin."""
        return Link(self.rules, self.scenario) if self.scenario else None

    def start(self) -> None:
        """Open the address. What was typed while Python loaded counts as edits made since."""
        chosen, early = self.rules.name, typed_early()
        typed = {name: text for name, text in self.form.read().items() if f"{chosen} {name}" in early}
        self.follow_address()
        if "rules" in early and chosen != self.rules.name:
            self.switch(chosen)
        if typed and chosen == self.rules.name:
            self.form.change(typed)
            for name in typed:
                self._edited(name)

    def follow_address(self) -> None:
        self._address.settle()
        if self._address.text:
            self.open(self._address.text)
        else:
            self._read_form()

    def open(self, text: str) -> None:
        """Load as much of a link as can be read, and replay it if it is whole."""
        try:
            draft = read_draft(text, fallback=self.rules.name)
        except InputError as error:
            self._report("This link cannot be opened.", error.problems)
            self._read_form()
            return
        self._turn_to(draft.rules.name)
        if "combatant" in draft.pairs:
            self.guest = draft
            self._read_form()
            return
        self.form.fill(draft.pairs)
        link = roll = None
        problems: list[Problem] = []
        try:
            link = draft.check()
            roll = _recorded_roll(link)
        except InputError as error:
            problems = error.problems
        self._pins[self.rules.name] = link.pinned if link else _pin_of(draft)
        self.scenario, at_fields = self.form.check()
        self.form.problems.show(at_fields, with_keys=True)
        elsewhere = [each for each in problems if all(each.key != shown.key for shown in at_fields)]
        self._report("Part of this link cannot be read, so nothing is rolled. The rest is below.", elsewhere)
        self._is_damaged = bool(problems)
        if not link:
            self.scenario = None
        if not elsewhere:
            self.form.problems.visit_first(focus=False)
        self.changed.send(False)
        if link and roll:
            self.opened.send(link._replace(pinned=None), roll)
        self._write_address()

    def switch(self, name: str) -> None:
        self._turn_to(name)
        self._read_form()

    def _turn_to(self, name: str) -> None:
        if name != self.rules.name and self.rules.name in self._forms:
            # The address holds one rule set's inputs. The other's must outlast a reload too.
            self._drafts.put(self.rules.name, urlencode(self.form.read()))
            self.form.problems.show([])
        self.rules = rule_set(name)
        window.armorRoll.showRules(name)
        self._move_on(keepable=False)

    def load(self, pairs: Pairs, keepable: bool = True) -> None:
        """Edit the form on the user's behalf."""
        self.form.fill(pairs)
        self._move_on(keepable)
        self._read_form()

    def update(self, changes: Pairs) -> None:
        """Bring the form up to date with the table. The last roll stands."""
        self.form.change(changes)
        self._read_form()

    def pin(self, scenario: Scenario | None) -> None:
        self._pins[self.rules.name] = scenario
        self._read_form()

    def ready_to_roll(self) -> Link | None:
        """A tap on Roll accepts what a damaged link left in the form, or leads to the field at fault."""
        if self._is_damaged:
            self._report("", [])
            self._read_form()
        if not self.scenario:
            self.form.problems.visit_first()
        return self.link

    def hold_roll(self, link: Link | None) -> None:
        self._rolled = link
        self._write_address()

    def _edited(self, name: str) -> None:
        if (key := self.rules.scenario.keys.get(name)) and key.is_option:
            options.remember(self._shelf, self.rules.name, {name: self.form.read()[name]})
        self._move_on(keepable=True)
        self._read_form(typing=True)

    def _move_on(self, keepable: bool) -> None:
        self._rolled = None
        if self._is_damaged:
            self._report("", [])
        self.moved_on.send(keepable)

    def _read_form(self, typing: bool = False) -> None:
        self.scenario, problems = self.form.check(mend=True)
        self.form.problems.show(problems)
        self._write_address()
        self.changed.send(typing)

    def _write_address(self) -> None:
        if self._is_damaged:
            return
        if link := self._rolled or self.link:
            self._address.hold(str(link._replace(pinned=self.pinned)))
        else:
            pinned = prefixed(PIN, self.pinned.pairs()) if self.pinned else {}
            self._address.hold(write_link(self.rules.name, self.form.read() | pinned))

    def _report(self, heading: str, problems: list[Problem]) -> None:
        self._is_damaged = bool(problems)
        by_id("link-problems").replaceChildren()
        if problems:
            items = [el("li", "", str(problem)) for problem in problems[:_MOST_PROBLEMS]]
            if more := len(problems) - len(items):
                items.append(el("li", "", f"And {more:,} more."))
            report = el("div", "", el("b", "", heading), el("ul", "", *items))
            by_id("link-problems").append(el("div", "notice trouble", report, role="alert"))
            window.scrollTo(0, 0)


def typed_early() -> set[str]:
    """The fields changed before Python arrived, each as its form's id and its name."""
    return set(window.armorRoll.typed)


def _recorded_roll(link: Link) -> Roll | None:
    """The roll that a link holds. A chain that needs no dice has one without any."""
    wiring = link.rules.wiring(link.scenario)
    roll = replay(wiring, link.dice) if link.dice else Roll(wiring, Written(""))
    return None if roll.waiting else roll


def _pin_of(draft: Draft) -> Scenario | None:
    try:
        pinned: Scenario = draft.rules.scenario.read(draft.pinned)
    except InputError:
        return None
    return pinned
