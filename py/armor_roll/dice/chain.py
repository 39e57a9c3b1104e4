"""What a rule set is written against.

A *stage* is a plain function. It asks its dice for throws, notes its working, and returns a small hashable
value. A rule set wires its stages once with `run`, `then`, `combine` and `repeat`. `rolled.py` carries the
wiring out for one roll, and `exact.py` for every roll at once.
"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
V = TypeVar("V")


class Notes(Protocol):
    def note(self, step: Callable[P, object], /, *figures: P.args, **named: P.kwargs) -> None:
        """Record `step(*figures)` with the throw just made. Odds keep no record, so they never build it."""


class Dice(Notes, Protocol):
    def throw(self, count: int, purpose: str) -> int:
        """The total of `count` six-sided dice. A purpose comes up at most once in a hit."""


class Result(Protocol[T_co]):
    """What a stage gave: one value for a roll, all of them with their ways for odds."""

    def map(self, change: Callable[[T_co], U]) -> "Result[U]": ...

    def then(self, onward: "Callable[[T_co], Result[U]]") -> "Result[U]":
        """Continue from this result."""

    def combine(self, other: "Result[U]", join: Callable[[Notes, T_co, U], V]) -> "Result[V]":
        """Join this result to an independent one, without dice."""

    def repeat(self: "Result[tuple[int, U]]", hit: "Callable[[U], Result[int]]") -> "Result[int]":
        """For a result of `(times, how)`, the sum of that many `hit(how)`. No hit may be negative."""


class Chain(Protocol):
    def certain(self, value: U) -> Result[U]:
        """A result that needs no stage."""

    def run(self, stage: Callable[Concatenate[Dice, P], U], /, *args: P.args, **named: P.kwargs) -> Result[U]:
        """Run a stage. Its arguments must be hashable, and it must depend on nothing else."""
