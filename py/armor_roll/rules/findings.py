"""Odds and advice as plain tables, ready for the page or the command."""

from fractions import Fraction
from typing import NamedTuple

from armor_roll import wording
from armor_roll.errors import Pairs

MOST_ATTACKS = 20


class Section(NamedTuple):
    """Named chances, or figures already in words."""

    title: str
    rows: dict[str, Fraction | str]
    note: str = ""


class Cell(NamedTuple):
    """`rank` orders a column, lowest first. A tap on a cell with `loads` makes those the scenario's keys."""

    text: str
    detail: str = ""
    rank: Fraction | None = None
    loads: Pairs | None = None
    in_use: bool = False


class Advice(NamedTuple):
    """A table whose rows start with their name. With no rows, `note` says what it needs."""

    title: str
    note: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Cell, ...], ...] = ()


def shown(finding: Fraction | str) -> str:
    return finding if isinstance(finding, str) else wording.percent(finding)


def attacks_in_words(attacks: int | None) -> str:
    if attacks is None:
        return f"more than {MOST_ATTACKS}"
    return str(attacks) if attacks else "already down"
