"""One tab's life: it starts from the address and from storage, takes actions, and saves what they change."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from armor_roll import codec, storage
from armor_roll.errors import InputError
from armor_roll.pairs import Pairs
from armor_roll.replays import replayed
from armor_roll.rules import NAMES
from armor_roll.scenario.forms import typed_into
from armor_roll.session.registry import performed
from armor_roll.session.setup.opening import address_of, opened
from armor_roll.session.state import FIGHT, HIT, TABLE, VIEWS, State
from armor_roll.storage import OptionsRecord, Storage

if TYPE_CHECKING:
    from armor_roll.session.saving.keeping import TableKeeping

_KEPT = ("rules", "setups", "view", "dialog", "visit", "trouble", "undo", "redo", "review", "viewing", "address")
_KEPT_AT_DESK = ("plans", "correction", "pads", "drafts", "review_side")


class Session:
    """`device` is the storage that all tabs share, and `own` is this tab's."""

    def __init__(self, device: Storage, own: Storage, address: str | None, visit: int | None = None) -> None:
        """`address` is what follows the `#`, if there is one. `visit` is the mark on the browser's history entry."""
        self.device, self.tab = device, storage.KeptFields(own, "tab/")
        self.keeping: TableKeeping | None = None
        kept = self._kept_state()
        state = (kept or self._where_it_was())._replace(has_seen_intro=bool(device.get(storage.INTRO)))
        # A link that was too new is read again, as this may be the build that it was waiting for.
        is_waiting = state.trouble and state.trouble.is_newer
        is_reload = kept and (address == kept.address or visit == state.visit) and not is_waiting
        if address is not None and not is_reload:
            state = opened(state, address)
        elif address is None:
            state = state._replace(trouble=None, dialog=None)
        self.state = self._with_options(state)
        self._saved, self.has_opened_a_roll = self.state._replace(view=""), state.is_tumbling

    def _kept_state(self) -> State | None:
        """A tab that another build has left starts afresh."""
        state = self.tab.read(State(""), _KEPT)
        with suppress(InputError):
            if state.rules in NAMES and state.view in VIEWS:
                return state if not state.setup.attempt or replayed(state.setup.attempt.link) else None
        return None

    def _where_it_was(self) -> State:
        rules, _, view = (self.device.get(storage.PLACE) or "").partition(" ")
        return State(rules if rules in NAMES else NAMES[0], view=FIGHT if view in (FIGHT, TABLE) else HIT)

    def _with_options(self, state: State) -> State:
        """A game's options are read when it is first shown, as reading them takes its keys."""
        return state if state.rules in state.options else state.with_options(self._options(state.rules) or {})

    def _options(self, rules: str) -> Pairs | None:
        """None if they cannot be read."""
        text = self.device.get(storage.OPTIONS + rules)
        with suppress(InputError):
            return storage.checked_options(rules, codec.loads(OptionsRecord, text)) if text else {}
        return None

    def switch_early(self, rules: str) -> None:
        self.state = self._with_options(self.state._replace(rules=rules))

    def typed_early(self, rules: str, name: str, text: str) -> None:
        """What was typed before Python arrived goes into the first drawing, which would otherwise wipe it."""
        state = self._with_options(self.state._replace(rules=rules))
        pairs = typed_into(state.game.scenario, state.setup.pairs, name, text)
        if (key := state.game.scenario.keys.get(name)) and key.is_option:
            state = state.with_options(state.table_options | {name: text})
        self.state = state.with_setup(state.setup._replace(pairs=pairs))._replace(rules=self.state.rules)

    def open_table(self) -> "TableKeeping":
        if not self.keeping:
            from armor_roll.session.desk import Desk
            from armor_roll.session.saving.keeping import TableKeeping

            stored = {rules: self._options(rules) for rules in NAMES}
            options = {rules: each or {} for rules, each in stored.items()}
            self.keeping = TableKeeping(self.device, [storage.OPTIONS + each for each in NAMES if stored[each] is None])
            state = self.state.with_desk(Desk())._replace(options={**options, **self.state.options})
            state = self.keeping.opened(state)
            desk = self.tab.read(state.desk, _KEPT_AT_DESK)  # after the table, which loads its games' conditions
            self.state, self._saved = state.with_desk(desk), self._saved._replace(options=options)
        return self.keeping

    def do(self, name: str, *arguments: codec.Json) -> None:
        self.change(lambda state: performed(state, name, arguments))

    def change(self, how: Callable[[State], State]) -> None:
        """It meets the table as other tabs have left it. Bad input changes nothing, and is told."""
        state = self.open_table().caught_up(self.state)
        try:
            self.state = how(state)
        except InputError as error:
            self.state = state._replace(status=str(error)) if state.dialog else state.saying(str(error))
        self._save()

    def hear(self) -> None:
        """Another tab may have changed what is stored."""
        if self.keeping and not self.device.is_blocked:
            options = {rules: self._options(rules) or {} for rules in NAMES}
            self.state = self.keeping.heard(self.state._replace(options=options))
            self._saved = self._saved._replace(options=options)

    def _save(self) -> None:
        state = self.open_table().saved(self.state)
        state = self.state = state._replace(address=address_of(state))
        saved, self._saved = self._saved, state
        for rules, options in state.options.items():
            record = OptionsRecord(storage.OPTIONS_FORMAT, options)
            if options != saved.options[rules] and not self.device.put(storage.OPTIONS + rules, codec.dumps(record)):
                self.state = state.saying("That option could not be saved, and lasts only until the page closes.")
        if state.has_seen_intro and not saved.has_seen_intro:
            self.device.put(storage.INTRO, "seen")
        if (state.rules, state.view) != (saved.rules, saved.view) and saved.view:
            self.device.put(storage.PLACE, f"{state.rules} {state.view}")
        self.tab.write(state, _KEPT)
        self.tab.write(state.desk, _KEPT_AT_DESK)
