"""One tab's life: it starts from the address and from storage, takes actions, and saves what they change."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from armor_roll import saving
from armor_roll.errors import InputError
from armor_roll.pairs import Pairs
from armor_roll.rules import NAMES
from armor_roll.safe_json import read_json
from armor_roll.saving import Storage
from armor_roll.session import forms, tab
from armor_roll.session.opening import address_of, opened
from armor_roll.session.state import FIGHT, HIT, TABLE, State

if TYPE_CHECKING:
    from armor_roll.session.table_keeping import TableKeeping


class Session:
    """`device` is the storage that all tabs share, and `own` is this tab's."""

    def __init__(self, device: Storage, own: Storage, address: str | None, visit: int | None = None) -> None:
        """`address` is what follows the `#`, if there is one. `visit` is the mark on the browser's history entry."""
        self.device, self._own = device, own
        self.table: TableKeeping | None = None
        self.address = ""
        self._options_read: set[str] = set()
        state, was_at = tab.read_tab(own.get(tab.KEY)) or (self._where_it_was(), None)
        state = state._replace(options={}, has_seen_intro=bool(device.get(saving.INTRO)))
        # A link that was too new is read again, as this may be the build that it was waiting for.
        is_waiting = state.trouble and state.trouble.is_newer
        self.is_reload = was_at is not None and (address == was_at or visit == state.visit) and not is_waiting
        if address is not None and not self.is_reload:
            state = opened(state, address)
        elif address is None:
            state = state._replace(trouble=None, dialog=())
        self.state = self._with_options(state)
        self._saved = self.state._replace(view="")

    def _where_it_was(self) -> State:
        rules, _, view = (self.device.get(saving.PLACE) or "").partition(" ")
        return State(rules if rules in NAMES else NAMES[0], view=FIGHT if view in (FIGHT, TABLE) else HIT)

    def _with_options(self, state: State, rules: str = "") -> State:
        """A game's options are read when it is first shown, as reading them takes its keys."""
        rules = rules or state.rules
        if rules in self._options_read:
            return state
        self._options_read.add(rules)
        return state._replace(options={**state.options, rules: self.stored_options(rules) or {}})

    def stored_options(self, rules: str) -> Pairs | None:
        """None if they cannot be read."""
        text = self.device.get(saving.OPTIONS + rules)
        with suppress(ValueError, InputError):
            return saving.read_options(rules, read_json(text)) if text else {}
        return None

    def forget_tab(self) -> None:
        self._own.put(tab.KEY, None)

    def switch_early(self, rules: str) -> None:
        self.state = self._with_options(self.state._replace(rules=rules))

    def typed_early(self, rules: str, name: str, text: str) -> None:
        """What was typed before Python arrived goes into the first drawing, which would otherwise wipe it."""
        shown = self.state.rules
        state = self._with_options(self.state._replace(rules=rules))
        pairs = forms.typed_into(state.game.scenario, state.setup.pairs, name, text)
        self.state = state.with_setup(state.setup._replace(pairs=pairs))._replace(rules=shown)
        if (key := state.game.scenario.keys.get(name)) and key.is_option:
            options = {**state.options, rules: state.table_options | {name: text}}
            self.state = self.state._replace(options=options)

    def open_table(self) -> None:
        from armor_roll.session.table_keeping import TableKeeping

        if not self.table:
            self.table = TableKeeping(self.device)
            unreadable = [saving.OPTIONS + rules for rules in NAMES if self.stored_options(rules) is None]
            self.state = self.table.opened(self.state, {key: self.device.get(key) or "" for key in unreadable})
            self._saved = self._saved._replace(history=self.state.history, library=self.state.library)

    def do(self, name: str, *arguments: Any) -> None:
        """Bad input changes nothing, and is told in a toast."""
        from armor_roll.session.actions import ACTIONS

        self.open_table()
        if name == "take-in":
            # Or another tab's events could pass for the file's, and go with an Undo of the import.
            self.hear(None)
        for rules in NAMES:
            self.state = self._with_options(self.state, rules)
            self._saved = self._saved._replace(options=self.state.options)
        try:
            self.state = ACTIONS[name](self.state, *arguments)
        except InputError as error:
            self.state = self.state.saying(str(error))
        self.save()

    def hear(self, keys: Iterable[str] | None) -> None:
        """Another tab has changed these keys, or with None, may have changed any."""
        if self.table:
            self.state = self.table.heard(self.state, None if keys is None else list(keys))
            options = {rules: self.stored_options(rules) or {} for rules in self._options_read}
            self.state = self.state._replace(options=options)
            self._saved = self._saved._replace(history=self.state.history, library=self.state.library, options=options)

    def save(self) -> None:
        state, saved = self.state, self._saved
        if self.table:
            state = self.state = self.table.saved(saved, state)
        for rules, options in state.options.items():
            if options != saved.options.get(rules, options):
                self.device.put(saving.OPTIONS + rules, json.dumps(saving.options_record(options)))
        if state.has_seen_intro and not saved.has_seen_intro:
            self.device.put(saving.INTRO, "seen")
        if (state.rules, state.view) != (saved.rules, saved.view) and saved.view:
            self.device.put(saving.PLACE, f"{state.rules} {state.view}")
        if state is not saved:
            self.address = address_of(state)
            self._own.put(tab.KEY, tab.write_tab(state, self.address))
        self._saved = state
