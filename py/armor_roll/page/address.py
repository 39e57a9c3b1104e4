"""The address bar, which always holds the scenario."""

import asyncio
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

_RETRY_SECONDS = 1


class Address:
    def __init__(self) -> None:
        self._retry: asyncio.TimerHandle | None = None

    @property
    def text(self) -> str:
        return str(window.location.hash).removeprefix("#")

    def hold(self, text: str) -> None:
        """Replaces the history entry, so Back never steps through edits."""
        self.settle()
        if self.text != text:
            with suppress(JsException):
                window.history.replaceState(None, "", f"#{text}")
        if self.text != text:
            # Browsers ration replaceState: past the ration, Safari throws and Chrome ignores it.
            self._retry = asyncio.get_event_loop().call_later(_RETRY_SECONDS, self.hold, text)

    def settle(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = None


def whole_link(text: str) -> str:
    return f"{window.location.origin}{window.location.pathname}#{text}"
