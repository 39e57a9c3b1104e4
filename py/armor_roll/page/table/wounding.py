"""Logging each roll, and applying it to a saved combatant."""

from pyscript import document

from armor_roll.errors import InputError
from armor_roll.fight.log import roll_among
from armor_roll.fight.picking import is_made_against
from armor_roll.fight.records import Combatant
from armor_roll.page import notices
from armor_roll.page.dom import Element, button, by_id, el, reveal, slot
from armor_roll.page.events import listen, on_tap
from armor_roll.page.roller import Origin, Outcome, Roller
from armor_roll.page.table.condition import condition
from armor_roll.page.table.seat import Seat
from armor_roll.page.table.sides import Sides
from armor_roll.rules.conduct import Wound
from armor_roll.scenario import typed
from armor_roll.scenario.keys import Whole
from armor_roll.wording import isolated, listed


class Wounding:
    def __init__(self, seat: Seat, roller: Roller, sides: Sides) -> None:
        self._seat, self._table, self._roller, self._sides = seat, seat.table, roller, sides
        self._roll: str | None = None
        """The log's id for the roll on show. One that came as a link has none until it is applied."""
        self._came_as = ""
        listen(document, "input", lambda event: _count_shares() if event.target.matches(".apply input") else None)
        on_tap(
            rework=self._rework,
            apply=self._apply,
            unapply=lambda tapped: self._unapply(),
            choose_victim=self._list_victims,
            victim=lambda tapped: self._draw(tapped.value),
        )
        roller.starting.connect(self._before_roll)
        roller.rolled.connect(self._log)
        roller.landed.connect(self._on_landing)
        seat.changed.connect(self._draw)

    def resume(self) -> None:
        """Take up the roll that the page opened on, before the table was there."""
        if self._roller.latest:
            self._log(self._roller.latest)
            self._on_landing()

    def _before_roll(self, origin: Origin) -> None:
        if origin == "kept":
            self._take_back()

    def _take_back(self) -> None:
        """A roll that is worked out again is still one blow, and must not wound twice."""
        if victim := self._victim():
            self._table.unapply(self._roll or "")
            self._seat.refresh()
            notices.toast(f"The earlier result is taken off {isolated(victim.name)}. Apply this one in its place.")

    def _log(self, outcome: Outcome) -> None:
        if outcome.origin != "kept":
            self._roll, self._came_as = None, str(outcome.link) * (outcome.origin == "link")
        elif self._roll:
            self._take_back()
            self._table.log.remove(self._roll)
        if outcome.origin != "link":
            self._roll = self._table.log.add(str(outcome.link), outcome.story.sentence, self._came_as)

    def _on_landing(self) -> None:
        self._draw()
        if (outcome := self._roller.outcome) and outcome.origin == "link" and self._victim():
            self._sides.catch_up()

    def _victim(self) -> Combatant | None:
        """Who the roll on show has been applied to."""
        outcome = self._roller.outcome
        if not self._roll and outcome and outcome.origin == "link":
            self._roll = roll_among((roll for each in self._seat.everyone for roll in each.wounds), self._came_as)
        return next((each for each in self._seat.everyone if self._roll in each.wounds), None)

    def _draw(self, chosen_id: str = "") -> None:
        outcome, roster = self._roller.outcome, self._seat.roster
        if not outcome:
            return
        place = slot(document.querySelector("[data-testid=result]"), "apply")
        had_focus = place.contains(document.activeElement)
        if victim := self._victim():
            done = el(
                "div",
                "buttons",
                el("b", "", f"Applied to {isolated(victim.name)}"),
                button("unapply", "Undo"),
            )
            place.replaceChildren(el("div", "apply", done, el("p", "condition", *condition(victim))))
        elif roster:
            chosen = next((each for each in roster if each.id == chosen_id), None)
            place.replaceChildren(*self._offer(outcome, chosen or self._seat.named(outcome.link.scenario.target)))
        else:
            place.replaceChildren()
        if had_focus and (control := place.querySelector("button")):
            control.focus(preventScroll=True)

    def _offer(self, outcome: Outcome, victim: Combatant | None) -> list[Element]:
        wound = _wound(outcome, victim) if victim else Wound({"": outcome.roll.harm})
        if not (outcome.roll.harm or any(wound.losses.values())):
            return []
        if not victim:
            return [el("div", "apply", el("div", "buttons", button("choose-victim", "Apply to…")))]
        box, name = el("div", "apply"), isolated(victim.name)
        if not is_made_against(outcome.link.scenario, victim):
            box.append(
                el("p", "hint", f"This roll was not made against {name}’s saved armor and state."),
                el("div", "buttons", button("rework", "Work it out against those", value=victim.id)),
            )
        if outcome.roll.harm and (shareable := victim.conduct.shareable(victim.condition)):
            left = {gauge.name: gauge.left for gauge in victim.conduct.gauges(victim.sheet, victim.condition)}
            steppers = (_stepper(name, wound.losses[name], left[name]) for name in shareable if left[name])
            tally = el(
                "small", "", "the victim’s choice", id="tally", data_due=sum(map(wound.losses.__getitem__, shareable))
            )
            box.append(el("details", "fold", el("summary", "", "Share it out", tally), el("div", "fields", *steppers)))
        apply = button("apply", f"Apply to {name}", classes="primary", value=victim.id)
        box.append(el("div", "buttons", apply, button("choose-victim", "Other")))
        return [box]

    def _rework(self, tapped: Element) -> None:
        if victim := self._table.find(tapped.value):
            self._seat.desk.load(self._sides.against(victim))
            self._roller.keep()

    def _list_victims(self, tapped: Element) -> None:
        chips = [button("victim", each.name, classes="chip", value=each.id) for each in self._seat.roster]
        tapped.closest(".apply").replaceChildren(
            el("div", "picks", *chips, role="group", aria_label="Whom did it hit?")
        )
        chips[0].focus(preventScroll=True)

    def _apply(self, tapped: Element) -> None:
        outcome, victim = self._roller.outcome, self._table.find(tapped.value)
        if not (outcome and victim):
            self._seat.refresh()
            return
        wound, link = _shared_out(_wound(outcome, victim)), str(outcome.link)
        if not self._roll:
            self._roll = self._table.applied_roll(link) or self._table.log.id_of(link)
            self._roll = self._roll or self._table.log.add(link, outcome.story.sentence)
        try:
            self._table.apply(self._roll, victim.id, wound)
        finally:
            self._seat.refresh()
        reveal(document.querySelector(".next-attack"), "nearest")

    def _unapply(self) -> None:
        self._table.unapply(self._roll or "")
        self._seat.refresh()


