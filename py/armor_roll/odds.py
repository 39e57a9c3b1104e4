"""Exact odds of a scenario's harm, and the limit on the work that they may take."""

from fractions import Fraction
from typing import Any, NamedTuple

from armor_roll.dice.exact import Exact, Odds, Sum, odds_of
from armor_roll.dice.sums import add, capped
from armor_roll.jobs import Job, part
from armor_roll.rules.findings import MOST_ATTACKS
from armor_roll.rules.ruleset import RuleSet, Scenario

MOST_WORK = 12_000_000
_ROUGH = 2**64


class Forecast(NamedTuple):
    """The headline figures, which are quick for any scenario, and the sum that the full odds come from."""

    rules: RuleSet[Any]
    scenario: Scenario
    hits: Sum
    chance_to_hurt: Fraction
    mean: Fraction

    @property
    def limit(self) -> str:
        """Why the full odds are out of reach, if they are."""
        work = self.hits.work()
        if work <= MOST_WORK or self.rules.is_promised(self.scenario):
            return ""
        return (
            f"The exact odds of all these shots together would run to about {work // 10**6:,} million digits, "
            f"and the limit is {MOST_WORK // 10**6} million. Fewer shots, fewer dice or a smaller multiplier "
            "would fit."
        )

    def one_hit(self) -> Odds[int]:
        return odds_of(self.rules.one_hit(Exact(), self.scenario))


def forecast(rules: RuleSet[Any], scenario: Scenario) -> Forecast:
    hits = Sum.of(rules.harm(Exact(), scenario))
    return Forecast(rules, scenario, hits, hits.chance_of_any(), hits.mean())


def chance_to_reach(hits: Sum, harm: int) -> Job[Fraction | None]:
    """The chance of at least `harm`, or None past the limit."""
    if harm <= 0:
        return Fraction(1)
    if hits.work(harm) > MOST_WORK:
        return None
    return (yield from hits.add_up(harm)).chance(lambda total: total >= harm)


def attacks_to_reach(attack: Odds[int], harm: int) -> Job[int | None]:
    """How many attacks add up to `harm` with even odds or better, or None for more than twenty."""
    if harm <= 0:
        return 0
    # Exact sums grow with every attack. Coarse ones, rounded both ways, nearly always settle the question.
    grains = dict.fromkeys(harm // points + 1 for points in (300, 3000, 30_000))
    for grain in grains if attack.total > _ROUGH or harm > 300 else ():
        needed = -(-harm // grain)
        fewest, _ = yield from _rough_bounds(_in_grains(attack, grain, grain - 1), needed)
        _, most = yield from _rough_bounds(_in_grains(attack, grain, 0), needed)
        if fewest == most:
            return most
    short_of = {0: 1}
    ways = capped(attack.ways, harm)
    for attacks in range(1, MOST_ATTACKS + 1):
        short_of = yield from _still_short(short_of, ways, harm, attacks)
        if 2 * sum(short_of.values()) <= attack.total**attacks:
            return attacks
    return None


def _in_grains(attack: Odds[int], grain: int, rounding: int) -> Odds[int]:
    return attack.map(lambda harm: (harm + rounding) // grain)


def _rough_bounds(attack: Odds[int], harm: int) -> Job[tuple[int | None, int | None]]:
    """The fewest and the most attacks that it can take, from counts rounded down to 64 bits."""
    rounded = ((value, count * _ROUGH // attack.total) for value, count in attack.ways.items() if value < harm)
    ways = {value: count for value, count in rounded if count}
    short_of = {0: _ROUGH}
    fewest, lost = None, 0
    for attacks in range(1, MOST_ATTACKS + 1):
        sums = yield from _still_short(short_of, ways, harm, attacks)
        short_of = {value: count // _ROUGH for value, count in sums.items() if count >= _ROUGH}
        lost += len(attack.ways) + len(sums)  # each rounding loses less than one way
        standing = sum(short_of.values())
        if 2 * standing <= _ROUGH:
            fewest = fewest or attacks
        if 2 * (standing + lost) <= _ROUGH:
            return fewest, attacks
    return fewest, None


def _still_short(short_of: dict[int, int], ways: dict[int, int], harm: int, attacks: int) -> Job[dict[int, int]]:
    yield (attacks - 1) / MOST_ATTACKS
    sums = yield from part(add(short_of, ways), (attacks - 1) / MOST_ATTACKS, attacks / MOST_ATTACKS)
    return {value: count for value, count in sums.items() if value < harm}
