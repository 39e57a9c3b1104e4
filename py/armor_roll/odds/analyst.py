"""What each game adds to the odds. Its folder here exports `ANALYST`."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from armor_roll.dice.exact import Odds
from armor_roll.jobs import Job
from armor_roll.odds.dropping import Attacks
from armor_roll.odds.findings import Advice, Section
from armor_roll.odds.forecast import Allowance, Forecast
from armor_roll.pairs import Pairs
from armor_roll.rules import FOLDERS
from armor_roll.rules.game import ArmorRule


class Analyst:
    armor_name: str
    """Such as `DR`."""
    kinds: Sequence[str]
    """The kinds of armor that a rule may treat differently."""
    advisers: Mapping[str, Callable[[Any], Job[list[Advice]]]]

    def breakdown(self, forecast: Forecast, harm: Odds[int] | None, allowance: Allowance) -> Job[list[Section]]:
        """The odds behind the headline. `harm` is None past the limit."""
        raise NotImplementedError

    def attacks_to_drop(self, forecast: Forecast, harm: Odds[int] | None, allowance: Allowance) -> Job[Attacks]:
        raise NotImplementedError

    def like(self, rule: ArmorRule, kind: str) -> str:
        """The first of `kinds` that `rule` treats just as it does `kind`."""
        return kind

    def armor_of(self, scenario: Any) -> tuple[int, str]:
        """The figure and the kind of the armor that the attack meets."""
        raise NotImplementedError

    def wearing(self, scenario: Any, figure: int, kind: str) -> Any:
        """The scenario with one piece in place of all its armor, shaped as the one that turns the blow is."""
        raise NotImplementedError

    def most_armor(self, scenario: Any) -> int:
        """The highest figure that a piece can have."""
        raise NotImplementedError

    def sample_party(self) -> tuple[list[Pairs], list[Pairs]]:
        """Sheets made of the presets: some attackers, and some targets."""
        raise NotImplementedError


@cache
def analyst_of(game: str) -> Analyst:
    analyst: Analyst = import_module(f"armor_roll.odds.{FOLDERS[game]}").ANALYST
    return analyst
