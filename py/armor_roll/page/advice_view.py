"""Tables of advice, worked out only while their fold is open."""

from pyscript import document, window

from armor_roll.errors import Pairs
from armor_roll.page import notices
from armor_roll.page.desk import Desk
from armor_roll.page.dom import Element, button, el
from armor_roll.page.events import listen, on_tap
from armor_roll.page.work import FRAME, TYPING_PAUSE, Latest, carry_out
from armor_roll.rules.findings import Advice, Cell

_BEST_FEW = 8


class Adviser:
    def __init__(self, desk: Desk, fold: Element) -> None:
        self._desk, self._fold = desk, fold
        self._body = fold.querySelector("div")
        self._work = Latest()
        self._advice: list[Advice] = []
        self._ranked_by: dict[int, int] = {}
        self._in_full: set[int] = set()
        self._before: Pairs = {}
        listen(fold, "toggle", lambda event: self._update(False))
        desk.changed.connect(self._update)
        # After another edit, putting the whole form back would undo that too.
        desk.moved_on.connect(lambda keepable: notices.withdraw_undo(self._undo))

    def _undo(self) -> None:
        self._desk.load(self._before)

    def _update(self, typing: bool) -> None:
        self._work.stop()
        if not self._fold.open or self._fold.hidden:
            if self._advice:
                self._show([])
        elif not self._desk.scenario:
            self._show([Advice("", "This appears once the set-up above is mended.")])
        else:
            for table in self._body.querySelectorAll("table"):
                table.setAttribute("aria-busy", "true")
                table.inert = True
            self._work.start(self._advise, TYPING_PAUSE if typing else FRAME)

    async def _advise(self) -> None:
        bar = self._body.querySelector("progress") or el("progress", aria_label="Working it out")

        def show_progress(progress: float) -> None:
            bar.value = progress
            self._body.prepend(bar)

        job = self._desk.rules.advisers[self._fold.dataset.adviser](self._desk.scenario)
        self._show(await carry_out(job, show_progress))

    def _show(self, advice: list[Advice]) -> None:
        self._advice = advice
        self._body.replaceChildren(*(self._section(index, each) for index, each in enumerate(advice)))

    def _section(self, index: int, advice: Advice) -> Element:
        section = el("div", "", data_advice=index)
        section.append(*([el("h3", "", advice.title)] if advice.title else []), el("p", "hint", advice.note))
        if not advice.rows:
            return section
        rankable = [column for column, cell in enumerate(advice.rows[0]) if cell.rank is not None]
        ranked_by = self._ranked_by.get(index, rankable[0]) if rankable else None
        rows = list(enumerate(advice.rows))
        if ranked_by:
            rows.sort(key=lambda row: row[1][ranked_by].rank or 0)
        is_short = rankable and index not in self._in_full
        shown = [row for place, row in enumerate(rows) if not is_short or place < _BEST_FEW or row[1][0].in_use]
        head = [
            el("th", "", button("rank", name, value=column) if column in rankable else name, scope="col")
            for column, name in enumerate(advice.columns)
        ]
        if ranked_by:
            head[ranked_by].setAttribute("aria-sort", "other")
        body = (
            el(
                "tr",
                "",
                *(_cell(cell, row, column, advice.columns[column]) for column, cell in enumerate(cells)),
            )
            for row, cells in shown
        )
        section.append(el("table", "", el("thead", "", el("tr", "", *head)), el("tbody", "", *body)))
        if len(shown) < len(rows):
            section.append(el("div", "buttons", button("show-all", f"Show all {len(rows)}")))
        return section

    def rank(self, index: int, tapped: Element) -> None:
        self._ranked_by[index] = int(tapped.value)
        self._show(self._advice)
        self._body.children.item(index).querySelector("[aria-sort] button").focus()

    def show_all(self, index: int, tapped: Element) -> None:
        self._in_full.add(index)
        self._show(self._advice)
        self._body.children.item(index).querySelectorAll("tbody button").item(_BEST_FEW).focus()

    def take(self, index: int, tapped: Element) -> None:
        row, column = map(int, tapped.value.split())
        advice, self._before = self._advice[index], self._desk.form.read()
        cells = advice.rows[row]
        self._desk.load(cells[column].loads or {})
        name = cells[0].text + f" against {advice.columns[column]}" * bool(column)
        notices.toast(f"Now in the form: {name}.", self._undo)
        self._fold.firstElementChild.focus(preventScroll=True)


def _cell(cell: Cell, row: int, column: int, heading: str) -> Element:
    detail = " · ".join(filter(None, (cell.detail, "in use" * cell.in_use)))
    content = [cell.text, *([" ", el("small", "", detail)] if detail else [])]
    if cell.loads is not None:
        content = [button("take", *content, value=f"{row} {column}", data_column=heading)]
    return el("td", "", *content) if column else el("th", "", *content, scope="row")


def attach(desk: Desk) -> None:
    advisers = {fold.dataset.adviser: Adviser(desk, fold) for fold in document.querySelectorAll("[data-adviser]")}

    def place(tapped: Element) -> tuple[Adviser, int, Element]:
        adviser = advisers[tapped.closest("[data-adviser]").dataset.adviser]
        return adviser, int(tapped.closest("[data-advice]").dataset.advice), tapped

    def print_advice(tapped: Element) -> None:
        document.body.classList.add("printing-advice")
        window.print()

    listen(window, "afterprint", lambda event: document.body.classList.remove("printing-advice"))
    on_tap(
        rank=lambda tapped: Adviser.rank(*place(tapped)),
        show_all=lambda tapped: Adviser.show_all(*place(tapped)),
        take=lambda tapped: Adviser.take(*place(tapped)),
        print=print_advice,
    )
