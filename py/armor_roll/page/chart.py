"""The chart of harm. Each series is one SVG path, which draws many times faster than a bar apiece."""

from fractions import Fraction
from typing import Any

from armor_roll.comparison import Spread, Variant, bin_name
from armor_roll.page.dom import Element, by_id, el, slot
from armor_roll.page.events import listen, on_tap
from armor_roll.page.tables import side_by_side_table
from armor_roll.wording import percent

MOST_BINS = 30

_WIDTH, _HEIGHT, _TOP = 1000, 400, 40
_FEWEST_SLOTS = 8
_STEPS = {
    "ArrowLeft": -1,
    "ArrowDown": -1,
    "ArrowRight": 1,
    "ArrowUp": 1,
    "Home": -MOST_BINS,
    "End": MOST_BINS,
}


class Chart:
    def __init__(self) -> None:
        self._figure = by_id("chart")
        self._plot = self._figure.querySelector(".plot")
        self._fold = self._figure.querySelector("details")
        self._paths = {path.getAttribute("class"): path for path in self._plot.querySelectorAll("path")}
        self._variants: list[Variant] = []
        self._spread = Spread([], MOST_BINS)
        self._at_least = False
        self._probed = 0
        self._rolled: int | None = None
        on_tap(at_least=self._toggle)
        listen(self._plot, "click", self._point)
        listen(self._plot, "keydown", self._key)
        listen(self._fold, "toggle", lambda event: self._draw_table())

    def show(self, title: str, variants: list[Variant], spread: Spread) -> None:
        self._variants, self._spread = variants, spread
        slot(self._figure, "title").textContent = title
        self._draw()

    def mark(self, harm: int | None) -> None:
        """Mark the last roll, or no roll."""
        self._rolled = harm
        flag = slot(self._plot, "rolled")
        last = self._spread.bins[-1][-1]
        flag.hidden = harm is None or harm > last or not self._variants
        if harm is not None and not flag.hidden:
            flag.textContent = f"Rolled {harm:,}"
            flag.style.setProperty("--x", self._middle(self._spread.bin_of(harm)))

    @property
    def _series(self) -> list[list[Fraction]]:
        return self._spread.at_least if self._at_least else self._spread.exactly

    @property
    def _slot_width(self) -> float:
        return _WIDTH / max(len(self._spread.bins), _FEWEST_SLOTS)

    def _middle(self, index: int) -> str:
        return f"{(index + 0.5) * self._slot_width * 100 / _WIDTH:.1f}%"

    def _draw(self) -> None:
        series = [list(map(float, chances)) for chances in self._series]
        # No harm is often so likely that it would flatten the rest, so its bar may break off at the top.
        tallest = max(chance for chances in series for chance in chances[1:]) or 1.0
        width = self._slot_width
        outlines = dict.fromkeys(("house", "plain", "pinned", "cut"), "")
        for place, (variant, chances) in enumerate(zip(self._variants, series, strict=True)):
            tops = [max(_HEIGHT - max(c / tallest * (_HEIGHT - _TOP), 3 * (c > 0)), 0) for c in chances]
            if variant.key == "pinned":
                bars = (f"M{i * width:.0f} {top:.0f}h{width:.0f}" for i, top in enumerate(tops) if top < _HEIGHT)
            else:
                left, bar = width * (0.08 + 0.42 * place), width * 0.42
                bars = (
                    f"M{i * width + left:.1f} {top:.0f}h{bar:.1f}V{_HEIGHT}h-{bar:.1f}z" for i, top in enumerate(tops)
                )
            outlines[variant.key] = "".join(bars)
            if not tops[0]:
                outlines["cut"] = f"M0 30L{width:.0f} 14"
        for name, outline in outlines.items():
            self._paths[name].setAttribute("d", outline)
        slot(self._plot, "scale").textContent = percent(tallest)
        self._draw_axis()
        self._probe(self._probed)
        self.mark(self._rolled)
        self._draw_table()

    def _draw_axis(self) -> None:
        bins = self._spread.bins
        room = 9 if bins[-1][0] < 100 else 5 if bins[-1][0] < 100_000 else 3
        ticks = []
        for index in range(0, len(bins), -(-len(bins) // room)):
            ticks.append(el("span", "", f"{bins[index][0]:,}"))
            ticks[-1].style.setProperty("--x", self._middle(index))
        slot(self._figure, "axis").replaceChildren(*ticks)

    def _name(self, index: int) -> str:
        bin = self._spread.bins[index]
        return f"{bin[0]:,} or more" if self._at_least else bin_name(bin)

    def _probe(self, index: int) -> None:
        last = len(self._spread.bins) - 1
        index = self._probed = min(max(index, 0), last)
        width = self._slot_width
        self._paths["probe"].setAttribute("d", f"M{index * width:.0f} 0h{width:.0f}V{_HEIGHT}h-{width:.0f}z")
        heading = f"Harm {self._name(index)}:"
        values = {v.key: f"{v.name} {percent(c[index])}" for v, c in zip(self._variants, self._series, strict=True)}
        spans = (el("span", key, text) for key, text in values.items())
        slot(self._figure, "readout").replaceChildren(el("b", "", heading), *spans)
        spoken = {"valuenow": index, "valuemax": last, "valuetext": f"{heading} {', '.join(values.values())}"}
        for name, value in spoken.items():
            self._plot.setAttribute(f"aria-{name}", str(value))

    def _draw_table(self) -> None:
        rows = {}
        if self._fold.open:
            by_bin = enumerate(zip(*self._series, strict=True))
            rows = {self._name(index): list(map(percent, chances)) for index, chances in by_bin if any(chances)}
        slot(self._fold, "table").replaceChildren(*([side_by_side_table("Harm", self._variants, rows)] if rows else []))

    def _toggle(self, toggle: Element) -> None:
        self._at_least = not self._at_least
        self._probed = max(self._probed, self._at_least)
        toggle.setAttribute("aria-pressed", str(self._at_least).lower())
        self._draw()

    def _point(self, event: Any) -> None:
        box = self._plot.getBoundingClientRect()
        self._probe(int((event.clientX - box.left) / box.width * _WIDTH / self._slot_width))

    def _key(self, event: Any) -> None:
        if event.key in _STEPS:
            event.preventDefault()
            self._probe(self._probed + _STEPS[event.key])
