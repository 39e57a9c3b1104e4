"""Rolling: with fresh dice, the table's own, a link's, or the last roll's kept across an edit."""

import asyncio
from typing import Any, Literal, NamedTuple

from pyscript import document

from armor_roll.dice.rolled import Roll
from armor_roll.dice.sources import Call, Throw, fresh, keeping
from armor_roll.links import Link
from armor_roll.page import notices, timeline
from armor_roll.page.desk import Desk
from armor_roll.page.dom import by_id, el, from_template, reveal, slot, wants_stillness
from armor_roll.page.events import Signal, guarded, listen, on_tap
from armor_roll.page.own_dice import Pad
from armor_roll.rules.story import Story

Origin = Literal["new", "kept", "link"]


class Outcome(NamedTuple):
    link: Link
    roll: Roll
    story: Story
    origin: Origin


class Roller:
    def __init__(self, desk: Desk) -> None:
        self.outcome: Outcome | None = None
        """The roll on show, once its dice have landed."""
        self.latest: Outcome | None = None
        """The last finished roll, landed or not."""
        self.starting: Signal[[Origin]] = Signal()
        self.rolled: Signal[[Outcome]] = Signal()
        self.landed: Signal[[]] = Signal()
        """Also sent when the outcome is taken away."""
        self._desk = desk
        self._pad = Pad()
        self._card = by_id("chain")
        self._stage, self._steps, self._end = (slot(self._card, name) for name in ("stage", "steps", "end"))
        self._story: Story | None = None
        self._origin: Origin = "new"
        self._by_hand = False
        self._kept: list[tuple[Call, Throw]] = []
        self._thrown: list[tuple[Call, Throw]] = []
        self._landing: tuple[asyncio.TimerHandle, Outcome] | None = None
        on_tap(
            roll=lambda tapped: self._start("new", by_hand=False),
            own_dice=lambda tapped: self._start("new", by_hand=True),
            keep=lambda tapped: self.keep(),
        )
        listen(document.querySelector("main"), "click", lambda event: self._land(), capture=True)
        listen(document, "keydown", self._roll_on_enter)
        listen(self._card, "toggle", self._unfold, capture=True)
        self._pad.changed.connect(self._run)
        desk.opened.connect(self._replay)
        desk.moved_on.connect(self._outdate)

    def _roll_on_enter(self, event: Any) -> None:
        if event.target.matches("form[data-rules] input") and getattr(event, "key", "") == "Enter":
            self._start("new", by_hand=False)

    def keep(self) -> None:
        """Work the last roll out again for the set-up as it now is."""
        self._start("kept", self._by_hand)

    def _start(self, origin: Origin, by_hand: bool) -> None:
        self.starting.send(origin)
        if self._desk.ready_to_roll():
            self._origin, self._by_hand = origin, by_hand
            self._kept = self._thrown if origin == "kept" else []
            self._pad.clear()
            self._run()

    def _run(self) -> None:
        if link := self._desk.link:
            source = keeping(self._kept, self._pad.source() if self._by_hand else fresh)
            self._show(link, Roll(link.rules.wiring(link.scenario), source))
            # Dice that the pad finishes again after a step back are the same attack.
            self._origin = "kept" if self.outcome or self._landing else self._origin

    def _replay(self, link: Link, roll: Roll) -> None:
        self._origin, self._by_hand, self._kept = "link", False, []
        self._show(link, roll)

    def _show(self, link: Link, roll: Roll) -> None:
        self._clear()
        # A throw that this set-up had no use for may be wanted again after the next edit.
        self._thrown = [*self._kept, *roll.thrown]
        story = self._story = link.rules.tell(link.scenario, roll)
        seconds = timeline.draw(story, self._stage, self._steps, unfinished=bool(roll.waiting))
        if roll.waiting:
            self._desk.hold_roll(None)
            self._end.append(self._pad.ask(roll.waiting, roll.waiting.hit > 1), self._pad.back_button())
            slot(self._end, "ask").focus(preventScroll=True)
            self._end.scrollIntoView(block="nearest")
            return
        outcome = self.latest = Outcome(link._replace(dice=roll.dice), roll, story, self._origin)
        self._desk.hold_roll(outcome.link)
        self.rolled.send(outcome)
        self._landing = asyncio.get_event_loop().call_later(seconds, self._land), outcome
        if self._by_hand or wants_stillness():
            self._land()
        else:
            self._play(True)
            reveal(self._card)

    def _play(self, playing: bool) -> None:
        for part in (self._stage, self._steps):
            part.classList.toggle("playing", playing)

    def _land(self) -> None:
        if not self._landing:
            return
        with guarded():
            (timer, outcome), self._landing = self._landing, None
            timer.cancel()
            self._play(False)
            self.outcome = outcome
            story, harm = outcome.story, outcome.roll.harm
            result = from_template("outcome", harm=f"{harm:,}", unit=story.unit, sentence=story.sentence)
            result.dataset.harm = str(harm)
            slot(result, "duties").append(*(el("li", "", duty) for duty in story.duties))
            self._end.append(result, *([self._pad.back_button()] if self._by_hand else []))
            notices.announce(" ".join((story.sentence, *story.duties)))
            self.landed.send()
            reveal(self._card if self._card.offsetHeight < _room() else result, "nearest")

    def _clear(self) -> None:
        if self._landing:
            self._landing[0].cancel()
        self._landing = self._story = None
        self._play(False)
        self._end.replaceChildren()
        _offer_to_keep(False)
        if self.outcome:
            self.outcome = None
            self.landed.send()

    def _outdate(self, keepable: bool) -> None:
        if not (self._story or (self._thrown and not keepable)):
            return
        self._clear()
        self._thrown = self._thrown if keepable else []
        _offer_to_keep(bool(self._thrown))
        self._stage.replaceChildren()
        hint = "The set-up has changed. Roll again, or keep these dice and throw only what is new."
        dice = [die for _, throw in dict(self._thrown).items() for die in timeline.thrown(throw)][:24]
        self._steps.replaceChildren(
            el("div", "dice", *dice, data_size="some"),
            el("p", "hint", hint if dice else "Tap Roll when you are ready."),
        )

    def _unfold(self, event: Any) -> None:
        if self._story and event.target.hasAttribute("data-hit"):
            timeline.unfold(event.target, self._story.hits[int(event.target.dataset.hit)])


def _offer_to_keep(offered: bool) -> None:
    document.documentElement.classList.toggle("keeping", offered)


def _room() -> float:
    """The height of the page that the strip leaves in view."""
    return float(document.querySelector(".strip").getBoundingClientRect().top)
