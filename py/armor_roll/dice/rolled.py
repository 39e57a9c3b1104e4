"""The chain carried out once: ordinary calls, with a record of every throw and step."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, TypeVar, cast

from armor_roll.dice.chain import Chain, Dice, Notes, P, Result, U, V
from armor_roll.dice.sources import Call, OutOfDiceError, Source, Throw, Written, dice_error, write_dice

T = TypeVar("T")

Wiring = Callable[[Chain], Result[int]]


class Step(NamedTuple):
    figures: object
    throw: Throw | None
    hit: int


class Roll:
    """The record of one chain. While `waiting` names a throw, the chain is unfinished and has no harm yet."""

    def __init__(self, wiring: Wiring, source: Source) -> None:
        self.steps: list[Step] = []
        self.thrown: list[tuple[Call, Throw]] = []
        self.waiting: Call | None = None
        self.harm = 0
        self.hit = 0
        self._source = source
        self._unnoted: Throw | None = None
        try:
            self.harm = cast("Value[int]", wiring(self)).value
        except OutOfDiceError as stop:
            self.waiting = stop.call

    @property
    def dice(self) -> str:
        return write_dice(throw for _, throw in self.thrown)

    def noted(self, kind: type[T], hit: int | None = None) -> list[T]:
        """The figures of every step of one kind, in the whole chain or in one hit."""
        return [s.figures for s in self.steps if isinstance(s.figures, kind) and hit in (None, s.hit)]

    def certain(self, value: U) -> Result[U]:
        return Value(self, value)

    def run(self, stage: Callable[Concatenate[Dice, P], U], /, *args: P.args, **named: P.kwargs) -> Result[U]:
        return Value(self, stage(self, *args, **named))

    def throw(self, count: int, purpose: str) -> int:
        call = Call(count, purpose, self.hit)
        self._unnoted = self._source(call)
        self.thrown.append((call, self._unnoted))
        return self._unnoted.total

    def note(self, step: Callable[P, object], /, *figures: P.args, **named: P.kwargs) -> None:
        self.steps.append(Step(step(*figures, **named), self._unnoted, self.hit))
        self._unnoted = None


class Value(Result[T]):
    def __init__(self, roll: Roll, value: T) -> None:
        self.roll = roll
        self.value = value

    def map(self, change: Callable[[T], U]) -> Result[U]:
        return Value(self.roll, change(self.value))

    def then(self, onward: Callable[[T], Result[U]]) -> Result[U]:
        return onward(self.value)

    def combine(self, other: Result[U], join: Callable[[Notes, T, U], V]) -> Result[V]:
        return Value(self.roll, join(self.roll, self.value, cast("Value[U]", other).value))

    def repeat(self: "Value[tuple[int, U]]", hit: Callable[[U], Result[int]]) -> Result[int]:
        times, how = self.value
        total = 0
        for number in range(1, times + 1):
            self.roll.hit = number
            total += cast("Value[int]", hit(how)).value
        self.roll.hit = 0
        return Value(self.roll, total)


def replay(wiring: Wiring, dice: str) -> Roll:
    """The roll that `dice` records. They must fit the chain exactly."""
    written = Written(dice)
    roll = Roll(wiring, written)
    if call := roll.waiting:
        raise dice_error(f"The dice run out: the {call.purpose} needs {call.dice}d. Is the link cut short?")
    if written.left:
        raise dice_error("There are dice left over when the chain ends, so they belong to another set-up.")
    return roll
