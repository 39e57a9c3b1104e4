"""The odds, kept current: the headline first, then the chart, then the rest."""

import asyncio
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar

from pyscript import document

from armor_roll import wording
from armor_roll.comparison import Spread, Variant, side_by_side, variants
from armor_roll.dice.exact import Odds
from armor_roll.jobs import Job, part
from armor_roll.odds import Forecast, forecast
from armor_roll.page.chart import MOST_BINS, Chart
from armor_roll.page.desk import Desk
from armor_roll.page.dom import Element, button, by_id, el, reveal, slot
from armor_roll.page.events import on_tap
from armor_roll.page.roller import Roller
from armor_roll.page.tables import side_by_side_table
from armor_roll.page.work import FRAME, TYPING_PAUSE, Latest, carry_out

T = TypeVar("T")


class OddsView:
    def __init__(self, desk: Desk, roller: Roller) -> None:
        self._desk = desk
        self._card = by_id("odds")
        self._strip = document.querySelector("[data-testid=odds]")
        names = ("progress", "message", "figures", "comparison", "headline", "sections")
        self._parts = {name: slot(self._card, name) for name in names} | {"chart": by_id("chart")}
        self._chart = Chart()
        self._work = Latest()
        desk.changed.connect(self._update)
        roller.landed.connect(lambda: self._chart.mark(roller.outcome.roll.harm if roller.outcome else None))
        on_tap(pin=self._pin, unpin=lambda tapped: desk.pin(None), show_odds=self._visit)

    def _pin(self, tapped: Element) -> None:
        if link := self._desk.ready_to_roll():
            self._desk.pin(link.scenario)

    def _visit(self, tapped: Element) -> None:
        if self._desk.ready_to_roll():
            reveal(self._card)

    def _update(self, typing: bool) -> None:
        self._work.stop()
        self._parts["progress"].hidden = True
        self._strip.removeAttribute("data-mean")
        for name in ("comparison", "headline", "chart", "sections"):
            self._parts[name].setAttribute("aria-busy", "true")
        if not self._desk.scenario:
            self._parts["figures"].hidden = True
            self._say("The odds appear once the set-up above is mended.")
            self._show_strip("No odds yet", "Something needs mending.")
            return
        self._say("")
        columns = variants(self._desk.scenario, self._desk.pinned)
        if typing and any(self._desk.rules.is_heavy(column.scenario) for column in columns):
            self._show_strip("Working…", "")
            self._show_progress(0)
            self._work.start(lambda: self._show_rest(columns, self._show_headline(columns)), TYPING_PAUSE)
        else:
            forecasts = self._show_headline(columns)
            self._work.start(lambda: self._show_rest(columns, forecasts))

    def _show_headline(self, columns: list[Variant]) -> list[Forecast]:
        forecasts = [forecast(self._desk.rules, column.scenario) for column in columns]
        now = forecasts[0]
        chances = [wording.percent(each.chance_to_hurt) for each in forecasts]
        means = [wording.mean(each.mean) for each in forecasts]
        self._show_strip(f"{chances[0]} to hurt", f"mean harm {means[0]}\n{columns[1].name.lower()}: {chances[1]}")
        self._strip.dataset.mean = wording.lowest_terms(now.mean)
        self._fill(
            "headline",
            side_by_side_table("This attack", columns, {"Chance to hurt": chances, "Mean harm": means}),
        )
        self._fill("comparison", *_comparison(now, forecasts[2:]))
        self._parts["figures"].hidden = False
        return forecasts

    async def _show_rest(self, columns: list[Variant], forecasts: list[Forecast]) -> None:
        limits = [each.limit for each in forecasts]
        harms: list[Odds[int] | None] = [None] * len(forecasts)
        if limit := next(filter(None, limits), ""):
            self._say(f"{limit} The chance to hurt and the mean are exact, and the chart shows one hit.")
            charted = [each.one_hit() for each in forecasts]
        else:
            charted = await self._work_through([each.hits.add_up() for each in forecasts], 0, 0.85)
            harms = list(charted)
        self._chart.show("Harm from one hit" if limit else "Harm", columns, Spread(charted, MOST_BINS))
        self._parts["chart"].removeAttribute("aria-busy")

        await asyncio.sleep(FRAME)
        jobs = [each.rules.breakdown(each.scenario, harm) for each, harm in zip(forecasts, harms, strict=True)]
        tables = []
        for section, rows in side_by_side(await self._work_through(jobs, 0.85, 1)):
            tables += [side_by_side_table(section.title, columns, rows)] if rows else []
            tables += [el("p", "hint", section.note)] if section.note else []
        self._fill("sections", *tables)
        self._parts["progress"].hidden = True

    async def _work_through(self, jobs: list[Job[T]], start: float, end: float) -> list[T]:
        each = (end - start) / len(jobs)
        shares = (part(job, start + each * done, start + each * (done + 1)) for done, job in enumerate(jobs))
        return [await carry_out(job, self._show_progress) for job in shares]

    def _show_progress(self, progress: float) -> None:
        self._parts["progress"].hidden = False
        self._parts["progress"].value = progress

    def _show_strip(self, chance: str, detail: str) -> None:
        slot(self._strip, "chance").textContent = chance
        slot(self._strip, "detail").textContent = detail

    def _say(self, message: str) -> None:
        self._parts["message"].textContent = message

    def _fill(self, name: str, *content: Element) -> None:
        self._parts[name].replaceChildren(*content)
        self._parts[name].removeAttribute("aria-busy")


def _comparison(now: Forecast, pinned: list[Forecast]) -> Iterator[Element]:
    def points(chance: Fraction) -> str:
        return wording.percent(chance).replace("%", " points")

    def moved(name: str, difference: Fraction, size: Callable[[Fraction], str]) -> str:
        return f"{name}: {wording.change(difference, size)}."

    for before in pinned:
        changes = [el("li", "", wording.capital(change)) for change in before.scenario.differences(now.scenario)]
        effect = (
            moved("Chance to hurt", now.chance_to_hurt - before.chance_to_hurt, points),
            moved("Mean harm", now.mean - before.mean, wording.mean),
        )
        told = [el("ul", "", *changes), el("p", "", " ".join(effect))] if changes else []
        heading = el("b", "", "Since the pinned set-up" if changes else "Pinned. Change anything to compare.")
        buttons = el("div", "buttons", button("share-comparison", "Share comparison"), button("unpin", "Unpin"))
        yield el("div", "comparison", heading, *told, buttons)
