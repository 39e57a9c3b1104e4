"""Rolls and odds as the command prints them: text for people, JSON for programs."""

from collections.abc import Iterator
from typing import Any

from armor_roll import wording
from armor_roll.comparison import Spread, bin_name, side_by_side, variants
from armor_roll.dice.exact import Odds
from armor_roll.jobs import finish
from armor_roll.links import Link
from armor_roll.odds import forecast
from armor_roll.rules.story import Ledger, Line

_MOST_ROWS = 60


def roll_json(link: Link, page: str) -> dict[str, Any]:
    roll = link.roll()
    story = link.rules.tell(link.scenario, roll)
    steps = list(map(_line, story.opening))
    for number, hit in enumerate(story.hits, 1):
        steps += [f"Hit {number}. " * (len(story.hits) > 1) + _line(line) for line in hit.lines]
    return {
        "harm": roll.harm,
        "dice": roll.dice,
        "steps": steps,
        "outcome": story.sentence,
        "effects": list(story.duties),
        "link": f"{page}#{link._replace(dice=roll.dice)}",
    }


def roll_text(link: Link, page: str) -> Iterator[str]:
    answer = roll_json(link, page)
    yield from (*answer["steps"], "", answer["outcome"], *answer["effects"], f"Replay: {answer['link']}")


def _line(line: Line) -> str:
    dice = f" [{' '.join(map(str, line.throw.faces)) or f'total {line.throw.total}'}]" if line.throw else ""
    working = line.working
    if isinstance(line.figure, Ledger):
        working = ", ".join(f"{name} {wording.signed(amount)}" for name, amount in line.figure.entries)
    return f"{line.title}{dice}: {working}. {line.meaning}. {line.aside}".strip()


def odds_json(link: Link) -> dict[str, Any]:
    odds = forecast(link.rules, link.scenario)
    answer = {
        "mean": wording.lowest_terms(odds.mean),
        "chance_to_hurt": wording.lowest_terms(odds.chance_to_hurt),
    }
    if limit := odds.limit:
        return {**answer, "one_hit": _exactly(odds.one_hit()), "limit": limit}
    return {"harm": _exactly(odds.hits), **answer}


def _exactly(odds: Odds[int]) -> dict[str, str]:
    return {str(harm): wording.lowest_terms(chance) for harm, chance in sorted(odds.chances().items())}


def odds_text(link: Link) -> Iterator[str]:
    columns = variants(link.scenario, link.pinned)
    forecasts = [forecast(link.rules, variant.scenario) for variant in columns]
    harms = [None if odds.limit else odds.hits for odds in forecasts]
    yield _row("", *(variant.name for variant in columns))
    yield _row("Chance to hurt", *(wording.percent(odds.chance_to_hurt) for odds in forecasts))
    yield _row("Mean harm", *(wording.mean(odds.mean) for odds in forecasts))
    breakdowns = [
        finish(link.rules.breakdown(odds.scenario, harm)) for odds, harm in zip(forecasts, harms, strict=True)
    ]
    for section, rows in side_by_side(breakdowns):
        yield from ("", section.title, *(_row(f"  {name}", *cells) for name, cells in rows.items()))
    limit = next(filter(None, (odds.limit for odds in forecasts)), "")
    spread = Spread([odds.one_hit() if limit else odds.hits for odds in forecasts], _MOST_ROWS)
    yield from ("", f"{limit} Harm from one hit:" if limit else "Harm")
    for bin, chances in zip(spread.bins, zip(*spread.exactly, strict=True), strict=True):
        if any(chances):
            yield _row(f"  {bin_name(bin)}", *map(wording.percent, chances))


def _row(name: str, *cells: str) -> str:
    return f"{name:<32}" + "".join(f" {cell:>13}" for cell in cells)


def odds_line(link: Link) -> str:
    odds = forecast(link.rules, link.scenario)
    return f"{wording.percent(odds.chance_to_hurt)} to hurt, mean harm {wording.mean(odds.mean)}"
