"""The chain carried out for every fall of the dice at once, in whole numbers of ways."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cached_property
from math import comb, gcd, lcm
from typing import Any, Concatenate, TypeVar, cast

from armor_roll.dice.chain import Dice, Notes, P, Result, U, V
from armor_roll.dice.sums import Ways, add_hits, dice_ways, digits, stride
from armor_roll.jobs import Job, finish

T = TypeVar("T")


class Odds(Result[T]):
    """Every value that can come up, with its ways out of `total`. None has 0 ways."""

    def __init__(self, ways: dict[T, int], total: int) -> None:
        self.ways = ways
        self.total = total

    @classmethod
    def mix(cls, parts: "Iterable[tuple[int, Odds[T]]]", total: int) -> "Odds[T]":
        """Odds that are each of `parts` in so many ways out of `total`."""
        parts = list(parts)
        common = lcm(*(odds.total for _, odds in parts))
        ways: dict[T, int] = defaultdict(int)
        for weight, odds in parts:
            weight *= common // odds.total
            for value, count in odds.ways.items():
                ways[value] += count * weight
        return Odds(dict(ways), total * common)

    def map(self, change: Callable[[T], U]) -> "Odds[U]":
        ways: dict[U, int] = defaultdict(int)
        for value, count in self.ways.items():
            ways[change(value)] += count
        return Odds(dict(ways), self.total)

    def then(self, onward: Callable[[T], Result[U]]) -> "Odds[U]":
        return Odds.mix(((count, odds_of(onward(value))) for value, count in self.ways.items()), self.total)

    def combine(self, other: Result[U], join: Callable[[Notes, T, U], V]) -> "Odds[V]":
        others = odds_of(other)
        ways: dict[V, int] = defaultdict(int)
        for value, count in self.ways.items():
            for other_value, other_count in others.ways.items():
                ways[join(UNNOTED, value, other_value)] += count * other_count
        return Odds(dict(ways), self.total * others.total)

    def repeat(self: "Odds[tuple[int, U]]", hit: Callable[[U], Result[int]]) -> "Sum":
        times_by_how: dict[U, Ways] = defaultdict(dict)
        for (times, how), count in self.ways.items():
            times_by_how[how][times] = count
        return Sum([(times, odds_of(hit(how)) if max(times) else NOTHING) for how, times in times_by_how.items()])

    def chance(self, test: Callable[[T], object]) -> Fraction:
        return Fraction(sum(count for value, count in self.ways.items() if test(value)), self.total)

    def chances(self) -> dict[T, Fraction]:
        return {value: Fraction(count, self.total) for value, count in self.ways.items()}

    def reduced(self) -> "Odds[T]":
        shared = gcd(*self.ways.values())
        return Odds({value: count // shared for value, count in self.ways.items()}, self.total // shared)


NOTHING = Odds({0: 1}, 1)


class Sum(Odds[int]):
    """The odds of several hits added up. The adding can be long work, so it waits until it is asked for.

    Each of `volleys` pairs the ways of each number of hits with the odds of one such hit.
    """

    def __init__(self, volleys: list[tuple[Ways, Odds[int]]]) -> None:
        self._volleys = [(times, hit.reduced()) for times, hit in volleys]
        self._attacks = sum(sum(times.values()) for times, _ in volleys)
        self._per_attack = lcm(*(hit.total ** max(times) for times, hit in self._volleys))
        self.total = self._attacks * self._per_attack

    @classmethod
    def of(cls, result: Result[int]) -> "Sum":
        return result if isinstance(result, Sum) else cls([({1: 1}, odds_of(result))])

    @cached_property
    def ways(self) -> Ways:  # type: ignore[override]
        return finish(self.add_up()).ways

    def add_up(self, cap: int | None = None) -> Job[Odds[int]]:
        """The full odds, in steps. With `cap`, sums from there up count as `cap`, which is far less work."""
        ways: Ways = defaultdict(int)
        for times, hit in self._volleys:
            weight = self._per_attack // hit.total ** max(times)
            for value, count in (yield from add_hits(times, hit.ways, cap)).items():
                ways[value] += count * weight
        return Odds(dict(ways), self.total)

    def mean(self) -> Fraction:
        return self._over_attacks(
            lambda hits, hit: Fraction(hits * sum(value * count for value, count in hit.ways.items()), hit.total)
        )

    def chance_of_any(self) -> Fraction:
        """The chance that the sum is above 0."""
        return 1 - self._over_attacks(lambda hits, hit: Fraction(hit.ways.get(0, 0), hit.total) ** hits)

    def _over_attacks(self, figure: Callable[[int, Odds[int]], Fraction]) -> Fraction:
        terms = (count * figure(hits, hit) for times, hit in self._volleys for hits, count in times.items())
        return sum(terms, Fraction()) / self._attacks

    def work(self, cap: int | None = None) -> int:
        """A bound on the digits that adding up would write. One hit needs no adding."""
        values = 0
        for times, hit in self._volleys:
            if (hits := max(times)) > 1:
                reach = hit.ways if len(times) == 1 else {0: 1, **hit.ways}
                spread = hits * (max(reach) - min(reach)) // stride(reach) + 1
                values += min(spread, comb(len(reach) + hits - 1, hits), spread if cap is None else cap + 1)
        return values * digits(self.total)


def odds_of(result: Result[T]) -> Odds[T]:
    """A result of an `Exact` chain, as the odds that it is."""
    return cast("Odds[T]", result)


class Exact:
    """Runs a stage once for each sequence of totals that it can ask for, and remembers the answer."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Odds[Any]] = {}

    def certain(self, value: U) -> Odds[U]:
        return Odds({value: 1}, 1)

    def run(self, stage: Callable[Concatenate[Dice, P], U], /, *args: P.args, **named: P.kwargs) -> Odds[U]:
        question = (stage, args, *named.items())
        if question not in self._known:
            self._known[question] = _EveryFall().explore(lambda dice: stage(dice, *args, **named))
        return self._known[question]


class _EveryFall:
    """Dice that count through every sequence of totals, like an odometer whose wheels the stage adds."""

    def __init__(self) -> None:
        self._wheels: list[list[tuple[int, int]]] = []  # for each throw, the totals left to try, last first
        self._throws = self._dice = 0
        self._ways = 1

    def note(self, step: Callable[P, object], /, *figures: P.args, **named: P.kwargs) -> None:
        pass

    def throw(self, count: int, purpose: str) -> int:
        if self._throws == len(self._wheels):
            self._wheels.append(list(dice_ways(count)))
        total, ways = self._wheels[self._throws][-1]
        self._throws += 1
        self._dice += count
        self._ways *= ways
        return total

    def explore(self, stage: Callable[[Dice], T]) -> Odds[T]:
        falls = []
        wheels = self._wheels
        while True:
            self._throws, self._dice, self._ways = 0, 0, 1
            falls.append((stage(self), self._dice, self._ways))
            while wheels and len(wheels[-1]) == 1:
                wheels.pop()
            if not wheels:
                break
            wheels[-1].pop()
        most = max([dice for _, dice, _ in falls])
        ways: dict[T, int] = {}
        for value, dice, count in falls:
            ways[value] = ways.get(value, 0) + count * 6 ** (most - dice)
        return Odds(ways, 6**most)


UNNOTED: Notes = _EveryFall()
