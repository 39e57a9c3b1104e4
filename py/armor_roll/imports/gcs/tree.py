"""Finding things in a GCS file. Its keys changed between releases, so each is looked for under all its names."""

import re
from collections.abc import Iterator
from typing import Any

from armor_roll.imports.report import one_line

Node = dict[str, Any]


def enabled(nodes: list[Node] | None) -> Iterator[Node]:
    """Traits, modifiers, skills or spells, with their children."""
    for node in nodes or ():
        if not node.get("disabled"):
            yield node
            yield from enabled(node.get("children"))


def equipped(items: list[Node] | None) -> Iterator[Node]:
    for item in items or ():
        # Early files give a container no quantity; later ones leave out a quantity of 0.
        assumed = 1 if "container" in str(item.get("type")) else 0
        if item.get("equipped") and number(item.get("quantity", assumed)) > 0:
            yield item
            yield from equipped(item.get("children"))


def traits(character: Node) -> Iterator[Node]:
    """Each has the modifiers of its containers under `inherited`."""

    def within(nodes: list[Node] | None, inherited: list[Node]) -> Iterator[Node]:
        for node in nodes or ():
            if not node.get("disabled"):
                yield node | {"inherited": inherited}
                yield from within(node.get("children"), [*inherited, *modifiers(node)])

    return within(character.get("traits") or character.get("advantages"), [])


def modifiers(node: Node) -> Iterator[Node]:
    return enabled(node.get("modifiers"))


def name(node: Node) -> str:
    return one_line(_filled_in(node, node.get("description") or node.get("name")))


def notes(node: Node) -> str:
    return one_line(_filled_in(node, node.get("local_notes") or node.get("notes")), 400)


def _filled_in(node: Node, text: object) -> str:
    """Newer files keep `@Blanks@` in their texts, with the answers beside them."""
    answers = node.get("replacements") or {}
    return re.sub(r"@([^@]+)@", lambda blank: str(answers.get(blank[1], blank[0])), str(text or ""))


def calc(node: Node) -> Node:
    found: Node = node.get("calc") or {}
    return found


def number(value: object) -> float:
    """The number that `value` is or starts with, as in `13U` or `1,250 lb`, or else 0."""
    if isinstance(value, int | float):
        return value if abs(value) < 10**15 else 0
    found = re.match(r"\s*[+-]?[0-9]{1,15}(\.[0-9]{1,15})?", str(value).replace(",", ""))
    return float(found[0]) if found else 0
