"""The pad on which the table's own dice are entered, one throw after another."""

from pyscript import document

from armor_roll.dice.sources import Call, OutOfDiceError, Source, Throw
from armor_roll.errors import InputError
from armor_roll.page import notices, timeline
from armor_roll.page.dom import Element, button, by_id, el, from_template, slot
from armor_roll.page.events import Signal, listen, on_tap
from armor_roll.scenario.keys import Whole

_MOST_TOTAL_BUTTONS = 16


class Pad:
    def __init__(self) -> None:
        self.changed: Signal[[]] = Signal()
        self._throws: list[Throw] = []
        self._faces: list[int] = []
        self._call = Call(1, "")
        on_tap(
            face=lambda tapped: self._add_face(int(tapped.value)),
            total=lambda tapped: self._add(Throw(int(tapped.value))),
            step_back=lambda tapped: self._step_back(),
        )
        listen(document, "submit", lambda event: self._typed() if event.target.closest(".pad") else None)

    def clear(self) -> None:
        self._throws, self._faces = [], []

    def source(self) -> Source:
        """The throws entered so far. When they run out, the chain stops and names the one that it needs."""
        throws = iter(self._throws)

        def next_throw(call: Call) -> Throw:
            if throw := next(throws, None):
                return throw
            raise OutOfDiceError(call)

        return next_throw

    def ask(self, call: Call, several_hits: bool) -> Element:
        self._call = call
        which = f" of hit {call.hit}" * (several_hits and call.hit > 0)
        how = f"{call.dice} dice for the {call.purpose}{which}, and tap each one" if call.dice > 1 else ""
        pad = from_template("pad", ask=f"Throw {how or f'a die for the {call.purpose}{which}'}")
        slot(pad, "so-far").append(*map(timeline.die, self._faces))
        slot(pad, "faces").append(*(button("face", timeline.die(face), value=face) for face in range(1, 7)))
        if call.dice > 1 and len(call.totals) <= _MOST_TOTAL_BUTTONS:
            slot(pad, "totals").append(*(button("total", str(total), value=total) for total in call.totals))
        slot(pad, "typed").hidden = len(call.totals) <= _MOST_TOTAL_BUTTONS
        return pad

    def back_button(self) -> Element:
        back = button("step-back", "Step back")
        back.disabled = not (self._throws or self._faces)
        return el("div", "buttons", back)

    def _add_face(self, face: int) -> None:
        self._faces.append(face)
        if len(self._faces) == self._call.dice:
            self._add(Throw.of(self._faces))
        else:
            self.changed.send()

    def _typed(self) -> None:
        totals = self._call.totals
        try:
            self._add(Throw(Whole("total", totals[0], totals[-1]).read(by_id("total").value)))
        except InputError as error:
            slot(by_id("total").closest(".pad"), "problem").replaceChildren(notices.problem(str(error)))

    def _add(self, throw: Throw) -> None:
        self._throws.append(throw)
        self._faces = []
        self.changed.send()

    def _step_back(self) -> None:
        if self._faces:
            self._faces.pop()
        else:
            self._faces = list(self._throws.pop().faces[:-1])
        self.changed.send()
