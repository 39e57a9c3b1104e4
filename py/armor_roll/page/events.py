"""A few delegated listeners, attached once. No error escapes them as a traceback."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, ParamSpec

from pyscript import window
from pyscript.ffi import create_proxy

from armor_roll.errors import InputError
from armor_roll.page import notices
from armor_roll.page.dom import Element

P = ParamSpec("P")

Handler = Callable[[Any], Awaitable[None] | None]

_actions: dict[str, Handler] = {}
_running: set[asyncio.Future[None]] = set()


class Signal(Generic[P]):
    """How one part of the page tells the others, without knowing them."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def send(self, *args: P.args, **named: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **named)


@contextmanager
def guarded() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        notices.toast(str(error))
    except Exception as error:
        import traceback

        window.console.error("".join(traceback.format_exception(error)))
        notices.post("fault", "Something went wrong in Armor Roll itself. What you typed is still here.")


def spawn(work: Callable[[], Awaitable[None]]) -> asyncio.Future[None]:
    async def guarded_work() -> None:
        with guarded():
            await work()

    task = asyncio.ensure_future(guarded_work())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def _call(handler: Handler, argument: Any) -> None:
    with guarded():
        if (rest := handler(argument)) is not None:
            spawn(lambda: rest)


def listen(target: Element, event_type: str, handler: Handler, capture: bool = False) -> None:
    target.addEventListener(event_type, create_proxy(lambda event: _call(handler, event)), capture)


def on_tap(**handlers: Handler) -> None:
    """Handle taps on the elements whose `data-do` is each name, with `-` for `_`."""
    _actions.update({name.replace("_", "-"): handler for name, handler in handlers.items()})


def tap(element: Element) -> None:
    if tapped := element.closest("[data-do]"):
        _call(_actions[tapped.getAttribute("data-do")], tapped)