def _wound(outcome: Outcome, victim: Combatant) -> Wound:
    return victim.conduct.wound(outcome.link.scenario, outcome.roll, victim.sheet, victim.condition)


def _count_shares() -> None:
    tally = by_id("tally")
    shared = sum(typed.whole(field.value) or 0 for field in document.querySelectorAll(".apply [data-gauge]"))
    tally.textContent = f"{shared} of {tally.dataset.due} shared out"


def _stepper(name: str, points: int, most: int) -> Element:
    field = el("input", value=points, inputmode="numeric", aria_label=f"Off {name}", data_gauge=name, data_most=most)
    less, more = (
        button("less", "−", aria_label=f"Less off {name}"),
        button("more", "+", aria_label=f"More off {name}"),
    )
    return el("div", "field stepper", el("span", "", f"Off {name}, of {most}"), less, field, more)


def _shared_out(wound: Wound) -> Wound:
    """`wound`, shared out as the steppers say."""
    shares = {
        field.dataset.gauge: Whole("", 0, int(field.dataset.most)).read(field.value)
        for field in document.querySelectorAll(".apply [data-gauge]")
    }
    due = sum(wound.losses[name] for name in shares)
    if sum(shares.values()) != due:
        raise InputError(f"Share out exactly {due} among {listed(shares)}; these add up to {sum(shares.values())}.")
    return wound._replace(losses=wound.losses | shares)
