"""Odds side by side: the house rule, the plain game, and a pinned set-up."""

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from armor_roll.dice.exact import Odds
from armor_roll.dice.sums import stride
from armor_roll.rules.findings import Section, shown
from armor_roll.rules.ruleset import Scenario


class Variant(NamedTuple):
    key: str
    name: str
    scenario: Scenario


def variants(scenario: Scenario, pinned: Scenario | None) -> list[Variant]:
    """The scenario as it is, then under the other rules, then the pinned one."""
    house = Variant("house", "House rule", scenario.replace(book=False))
    plain = Variant("plain", "Plain game", scenario.replace(book=True))
    both = [plain, house] if scenario.book else [house, plain]
    return [*both, Variant("pinned", "Pinned", pinned)] if pinned else both


def side_by_side(breakdowns: list[list[Section]]) -> list[tuple[Section, dict[str, list[str]]]]:
    """Each section, with a figure from every breakdown in each of its rows."""
    tables = []
    for sections in zip(*breakdowns, strict=True):
        longest_first = sorted(sections, key=lambda section: -len(section.rows))
        names = dict.fromkeys(name for section in longest_first for name in section.rows)
        rows = {name: [shown(section.rows.get(name, "–")) for section in sections] for name in names}
        tables.append((sections[0], rows))
    return tables


class Spread:
    """Several odds of harm over the same few bins. No harm at all is always a bin of its own."""

    def __init__(self, odds: list[Odds[int]], most_bins: int) -> None:
        harmful = {harm: 1 for each in odds for harm in each.ways if harm} or {1: 1}
        low, high = min(harmful), max(harmful)
        if high < most_bins:
            low, step = 1, 1
        else:
            step = stride(harmful)
        width = step * ((high - low) // step // (most_bins - 1) + 1)
        self.bins = [range(1)]
        self.bins += [range(start, start + width - step + 1) for start in range(low, high + 1, width)]
        self._starts = [bin.start for bin in self.bins]
        self.exactly: list[list[Fraction]] = []
        self.at_least: list[list[Fraction]] = []
        for each in odds:
            ways = [0] * len(self.bins)
            for harm, count in each.ways.items():
                ways[self.bin_of(harm)] += count
            self.exactly.append([Fraction(count, each.total) for count in ways])
            self.at_least.append([Fraction(count, each.total) for count in accumulate(reversed(ways))][::-1])

    def bin_of(self, harm: int) -> int:
        return bisect_right(self._starts, harm) - 1


def bin_name(bin: range) -> str:
    return f"{bin[0]:,}" if len(bin) == 1 else f"{bin[0]:,}–{bin[-1]:,}"
