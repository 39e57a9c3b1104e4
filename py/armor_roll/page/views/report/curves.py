"""The report's curves. Lines differ in dash and marker as well as color, and each chart has a table behind it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil

from armor_roll import wording
from armor_roll.odds.comparison import round_number
from armor_roll.odds.report.curve import Curve, Point, Series
from armor_roll.page.views.kit.grid import row_name, table
from armor_roll.page.views.kit.html import Html, button, card, chip, chips, does, fold, hint, tag

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 292, 14, 128
_MARKERS = ("m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0", "m-2-2h4v4h-4z", "m0-3l3 5h-6z")


def curves(curve: Curve, wanted: str, done: int, is_done: bool) -> Html:
    """`done` is how many of its lines there are so far."""
    kinds = curve.analyst.kinds
    kind = wanted if wanted in kinds else curve.now[1]
    lines = [each for each in curve.series if each.kind == kind]
    scenario = curve.scenario
    attack = wording.joined(wording.isolated(scenario.weapon), scenario.pairs()["dmg"], by=", ")
    picks = [chip(wording.capital(each), each == kind, "choose", "curve", each) for each in kinds]
    legend = [
        tag(
            "span",
            tag("svg", _line(index, [(3, 6), (27, 6)]), viewBox="0 0 30 12", aria_hidden="true"),
            each.rule.title,
        )
        for index, each in enumerate(lines)
    ]
    charts = (
        tag("p.legend", legend),
        tag(
            "div.charts",
            _chart(curve, lines, "Mean harm", lambda point: point.mean, is_chance=False),
            _chart(curve, lines, "Chance to hurt", lambda point: point.chance_to_hurt, is_chance=True),
        ),
        fold("The charts as a table", _table(curve, lines)),
    )
    return card(
        f"{attack} against more armor",
        "bars",
        _break_even(curve) if is_done and curve.break_evens else None,
        chips("Kind of armor", picks, selector="div.picks.inline") if len(kinds) > 1 else None,
        charts if lines else hint("" if is_done else "Working it out…"),
        hint(wording.joined("Tap a point to load it." if lines else "", curve.limit)),
    )


def _break_even(curve: Curve) -> Html:
    first, *others = curve.break_evens
    more = ", ".join(f"{each.armor:,} as {each.plain:,}" for each in others if each.plain is not None)
    return tag("p.break-even", tag("b", curve.in_words(first)), f" Likewise {more}." if more else None)


def _load(curve: Curve, point: Point) -> tuple[str, dict[str, str], str]:
    return "load", point.scenario.pairs(), f"Load {curve.analyst.armor_name} {point.armor:,}"


def _line(index: int, points: list[tuple[float, float]]) -> Html:
    path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    markers = "".join(f"M{x:.1f} {y:.1f}{_MARKERS[index % len(_MARKERS)]}" for x, y in points)
    return tag(f"g.line-{index}", tag("path.line", d=path), tag("path.markers", d=markers))


def _chart(curve: Curve, lines: list[Series], title: str, figure: Callable[[Point], Fraction], is_chance: bool) -> Html:
    if not lines:
        return Html()
    most = max(curve.figures[-1], 1)
    highest = max(float(figure(point)) for line in lines for point in line.points)
    step = 2 * round_number(int(highest / 20) + 1)
    top = 1.0 if is_chance or highest <= 1 else ceil(highest / step) * step

    def x(armor: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * armor / most

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / top

    def parts() -> Iterator[Html]:
        for share in (0, 0.5, 1):
            yield tag("path.grid", d=f"M{_LEFT} {y(top * share):.0f}H{_RIGHT}")
            label = f"{share:.0%}" if is_chance else f"{top * share:,.10g}"
            yield tag("text", label, x=_LEFT - 4, y=f"{y(top * share) + 3:.0f}", text_anchor="end")
        for armor in range(0, most + 1, round_number(-(-most // 6))):
            yield tag("text", f"{armor:,}", x=f"{x(armor):.0f}", y=_BOTTOM + 13, text_anchor="middle")
        yield tag("text", curve.analyst.armor_name, x=(_LEFT + _RIGHT) // 2, y=_BOTTOM + 26, text_anchor="middle")
        if curve.now[0] <= most and curve.now[1] == lines[0].kind:
            yield tag("path.now", d=f"M{x(curve.now[0]):.1f} {_TOP - 2}V{_BOTTOM}")
            yield tag("text", "now", x=f"{x(curve.now[0]):.0f}", y=_TOP - 5, text_anchor="middle")
        for index, line in enumerate(lines):
            yield _line(index, [(x(point.armor), y(float(figure(point)))) for point in line.points])
        # A column for each point, as a marker is too small for a finger. It loads under the rule that is in use.
        own = next((each for each in lines if each.rule is curve.game.armor_rule(curve.scenario)), lines[0])
        width = (_RIGHT - _LEFT) / max(len(own.points) - 1, 1)
        for point in own.points:
            yield tag(
                "rect",
                x=f"{x(point.armor) - width / 2:.1f}",
                y=_TOP,
                width=f"{width:.1f}",
                height=_BOTTOM - _TOP,
                **does(*_load(curve, point)),
            )

    picture = tag(
        "svg.curve",
        parts(),
        viewBox="0 0 300 158",
        role="img",
        aria_label=f"{title} against armor. The table below has its figures.",
    )
    return tag("figure", tag("figcaption", tag("b", title)), picture)


def _table(curve: Curve, lines: list[Series]) -> Html:
    headings = [
        tag("th", name, scope="col") for name in (curve.analyst.armor_name, *(each.rule.title for each in lines))
    ]
    rows = [
        (
            row_name(f"{points[0].armor:,}"),
            [
                tag(
                    "td",
                    button(
                        "",
                        (wording.mean(each.mean), tag("small", wording.percent(each.chance_to_hurt))),
                        *_load(curve, each),
                    ),
                )
                for each in points
            ],
        )
        for points in zip(*(line.points for line in lines), strict=True)
    ]
    return table("table.points", headings, rows)
