"""Long lists, drawn only as far as they have been read."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from armor_roll.page.views.kit.html import Html, button, buttons
from armor_roll.session.state import Viewing

T = TypeVar("T")

_AT_FIRST = 25


def page_of(viewing: Viewing, name: str, items: Iterable[T]) -> tuple[list[T], Html | None]:
    """The items to draw, and a button for twice as many if there are more."""
    most = _AT_FIRST << viewing.pages.get(name, 0)
    found = list(islice(items, most + 1))
    return found[:most], buttons(button("", "Show more", "show-more", name)) if found[most:] else None
