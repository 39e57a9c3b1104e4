"""Where a game's keys stand on its forms. Each game has a `layout_` module that exports `LAYOUT`.

A list of fields is their keys' names, each with an optional `:look` for its width.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from armor_roll.page.views.kit.html import Html
from armor_roll.pairs import Pairs
from armor_roll.rules import FOLDERS

PRESET = "@preset"
"""Stands for the list of presets among a form's fields."""


class Fold(NamedTuple):
    title: str
    fields: str
    name: str = ""
    """For a fold whose content is worked out only while it is open."""


class Card(NamedTuple):
    """A card with `rows` is one of a form's lists, and its fields are each row's."""

    title: str
    symbol: str
    fields: str = ""
    folds: tuple[Fold, ...] = ()
    rows: str = ""


class Example(NamedTuple):
    title: str
    pairs: Pairs


class Layout(NamedTuple):
    setup: tuple[Card, ...]
    sheet: tuple[Card, ...]
    examples: tuple[Example, ...]
    notes: Callable[[Any], Mapping[str, str]] = lambda record: {}
    """Help that depends on a record's values, by key."""
    special: Mapping[str, Callable[[Any, str, bool], Html]] = {}
    """Fields with a look of their own, from the record, the key's text, and whether their fold is open."""


@cache
def layout_of(rules: str) -> Layout:
    layout: Layout = import_module(f"armor_roll.page.views.kit.layout_{FOLDERS[rules]}").LAYOUT
    return layout
