"""GURPS's conditions, and how long each lasts."""

from dataclasses import dataclass
from enum import IntEnum

from armor_roll.rules.effects import FOR_ITS_NEXT_TURN, THIS_TURN, UNTIL_ITS_NEXT_TURN, Condition, Status
from armor_roll.rules.gurps import wounds
from armor_roll.rules.gurps.bodies import Location
from armor_roll.rules.gurps.fighting.sheet import Sheet
from armor_roll.rules.gurps.keys import POSTURES


class Fate(IntEnum):
    UP = 0
    UNCONSCIOUS = 1
    MORTALLY_WOUNDED = 2
    DEAD = 3

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


# Wounds


class Injured(Condition):
    """By an attack, and not only by hand, so that healing it in full clears the rest."""

    is_wound = True


@dataclass(frozen=True)
class Fallen(Condition):
    is_wound = True
    fate: Fate


@dataclass(frozen=True)
class Crippled(Condition):
    is_wound = True
    location: Location
    side: str = ""
    is_destroyed: bool = False

    def is_like(self, other: Condition) -> bool:
        return isinstance(other, Crippled) and (other.location, other.side) == (self.location, self.side)


@dataclass(frozen=True)
class Worn(Condition):
    """DR that a piece of armor, by its number, has lost at one location."""

    is_wound = stacks = True
    piece: int
    location: Location
    dr: int

    def is_like(self, other: Condition) -> bool:
        return isinstance(other, Worn) and (other.piece, other.location) == (self.piece, self.location)


# What a blow leaves for a while


@dataclass(frozen=True)
class Shock(Condition):
    lasts, stacks = FOR_ITS_NEXT_TURN, True
    points: int


class Stunned(Condition):
    pass


class Recovering(Stunned):
    """It will act on its next turn, and defends at −4 until then."""

    lasts = UNTIL_ITS_NEXT_TURN


class OffBalance(Condition):
    """It does nothing for a turn."""

    lasts, stacks = FOR_ITS_NEXT_TURN, True


@dataclass(frozen=True)
class Posture(Condition):
    posture: str


PRONE = Posture("prone")


# Maneuvers and defenses


class AllOutAttack(Condition):
    lasts = UNTIL_ITS_NEXT_TURN


class MoveAndAttack(Condition):
    lasts = UNTIL_ITS_NEXT_TURN


class AllOutDefense(Condition):
    lasts = UNTIL_ITS_NEXT_TURN


class Parried(Condition):
    lasts, stacks = UNTIL_ITS_NEXT_TURN, True


class Blocked(Condition):
    lasts = UNTIL_ITS_NEXT_TURN


@dataclass(frozen=True)
class Retreated(Condition):
    lasts = UNTIL_ITS_NEXT_TURN
    foe: str = ""


# HT rolls that are owed


@dataclass(frozen=True)
class Owed(Condition):
    key: str = ""
    modifier: int = 0

    def is_like(self, other: Condition) -> bool:
        return isinstance(other, Owed) and other.key == self.key


class OwesKnockdown(Owed):
    pass


class OwesDeathCheck(Owed):
    is_wound = True


class OwesRecovery(Owed):
    lasts = UNTIL_ITS_NEXT_TURN


class OwesConsciousness(Owed):
    """It lapses with the turn, unless its owner attacks: whoever does nothing need not roll."""

    lasts = THIS_TURN


class StaysConscious(Condition):
    """It has made its roll ahead of the turn that it is about to take."""

    lasts = THIS_TURN


def hp_left(sheet: Sheet, status: Status) -> int:
    return sheet.hp - status.lost.get("HP", 0)


def fp_left(sheet: Sheet, status: Status) -> int:
    return sheet.fp - status.lost.get("FP", 0)


def fate(sheet: Sheet, status: Status) -> Fate:
    if wounds.is_dead(sheet.hp, hp_left(sheet, status)):
        return Fate.DEAD
    return fallen.fate if (fallen := status.one(Fallen)) else Fate.UP


def posture(status: Status) -> str:
    return low.posture if (low := status.one(Posture)) and low.posture in POSTURES else "standing"


def is_stunned(status: Status) -> bool:
    """And has yet to recover."""
    return status.one(Stunned) == Stunned()
