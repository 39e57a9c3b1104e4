"""The browser's two storages."""

import json
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from armor_roll.page.browser import page

PREFIX = "armor-roll/"
"""GitHub Pages puts all of an owner's projects on one origin, with one storage."""


class BrowserStorage:
    def __init__(self, area: str) -> None:
        self._storage = None
        with suppress(JsException):
            self._storage = getattr(window, area) or None

    @property
    def is_blocked(self) -> bool:
        return self._storage is None

    def items(self, *starts: str) -> dict[str, str]:
        # One string crosses from JavaScript far faster than thousands.
        items: dict[str, str] = (
            {} if self._storage is None else json.loads(page.itemsOf(self._storage, PREFIX, *starts))
        )
        return items

    def get(self, key: str) -> str | None:
        text = None if self._storage is None else self._storage.getItem(PREFIX + key)
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> bool:
        if self._storage is None:
            return False
        try:
            if text is None:
                self._storage.removeItem(PREFIX + key)
            else:
                self._storage.setItem(PREFIX + key, text)
        except JsException:
            return False
        return True
