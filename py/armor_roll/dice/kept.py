"""Throws that stay on the table while an attack is corrected."""

from collections.abc import Iterable
from typing import NamedTuple

from armor_roll.dice.sources import Call, OutOfDiceError, Throw, Thrown


class Kept(NamedTuple):
    """A throw, and the victim that it was for, where there can be several."""

    call: Call
    throw: Throw
    victim: str = ""


def as_kept(thrown: Thrown, victim: str = "") -> tuple[Kept, ...]:
    return tuple(Kept(call, throw, victim) for call, throw in thrown.values())


def as_thrown(kept: Iterable[Kept], victim: str = "") -> Thrown:
    return {each.call.place: (each.call, each.throw) for each in kept if each.victim == victim}


class Entered:
    """The throws from the pad, for as long as they are the ones that the chain asks for."""

    def __init__(self, throws: tuple[Kept, ...]) -> None:
        self._throws, self.used = throws, 0

    def __call__(self, call: Call) -> Throw:
        if self.used == len(self._throws) or self._throws[self.used].call != call:
            raise OutOfDiceError(call)
        self.used += 1
        return self._throws[self.used - 1].throw
