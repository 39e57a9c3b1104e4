"""What a rule set provides. The page and the command know rule sets only through this."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from armor_roll.dice.chain import Chain, Result
from armor_roll.dice.exact import Odds
from armor_roll.dice.rolled import Roll, Wiring
from armor_roll.errors import Pairs
from armor_roll.jobs import Job
from armor_roll.rules.findings import Advice, Section
from armor_roll.rules.story import Story
from armor_roll.scenario.keyed import Keyed
from armor_roll.scenario.keys import Name, Switch

MOST_PIECES = 60


class Scenario(Keyed):
    """The keys that every rule set has."""

    book = Switch("plain game").table_option()
    attacker = Name("attacker")
    weapon = Name("weapon")
    target = Name("target")


S = TypeVar("S", bound=Scenario)


class RuleSet(NamedTuple, Generic[S]):
    name: str
    title: str
    scenario: type[S]
    harm: Callable[[Chain, S], Result[int]]
    """The whole chain, wired once for rolls and odds alike."""
    one_hit: Callable[[Chain, S], Result[int]]
    tell: Callable[[S, Roll], Story]
    breakdown: Callable[[S, Odds[int] | None], Job[list[Section]]]
    """The odds behind the headline. It is given the harm, or None past the limit on odds."""
    advisers: Mapping[str, Callable[[S], Job[list[Advice]]]]
    presets: Mapping[str, Mapping[str, Pairs]]
    """Ready-made `weapon` and `armor` keys, by name."""
    is_heavy: Callable[[S], bool]
    """Whether the odds take long enough to wait for a pause in typing."""
    is_promised: Callable[[S], bool] = lambda scenario: False
    """Whether the odds are worked out whatever they take."""
    coverage: Callable[[S], dict[str, int]] = lambda scenario: {}
    """The armor at each part of the form's figure of the body, if it has one."""

    def wiring(self, scenario: S) -> Wiring:
        return lambda chain: self.harm(chain, scenario)
