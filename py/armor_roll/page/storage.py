"""The browser's storage as a shelf. What it will not take is kept in memory, so the page works on."""

from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from armor_roll.page.events import spawn

PREFIX = "armor-roll/"
"""GitHub Pages puts all of an owner's projects on one origin, with one storage."""


class BrowserShelf:
    def __init__(self, area: str, on_trouble: Callable[["BrowserShelf"], None] = lambda shelf: None) -> None:
        self.unsaved: dict[str, str | None] = {}
        self._on_trouble = on_trouble
        self._storage = None
        with suppress(JsException):
            self._storage = getattr(window, area) or None

    @property
    def is_blocked(self) -> bool:
        return self._storage is None

    def keys(self, prefix: str) -> list[str]:
        # One string crosses from JavaScript far faster than thousands.
        listing = window.Object.keys(self._storage).join("\0") if self._storage is not None else ""
        wanted = PREFIX + prefix
        keys = {key[len(PREFIX) :] for key in listing.split("\0") if key.startswith(wanted)}
        keys.update(key for key in self.unsaved if key.startswith(prefix))
        return sorted(key for key in keys if self.unsaved.get(key, "") is not None)

    def get(self, key: str) -> str | None:
        if key in self.unsaved or self._storage is None:
            return self.unsaved.get(key)
        text = self._storage.getItem(PREFIX + key)
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> None:
        had_trouble = bool(self.unsaved)
        self.unsaved[key] = text
        if self._save(key):
            # There may be room again for what did not fit.
            all(self._save(waiting) for waiting in list(self.unsaved))
        if had_trouble or self.unsaved:
            self._on_trouble(self)

    def _save(self, key: str) -> bool:
        if self._storage is None:
            return False
        try:
            if (text := self.unsaved[key]) is None:
                self._storage.removeItem(PREFIX + key)
            else:
                self._storage.setItem(PREFIX + key, text)
        except JsException:
            return False
        del self.unsaved[key]
        return True


def ask_to_persist() -> None:
    """Without this, a browser that is short of space may erase the table."""

    async def ask() -> None:
        with suppress(JsException, AttributeError):
            await window.navigator.storage.persist()

    spawn(ask)
