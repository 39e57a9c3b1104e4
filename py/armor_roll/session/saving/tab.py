"""What belongs to one tab and outlasts a reload: its forms, dice, drafts and steps. Each field is a record, by name."""

from typing import TYPE_CHECKING, TypeVar

from armor_roll import codec
from armor_roll.errors import InputError
from armor_roll.replays import replayed
from armor_roll.rules import NAMES
from armor_roll.session.state import VIEWS, State
from armor_roll.storage import Storage

if TYPE_CHECKING:
    from armor_roll.session.desk import Desk

Part = TypeVar("Part", State, "Desk")

_FOLDER, _ADDRESS = "tab/", "tab/address"


def _kept_fields(part: "State | Desk") -> tuple[str, ...]:
    return part._fields[: part._fields.index("options" if isinstance(part, State) else "journals")]


class KeptTab:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._texts = storage, storage.items(_FOLDER)
        self._written: dict[str, object] = {}

    def read(self) -> tuple[State, str] | None:
        """The state, and the address that it had. A tab that another build has left starts afresh."""
        state = self.with_kept(State(""))
        if state.rules not in NAMES or state.view not in VIEWS:
            return None
        try:
            if attempt := state.setup.attempt:
                replayed(attempt.link)
        except InputError:
            return None
        return state, self._texts.get(_ADDRESS, "")

    def with_kept(self, blank: Part) -> Part:
        kinds, texts = type(blank).__annotations__, self._texts
        names = (name for name in _kept_fields(blank) if _FOLDER + name in texts)
        try:
            return blank._replace(**{name: codec.loads(kinds[name], texts[_FOLDER + name]) for name in names})
        except InputError:
            return blank

    def write(self, state: State, address: str) -> None:
        fields = {_FOLDER + name: getattr(part, name) for part in (state, state.desk) for name in _kept_fields(part)}
        for key, value in (fields | {_ADDRESS: address}).items():
            if key not in self._written or self._written[key] is not value:
                # A record that has no room goes, so that an older one cannot pass for it.
                _ = self._storage.put(key, value if key == _ADDRESS else codec.dumps(value)) or self._storage.put(
                    key, None
                )
                self._written[key] = value

    def forget(self) -> None:
        for key in self._storage.items(_FOLDER):
            self._storage.put(key, None)
