"""The chart of harm. Each series is one SVG path, which draws many times faster than a bar apiece."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from armor_roll.dice.exact import Odds
from armor_roll.jobs import Job
from armor_roll.odds import details
from armor_roll.odds.comparison import Spread, Variant, bin_name, round_number
from armor_roll.odds.forecast import Forecast
from armor_roll.page.views.kit.grid import side_by_side
from armor_roll.page.views.kit.html import Html, chip, fold, fragment, hint, on_input, tag
from armor_roll.wording import percent

MOST_BINS = 30

_WIDTH, _HEIGHT, _TOP = 1000, 400, 40
_FEWEST_SLOTS = 8


class Plotted:
    """`shown` are the columns that are within the limit."""

    def __init__(self, charted: details.Charted) -> None:
        self.harms: list[Odds[int] | None] = charted.harms
        self.limit = charted.limit
        self.shown = [index for index, each in enumerate(charted.drawn) if each]
        self.spread = Spread([each for each in charted.drawn if each], MOST_BINS)


class Reading(NamedTuple):
    at_least: bool
    probe: str
    has_table: bool


def work_out(forecasts: Sequence[Forecast]) -> Job[Plotted]:
    return Plotted((yield from details.chart(forecasts)))


def chart(all_columns: Sequence[Variant], plotted: Plotted, reading: Reading) -> Html:
    spread, columns = plotted.spread, [all_columns[index] for index in plotted.shown]
    series = spread.at_least if reading.at_least else spread.exactly
    names = [f"{bin[0]:,} or more" if reading.at_least else bin_name(bin) for bin in spread.bins]
    slots = max(len(names), _FEWEST_SLOTS)
    probed = min(int(reading.probe) if reading.probe.isdecimal() else int(reading.at_least), len(names) - 1)
    values = [
        (column.key, f"{column.name} {percent(chances[probed])}")
        for column, chances in zip(columns, series, strict=True)
    ]
    # No harm is often so likely that it would flatten the rest, so its bar may break off at the top.
    tallest = max(float(chance) for chances in series for chance in chances[1:]) or 1.0

    slider = tag(
        "input",
        **{"type": "range", "min": 0, "max": slots - 1, "value": probed, "aria_label": "Harm to read off the chart"},
        aria_valuetext=f"Harm {names[probed]}: {', '.join(text for _, text in values)}",
        **on_input("choose", "probe"),
    )
    place_for_flag = tag("span", id="chart-flag", data_region=True)
    picture = tag(
        "svg",
        _paths(columns, series, tallest, slots, probed),
        viewBox="0 0 1000 400",
        preserveAspectRatio="none",
        aria_hidden="true",
    )
    by_bin = zip(names, zip(*series, strict=True), strict=True) if reading.has_table else ()
    rows = {name: list(map(percent, chances)) for name, chances in by_bin if any(chances)}
    left_out = [each.name for each in all_columns if each not in columns] if len(columns) < len(all_columns) else []
    return fragment(
        hint(
            plotted.limit and f"{plotted.limit} The chance to hurt and the mean are exact, and the chart shows one hit."
        ),
        hint(f"{' and '.join(left_out)}: past the limit, and not charted." if left_out else ""),
        tag(
            "figcaption",
            tag("b", "Harm from one hit" if plotted.limit else "Harm"),
            chip("At least", reading.at_least, "choose", "at_least", not reading.at_least),
        ),
        tag(
            "div.plot",
            picture,
            slider,
            tag("small.scale", percent(tallest)),
            place_for_flag,
            data_style=f"--slots:{slots}",
        ),
        tag(
            "p.axis",
            [tag("span", text, data_style=_at(index, spread.bins)) for index, text in _ticks(spread.bins)],
            aria_hidden="true",
        ),
        tag("p.readout", tag("b", f"Harm {names[probed]}:"), [tag(f"span.{key}", text) for key, text in values]),
        fold("The chart as a table", side_by_side("Harm", columns, rows) if rows else None, data_fold="chart"),
    )


def flag(plotted: Plotted, harm: int | None) -> Html:
    """Where the last roll fell. It is a region of its own, so that a roll does not redraw the chart."""
    spread = plotted.spread
    if harm is None or harm > spread.bins[-1][-1] or plotted.limit:
        return Html()
    return tag("small.rolled", f"Rolled {harm:,}", data_style=_at(spread.bin_of(harm), spread.bins))


def _at(index: int, bins: list[range]) -> str:
    return f"--x:{(index + 0.5) * 100 / max(len(bins), _FEWEST_SLOTS):.1f}%"


def _paths(
    columns: Sequence[Variant], series: list[list[Fraction]], tallest: float, slots: int, probed: int
) -> Iterator[Html]:
    width = _WIDTH / slots
    yield tag("path.probe", d=f"M{probed * width:.0f} 0h{width:.0f}V{_HEIGHT}h-{width:.0f}z")
    yield tag("path.grid", d=f"M0 {_TOP}H{_WIDTH}M0 {(_HEIGHT + _TOP) // 2}H{_WIDTH}")
    is_cut = False
    for place, (column, chances) in enumerate(zip(columns, series, strict=True)):
        tops = [
            max(_HEIGHT - max(float(each) / tallest * (_HEIGHT - _TOP), 3), 0) if each else _HEIGHT for each in chances
        ]
        if column.key == "pinned":
            bars = [f"M{i * width:.0f} {top:.0f}h{width:.0f}" for i, top in enumerate(tops) if top < _HEIGHT]
        else:
            left, bar = width * (0.08 + 0.42 * place), width * 0.42
            bars = [f"M{i * width + left:.1f} {top:.0f}h{bar:.1f}V{_HEIGHT}h-{bar:.1f}z" for i, top in enumerate(tops)]
        yield tag(f"path.{column.key}", d="".join(bars))
        is_cut = is_cut or not tops[0]
    if is_cut:
        yield tag("path.cut", d=f"M0 30L{width:.0f} 14")


def _ticks(bins: list[range]) -> list[tuple[int, str]]:
    """At round numbers, wherever the bins allow."""
    last = bins[-1][0]
    room = 9 if last < 100 else 6 if last < 10_000 else 3
    apart = round_number(-(-last // room))
    ticks = [index for index, bin in enumerate(bins) if bin[0] % apart == 0]
    if len(ticks) < 3 or len(ticks) > room + 2:
        ticks = list(range(0, len(bins), -(-len(bins) // room)))
    return [(index, f"{bins[index][0]:,}") for index in ticks]
