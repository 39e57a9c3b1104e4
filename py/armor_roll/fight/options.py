"""The table options that are remembered between visits."""

from armor_roll.errors import InputError, Pairs
from armor_roll.fight.records import OPTIONS, Shelf, read_options, write_options


def recall(shelf: Shelf, rules: str) -> Pairs | None:
    """None if what is stored cannot be read."""
    text = shelf.get(OPTIONS + rules)
    try:
        return {} if text is None else read_options(text)
    except InputError:
        return None


def remember(shelf: Shelf, rules: str, changes: Pairs) -> None:
    if (options := recall(shelf, rules)) is not None:
        shelf.put(OPTIONS + rules, write_options(options | changes))
