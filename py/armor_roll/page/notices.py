"""Telling the user: a toast that passes, a notice that stays, a problem in the input, a word to a screen reader."""

import asyncio
from collections.abc import Callable

from armor_roll.page.dom import Element, button, by_id, el

_TOAST_SECONDS = 4
_UNDO_SECONDS = 15


class _Toast:
    undo: Callable[[], None] | None = None
    timer: asyncio.TimerHandle | None = None


def toast(text: str, undo: Callable[[], None] | None = None) -> None:
    clear_toast()
    by_id("toast").append(el("div", "", el("span", "", text), *([button("undo", "Undo")] if undo else [])))
    _Toast.undo = undo
    _Toast.timer = asyncio.get_event_loop().call_later(_UNDO_SECONDS if undo else _TOAST_SECONDS, clear_toast)


def clear_toast() -> None:
    if _Toast.timer:
        _Toast.timer.cancel()
    _Toast.undo = _Toast.timer = None
    by_id("toast").replaceChildren()


def withdraw_undo(undo: Callable[[], None]) -> None:
    if _Toast.undo == undo:
        clear_toast()


def undo() -> None:
    last = _Toast.undo
    clear_toast()
    if last:
        last()


def post(topic: str, text: str, *buttons: Element, trouble: bool = True) -> None:
    """A notice at the top of the page, in place of any earlier one on the same topic."""
    withdraw(topic)
    parts = (el("p", "", text), *buttons, button("dismiss", "Close"))
    by_id("notices").append(el("div", "notice" + " trouble" * trouble, *parts, id=f"notice-{topic}"))


def withdraw(topic: str) -> None:
    if notice := by_id(f"notice-{topic}"):
        notice.remove()


def problem(text: str, *more: Element) -> Element:
    return el("div", "problem", text, *more, role="alert")


def announce(text: str) -> None:
    # A new node is read out even when its words are the same as the last one's.
    by_id("announcer").replaceChildren(el("span", "", text))
