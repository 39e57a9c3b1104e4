"""One attack against ever more armor, under each armor rule; and the armor that breaks even."""

from collections.abc import Generator
from fractions import Fraction
from typing import Any, NamedTuple

from armor_roll.jobs import Job
from armor_roll.odds.analyst import analyst_of
from armor_roll.odds.comparison import round_number
from armor_roll.odds.forecast import MOST_WORK, Forecast
from armor_roll.rules.game import ArmorRule, Game, Scenario

_MOST_POINTS = 21
_FEWEST_POINTS = 3
_NEGLIGIBLE = Fraction(1, 50)
_LOOKS = 45
"""About how many odds it takes to find the curve's end and to break even."""


class Point(NamedTuple):
    armor: int
    mean: Fraction
    chance_to_hurt: Fraction
    scenario: Scenario


class Series(NamedTuple):
    rule: ArmorRule
    kind: str
    points: list[Point]


class BreakEven(NamedTuple):
    """`armor` under `rule` lets through about the mean harm that `plain` does in the plain game.

    `plain` is None if no armor there is good enough.
    """

    rule: ArmorRule
    kind: str
    armor: int
    plain: int | None


class Curve:
    """Fills in as `work` goes on, so that a page can draw what there is so far."""

    def __init__(self, game: Game[Any], scenario: Scenario) -> None:
        self.game, self.scenario, self.analyst = game, scenario, analyst_of(game.name)
        self.now = self.analyst.armor_of(scenario)
        self.house = own if (own := game.armor_rule(scenario)) is not game.armor_rules[1] else game.armor_rules[0]
        self.figures: list[int] = []
        self.series: list[Series] = []
        self.break_evens: list[BreakEven] = []
        self.limit = ""
        self._points: dict[tuple[ArmorRule, str, int], Point] = {}

    def work(self) -> Job["Curve"]:
        lines = [(rule, kind) for rule in self.game.armor_rules for kind in self.analyst.kinds]
        lines.sort(key=lambda line: line[1] != self.now[1])
        costliest = self._worn(self.game.armor_rules[0], self.analyst.kinds[0], 1)
        affordable = 2 * MOST_WORK // self.game.effort(costliest) - _LOOKS
        room = min(affordable // len(lines), _MOST_POINTS)
        if room < _FEWEST_POINTS:
            self.limit = "A curve for this attack is past the limit on work. Fewer dice or one location would fit."
            return self
        if room < _MOST_POINTS:
            self.limit = f"To stay within the limit on work, each line has {room} points."
        top = yield from self._end()
        step = round_number(-(-top // (room - 1)))
        figures = {min(each, self.analyst.most_armor(self.scenario)) for each in range(0, top + step, step)}
        self.figures = sorted(figures | {min(self.now[0], max(figures))})
        for done, (rule, kind) in enumerate(lines):
            points = []
            for figure in self.figures:
                points.append(self._point(rule, kind, figure))
                yield (done + len(points) / len(self.figures)) / (len(lines) + 1)
            self.series.append(Series(rule, kind, points))
        for figure in self._figures_to_match():
            kind = self.now[1]
            self.break_evens.append(BreakEven(self.house, kind, figure, (yield from self._match(kind, figure))))
        return self

    def _worn(self, rule: ArmorRule, kind: str, figure: int) -> Scenario:
        worn: Scenario = self.analyst.wearing(self.scenario, figure, kind).under(rule)
        return worn

    def _point(self, rule: ArmorRule, kind: str, figure: int) -> Point:
        if (rule, kind, figure) not in self._points:
            scenario = self._worn(rule, kind, figure)
            alike = self._points.get((rule, self.analyst.like(rule, kind), figure))
            odds = alike or Forecast(self.game, scenario)
            self._points[rule, kind, figure] = Point(figure, odds.mean, odds.chance_to_hurt, scenario)
        return self._points[rule, kind, figure]

    def _end(self) -> Generator[float, None, int]:
        """The armor from which the attack stops mattering under every rule, or more armor stops helping."""
        kind, most = self.analyst.kinds[0], self.analyst.most_armor(self.scenario)
        rules = self.game.armor_rules[:2]
        bare = self._point(rules[1], kind, 0).mean
        least = {rule: self._point(rule, kind, most).mean for rule in rules}
        yield 0

        def is_past(figure: int) -> bool:
            return all(self._point(rule, kind, figure).mean - least[rule] <= bare * _NEGLIGIBLE for rule in rules)

        low, high = 0, min(max(round(bare), 4), most)
        while high < most and not is_past(high):
            low, high = high, min(2 * high, most)
            yield 0
        while high - low > high // 8 + 1:
            middle = (low + high) // 2
            low, high = (low, middle) if is_past(middle) else (middle, high)
            yield 0
        return min(max(high, min(self.now[0], 2 * high), 4), most)

    def _figures_to_match(self) -> list[int]:
        """The armor worn now, and a few more from the part of the curve where it matters."""
        spread = [self.figures[len(self.figures) * eighth // 8] for eighth in (1, 2, 4)]
        return sorted({self.now[0], *spread} - {0}, key=lambda figure: (figure != self.now[0], figure))

    def _match(self, kind: str, figure: int) -> Generator[float, None, int | None]:
        plain, most = self.game.armor_rules[1], self.analyst.most_armor(self.scenario)
        wanted = self._point(self.house, kind, min(figure, most)).mean

        def mean(figure: int) -> Fraction:
            return self._point(plain, kind, figure).mean

        if mean(min(figure, most)) == wanted:
            return figure
        # With blunt trauma, the most armor need not let the least through.
        high = next((each for each in (*self.figures, most) if mean(each) <= wanted), None)
        if high is None:
            return None
        low = max((each for each in self.figures if each < high), default=0)
        while high - low > 1:
            middle = min((low + high) // 2, 2 * low + 1)
            low, high = (low, middle) if mean(middle) <= wanted else (middle, high)
            yield 1
        return min((high, low), key=lambda each: abs(mean(each) - wanted))

    def in_words(self, even: BreakEven) -> str:
        name = self.analyst.armor_name
        worn = f"{even.kind} {name if even.kind else name.lower()} {even.armor:,}".strip()
        if even.plain is None:
            return f"Under {even.rule.title}, {worn} protects better than any armor did."
        if even.plain == even.armor:
            return f"Under {even.rule.title}, {worn} protects about as it did."
        return f"Under {even.rule.title}, {worn} protects as {name if even.kind else name.lower()} {even.plain:,} did."
