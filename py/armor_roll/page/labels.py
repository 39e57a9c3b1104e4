"""The parts of a form that follow its fields: what a fold has in use, a row's name, the preset chosen."""

from collections.abc import Iterator
from contextlib import suppress

from armor_roll.errors import InputError, Pairs
from armor_roll.page.dom import Element, slot
from armor_roll.scenario.keyed import Keyed
from armor_roll.wording import capital


class Label:
    """Something that follows a few fields, and is redrawn only when they change."""

    def __init__(self, element: Element, names: list[str]) -> None:
        self.element, self.names = element, names
        self._texts: list[str] | None = None

    def show(self, kind: type[Keyed], pairs: Pairs) -> None:
        if (texts := [pairs[name] for name in self.names]) != self._texts:
            self._texts = texts
            self.draw(kind, texts)

    def draw(self, kind: type[Keyed], texts: list[str]) -> None:
        raise NotImplementedError


class _FoldLabel(Label):
    def draw(self, kind: type[Keyed], texts: list[str]) -> None:
        uses = []
        for name, text in zip(self.names, texts, strict=True):
            with suppress(InputError):
                if text and (key := kind.key_named(name)) and (value := key.read(text)) != key.default:
                    uses.append(key.describe(value) if len(texts) > 1 else key.show(value))
        self.element.textContent = " · ".join(uses)


class _PresetLabel(Label):
    def draw(self, kind: type[Keyed], texts: list[str]) -> None:
        self.element.value = texts[0]
        self.element.selectedIndex = max(self.element.selectedIndex, 0)


class _RowLabel(Label):
    def draw(self, kind: type[Keyed], texts: list[str]) -> None:
        letter, number = self.names[0][0], self.names[0][1:].partition(".")[0]
        title = texts[0] or f"{capital(kind.lists[letter].label)} {number}"
        slot(self.element, "title").textContent = title
        self.element.setAttribute("aria-label", title)


def find_labels(form: Element) -> Iterator[Label]:
    for uses in form.querySelectorAll('[data-slot="uses"]'):
        fields = uses.closest("details").querySelectorAll("[name]")
        yield _FoldLabel(uses, list(dict.fromkeys(field.name for field in fields)))
    for select in form.querySelectorAll("[data-preset]"):
        yield _PresetLabel(select, [row_prefix(select) + select.dataset.names])
    for row in form.querySelectorAll(".row"):
        yield _RowLabel(row, [row_prefix(row) + "name"])


def row_prefix(element: Element) -> str:
    """Such as `a2.`, or empty outside any row."""
    row = element.closest(".row")
    return f"{row.querySelector('[name]').name.partition('.')[0]}." if row else ""
