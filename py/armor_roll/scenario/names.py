"""Telling apart things that have the same name."""

import re
from collections.abc import Iterable
from itertools import count

from armor_roll.scenario.keys import LONGEST_NAME
from armor_roll.wording import isolated, listed_at_most

_NUMBER = r" [0-9]{1,3}$"


class Names:
    """Hands out `Orc`, or else `Orc 2`, `Orc 3` and so on, in a time that does not grow with how many there are."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, count[int]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._taken

    def claim(self, name: str) -> str:
        if name in self._taken:
            stem = re.sub(_NUMBER, "", name)[: LONGEST_NAME - 6].rstrip()
            numbers = self._numbers.setdefault(stem, count(2))
            name = next(numbered for number in numbers if (numbered := f"{stem} {number}") not in self._taken)
        self._taken.add(name)
        return name


def tallied(names: Iterable[str], most: int = 4) -> str:
    """Such as `Troll and Orc ×6`."""
    alike: dict[str, list[str]] = {}
    for each in names:
        alike.setdefault(re.sub(_NUMBER, "", each), []).append(each)
    told = [f"{isolated(stem)} ×{len(each)}" if each[1:] else isolated(each[0]) for stem, each in alike.items()]
    return listed_at_most(told, most)
