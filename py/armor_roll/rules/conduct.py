"""How a rule set takes part in a fight: what its combatants are, and what wounds do to them.

Each rule set's folder has a `combatant.py` that exports `CONDUCT`.
"""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from typing import Any, NamedTuple, Protocol, TypeVar

from armor_roll.dice.rolled import Roll
from armor_roll.errors import Offer, Pairs
from armor_roll.scenario.keyed import Keyed
from armor_roll.scenario.keys import Name

MOST_WEAPONS = 100


class Sheet(Keyed):
    """A saved combatant's keys. Its armor is the list `a`, and its weapons are the list `w`."""

    combatant = Name("name", None)


class Weapon(Keyed):
    name = Name("name", None)


class Wound(NamedTuple):
    """What one roll took, by gauge. It is `fresh` until the victim next attacks."""

    losses: dict[str, int]
    marks: tuple[str, ...] = ()
    fresh: bool = False


class Condition(NamedTuple):
    """A combatant's wounds, added up."""

    lost: Counter[str]
    freshly_lost: Counter[str]
    marks: tuple[str, ...]

    @classmethod
    def of(cls, wounds: Iterable[Wound]) -> "Condition":
        lost: Counter[str] = Counter()
        freshly_lost: Counter[str] = Counter()
        marks: list[str] = []
        for wound in wounds:
            lost.update(wound.losses)
            freshly_lost.update(wound.losses if wound.fresh else {})
            marks += wound.marks
        return cls(+lost, +freshly_lost, tuple(dict.fromkeys(marks)))


class Gauge(NamedTuple):
    name: str
    left: int
    most: int


SheetT = TypeVar("SheetT", bound=Sheet)


class Conduct(Protocol[SheetT]):
    """Methods that return `Pairs` give changes to a scenario's keys."""

    sheet: type[SheetT]
    blow_keys: tuple[str, ...]
    """The keys that belong to one attacker's blow, and so do not pass to the next attacker."""
    stance_keys: tuple[str, ...]
    """Likewise for the target."""
    rested: Pairs
    """Takes back what a fresh wound cost its victim's one next attack."""

    def gauges(self, sheet: SheetT, condition: Condition) -> list[Gauge]: ...

    def state(self, sheet: SheetT, condition: Condition) -> list[str]:
        """In a few words each, worst first."""

    def is_out(self, sheet: SheetT, condition: Condition) -> bool:
        """Whether it can no longer fight or defend."""

    def attacking(self, sheet: SheetT, weapon: Any) -> Pairs: ...

    def attack_offers(self, sheet: SheetT, weapon: Any, condition: Condition) -> list[Offer]: ...

    def targeted(self, sheet: SheetT) -> Pairs:
        """The unhurt target's own keys, armor aside."""

    def wounded(self, sheet: SheetT, condition: Condition) -> Pairs: ...

    def defenses(self, sheet: SheetT, condition: Condition, attack: Pairs) -> list[Offer]:
        """The first is the usual one against this attack."""

    def wound(self, attack: Any, roll: Roll, sheet: SheetT, condition: Condition) -> Wound: ...

    def shareable(self, condition: Condition) -> tuple[str, ...]:
        """The gauges among which the victim may share out a hit."""


def conduct(rules: str) -> Conduct[Any]:
    found: Conduct[Any] = import_module(f"armor_roll.rules.{rules}.combatant").CONDUCT
    return found


def carried(record: Keyed, shared: type[Keyed]) -> Pairs:
    """The keys that `record` has from `shared`. Those at their defaults are empty, so they reset the form's."""
    pairs = record.pairs()
    return {name: pairs.get(name, "") for name in shared.keys}
