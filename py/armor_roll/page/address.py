"""The address bar and the browser's history. Each view and each dialog has an entry, so that Back goes back."""

from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from armor_roll import codec
from armor_roll.errors import InputError
from armor_roll.page.browser import Timer
from armor_roll.session.state import Dialog

_RETRY_SECONDS = 1


class Entry(NamedTuple):
    visit: int
    view: str
    dialog: Dialog | None = None


def text() -> str | None:
    """What follows the `#`, if there is one."""
    _, mark, scenario = str(window.location.href).partition("#")
    return scenario if mark else None


def entry() -> Entry | None:
    """None if this page has not marked the entry, as when a link has just led to it."""
    mark = window.history.state
    with suppress(InputError):
        return codec.loads(Entry, mark) if isinstance(mark, str) else None
    return None


class Address:
    def __init__(self) -> None:
        self._retry = Timer()
        self._at: Entry | None = entry()
        self._wanted: tuple[Entry, str] | None = None
        self._written = ""
        self._is_pushed = False
        """Whether the entry before this one is this page's own."""
        self._is_leaving = False

    def hold(self, wanted: Entry, scenario: str) -> None:
        """Edits replace the entry, so Back never steps through them."""
        self._wanted, at = (wanted, scenario), self._at
        if self._is_leaving or (wanted == at and scenario == self._written):
            return
        if at and at.dialog and not wanted.dialog and wanted[:2] == at[:2] and self._is_pushed:
            self._is_leaving = True
            window.history.back()
            return
        is_deeper = at and not at.dialog and (wanted.dialog or wanted[:2] != at[:2])
        self._retry.clear()
        with suppress(JsException):
            (window.history.pushState if is_deeper else window.history.replaceState)(
                codec.dumps(wanted), "", f"#{scenario}"
            )
        if entry() == wanted and (text() or "") in (scenario, window.URL.new(f"#{scenario}", "x://x").hash[1:]):
            self._at, self._written, self._is_pushed = wanted, scenario, self._is_pushed or bool(is_deeper)
        else:
            # Browsers ration these calls: past the ration, Safari throws and Chrome ignores them.
            self._retry.set(_RETRY_SECONDS, self.hold, wanted, scenario)

    def arrive(self) -> bool:
        """The browser has moved to another entry. False if that is only this page's own closing of a dialog."""
        was_leaving, self._is_leaving = self._is_leaving, False
        self._retry.clear()
        self._at, self._written = entry(), ""
        self._is_pushed = bool(self._at and self._at.dialog)
        if was_leaving and self._wanted and self._at and self._at.visit == self._wanted[0].visit:
            self.hold(*self._wanted)
            return False
        return True
