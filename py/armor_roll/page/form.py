"""An HTML form as the pairs of a `Keyed` class. Its fields' names are the keys."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl

from pyscript import window

from armor_roll.errors import InputError, Pairs, Problem
from armor_roll.page.dom import Element, el
from armor_roll.page.events import Signal
from armor_roll.page.field_problems import FieldProblems
from armor_roll.page.labels import Label, find_labels
from armor_roll.scenario.keyed import Keyed
from armor_roll.scenario.keys import Choice, Key, Several, Switch

K = TypeVar("K", bound=Keyed)

FORMS: dict[str, "Form[Any]"] = {}
"""The live forms, by their elements' ids."""


class Form(Generic[K]):
    def __init__(
        self,
        element: Element,
        kind: type[K],
        presets: Mapping[str, Mapping[str, Pairs]],
        **blank_rows: Element,
    ) -> None:
        """A list's rows are copies of its first one, or of its entry in `blank_rows` if it starts empty."""
        self.element, self.kind, self.presets = element, kind, presets
        self.edited: Signal[[str]] = Signal()
        self.problems = FieldProblems(element)
        for select in element.querySelectorAll("[data-preset]"):
            select.append(*(el("option", "", name) for name in presets[select.dataset.preset]))
        self.lists = {letter: element.querySelector(f'[data-rows="{letter}"]') for letter in kind.lists}
        self.blank_rows = blank_rows | {
            letter: rows.firstElementChild.cloneNode(True)
            for letter, rows in self.lists.items()
            if rows.firstElementChild
        }
        for rows in self.lists.values():
            # Without the white space between rows, a list with none is :empty.
            rows.replaceChildren(*rows.children)
        self._labels: list[Label] = []
        FORMS[element.id] = self

    def field(self, name: str) -> Element:
        return self.element.querySelector(f'[name="{name}"]')

    def _keys(self) -> Iterator[tuple[str, Key[Any]]]:
        yield from self.kind.keys.items()
        for letter, rows in self.kind.lists.items():
            for number in range(1, self.lists[letter].childElementCount + 1):
                yield from ((f"{letter}{number}.{name}", key) for name, key in rows.row.keys.items())

    def read(self) -> Pairs:
        """Every field as it stands, right or wrong."""
        pairs: Pairs = {}
        # As one string, which crosses from JavaScript far faster than field by field.
        for name, text in parse_qsl(window.URLSearchParams.new(window.FormData.new(self.element)).toString()):
            pairs[name] = f"{pairs[name]},{text}" if name in pairs else text
        unticked: dict[type, str] = {Switch: "0", Several: ","}
        return {name: pairs.get(name) or unticked.get(type(key), "") for name, key in self._keys()}

    def fill(self, pairs: Pairs) -> None:
        """Show `pairs`, and defaults for the keys that they leave out."""
        for letter, rows in self.kind.lists.items():
            kept = list(rows.split(pairs).values())[: rows.most]
            pairs = rows.put(pairs, kept)
            self._resize(letter, len(kept))
        shown = self.read()
        for name, key in self._keys():
            if (text := _as_shown(key, pairs.get(name, ""))) != shown[name]:
                for field in self.element.querySelectorAll(f'[name="{name}"]'):
                    if field.type in ("radio", "checkbox"):
                        field.checked = field.value in text.split(",")
                    else:
                        field.value = text

    def change(self, changes: Pairs) -> None:
        self.fill(self.read() | changes)

    def _resize(self, letter: str, count: int) -> None:
        rows = self.lists[letter]
        if rows.childElementCount != count:
            self.problems.show([])
            self._labels = []
        while rows.childElementCount > count:
            rows.lastElementChild.remove()
        for number in range(rows.childElementCount + 1, count + 1):
            row = self.blank_rows[letter].cloneNode(True)
            row.querySelector("details").open = False
            for field in row.querySelectorAll("[name]"):
                field.name = f"{letter}{number}.{field.name.partition('.')[2]}"
            rows.append(row)

    def check(self, mend: bool = False) -> tuple[K | None, list[Problem]]:
        """The record that the form holds, or its problems. With `mend`, those with one sure fix get it."""
        pairs = self.read()
        try:
            record, problems = self.kind.read(pairs), []
        except InputError as error:
            record, problems = None, error.problems
        sure = [problem.fixes[0] for problem in problems if len(problem.fixes) == 1]
        if mend and sure:
            self.change(sure[0].changes)
            return self.check(mend)
        self._labels = self._labels or list(find_labels(self.element))
        for label in self._labels:
            label.show(self.kind, pairs)
        return record, problems


def _as_shown(key: Key[Any], text: str) -> str:
    """A text field shows what it is given. A control with fixed choices shows its default for anything else."""
    has_choices = isinstance(key, Choice | Switch | Several)
    if text and has_choices:
        with suppress(InputError):
            return key.write(key.read(text))
        text = text if text == "," else ""
    return text or ("" if key.default is None else key.write(key.default))
