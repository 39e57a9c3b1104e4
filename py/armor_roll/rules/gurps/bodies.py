"""Hit locations, and the tables that say which ones a body has."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from armor_roll.errors import InputError, quoted
from armor_roll.scenario.typed import tidy
from armor_roll.wording import listed


class Location(StrEnum):
    SKULL = "skull"
    BRAIN = "brain"
    EYE = "eye"
    FACE = "face"
    NECK = "neck"
    TORSO = "torso"
    VITALS = "vitals"
    GROIN = "groin"
    ARM = "arm"
    HAND = "hand"
    LEG = "leg"
    FOOT = "foot"
    WING = "wing"
    TAIL = "tail"
    FIN = "fin"


class Spread(StrEnum):
    """Where an attack goes when it is aimed at no one location."""

    RANDOM = "random"
    AREA = "area"


SKULL, BRAIN, EYE, FACE, NECK, TORSO, VITALS, GROIN, ARM, HAND, LEG, FOOT, WING, TAIL, FIN = Location
RANDOM, AREA = Spread

Aim = Location | Spread

TO_HIT: dict[Aim, int] = {
    **{SKULL: -7, BRAIN: -7, EYE: -9, FACE: -5, NECK: -5, TORSO: 0, VITALS: -3, GROIN: -3},
    **{ARM: -2, HAND: -4, LEG: -2, FOOT: -4, WING: -2, TAIL: -3, FIN: -4, RANDOM: 0, AREA: 0},
}
OWN_DR = {SKULL: 2, BRAIN: 1}
HEAD = frozenset((SKULL, BRAIN, FACE, EYE))
NEAR_MISS_HITS_TORSO = HEAD | {NECK, GROIN, VITALS}
PINPOINT_ONLY = (VITALS, EYE)
PAIRED = (EYE, ARM, HAND, LEG, FOOT, WING)
SIDES = ("right", "left")

LIMBS = {ARM: 2, LEG: 2, WING: 2, HAND: 3, FOOT: 3, TAIL: 3, FIN: 3}
"""An injury over HP divided by this cripples the part, and one point more is all that it can take."""
CRIPPLED_OVER = {**LIMBS, EYE: 10}

_QUADRUPED = "3-4 skull,5 face,6 neck,7-8 leg,12 groin,13-14 leg,15-16 foot,17-18 tail"
_HEXAPOD = "3-4 skull,5 neck,6 face,7-8 leg,11 leg,12 groin,13-14 leg,15-16 foot,17-18 leg"
_CANCROID = "3-4 skull,5 face,6 neck,7-8 arm,13-16 leg,17-18 foot"
_VERMIFORM = "3-4 skull,5 face,6-8 neck"
PLANS = {
    "humanoid": "3-4 skull,5 face,6-7 right leg,8 right arm,11 groin,12 left arm,13-14 left leg,15 hand,16 foot,"
    "17-18 neck",
    "quadruped": _QUADRUPED,
    "winged-quadruped": _QUADRUPED.replace("12 groin", "12 wing"),
    "avian": _QUADRUPED.replace("7-8 leg", "7-8 wing"),
    "hexapod": _HEXAPOD,
    "winged-hexapod": "3-4 skull,5 neck,6 face,7-8 leg,11 leg,12 wing,13-16 leg,17-18 foot",
    "centaur": "3-4 skull,5 neck,6 face,7-8 leg,12 groin,13-14 leg,15-16 arm,17-18 hand",
    "arachnoid": "3-4 brain,5 neck,6 face,7-8 leg,12 groin,13-18 leg",
    "cancroid": _CANCROID,
    "scorpion": _CANCROID + ",12 tail",
    "octopod": "3-4 brain,5 face,6 neck,7-8 arm,13-18 arm",
    "squid": "3-4 brain,5 face,6 neck,7-8 arm,13-16 arm",
    "ichthyoid": "3-4 skull,5 face,6 fin,13-16 fin,17-18 tail",
    "vermiform": _VERMIFORM,
    "winged-vermiform": _VERMIFORM + ",15-18 wing",
    "serpentoid": _VERMIFORM + ",17-18 tail",
    "snakeman": "3-4 skull,5 face,6 neck,7-8 arm,13-14 arm,17-18 hand",
    "object": "3-18 torso",
}
"""Each body's table for 3d. What a table leaves out is the torso."""

LARGE_EYED = ("ichthyoid", "octopod", "squid")
LACKS = ("brain", "vitals", "neck", "eyes", "head")
TABLE_WANTED = "rolls of 3d and their locations, such as 3-4 skull, 5 face, 6-8 right arm"

_LOST_WITH = {"neck": (NECK,), "eyes": (EYE,), "head": (SKULL, BRAIN, FACE)}
_TOTALS = range(3, 19)


class Place(NamedTuple):
    """A location, with its side if the table gives one."""

    location: Location
    side: str = ""

    def __str__(self) -> str:
        return f"{self.side} {self.location}".strip()


class HitTable(NamedTuple):
    """A place for each total of 3d."""

    places: tuple[Place, ...]

    def at(self, total: int) -> Place:
        return self.places[total - _TOTALS.start]

    def __str__(self) -> str:
        runs = [(list(totals), place) for place, totals in groupby(_TOTALS, self.at) if place != Place(TORSO)]
        rows = [f"{run[0]}-{run[-1]} {place}" if run[1:] else f"{run[0]} {place}" for run, place in runs]
        return ",".join(rows) or PLANS["object"]


@lru_cache(maxsize=64)
def read_table(text: str) -> HitTable:
    places: dict[int, Place] = {}
    for row in filter(str.strip, re.split(r"[,;]", tidy(text))):
        found = re.fullmatch(r" ?([0-9]{1,2})(?: ?- ?([0-9]{1,2}))?:? ?(?:(right|left) )?([a-z]+) ?", row)
        if not found:
            raise InputError(f"Type {TABLE_WANTED}, not {quoted(row)}.")
        if found[4] not in TO_HIT or found[4] in (RANDOM, AREA):
            raise InputError(f"{quoted(found[4])} is not a location. Use {listed(Location, 'or')}.")
        totals = range(int(found[1]), int(found[2] or found[1]) + 1)
        if not totals or any(total in places or total not in _TOTALS for total in totals):
            raise InputError(f"Give each roll from 3 to 18 at most once: see {quoted(row)}.")
        places |= dict.fromkeys(totals, Place(Location(found[4]), found[3] or ""))
    return HitTable(tuple(places.get(total, Place(TORSO)) for total in _TOTALS))


class Anatomy:
    """A body as an attack meets it. There is one of these for each body, so they compare by identity."""

    def __init__(self, plan: str, own_table: HitTable | None, lacks: frozenset[str]) -> None:
        lost = {location for part in lacks for location in _LOST_WITH.get(part, ())}
        places = (own_table or read_table(PLANS[plan])).places
        self.table = HitTable(tuple(Place(TORSO) if place.location in lost else place for place in places))
        self.rolled = tuple(dict.fromkeys(place.location for place in self.table.places))
        """The locations that a random hit can land on."""
        unrolled = {TORSO} if plan == "object" else {TORSO, EYE, VITALS} - lost
        self.locations = tuple(each for each in Location if each in self.rolled or each in unrolled)
        self.has_brain = lacks.isdisjoint(("brain", "head"))
        self.has_vitals = "vitals" not in lacks
        self._has_large_eyes = plan in LARGE_EYED

    def to_hit(self, aimed_at: Aim) -> int:
        return -8 if aimed_at is EYE and self._has_large_eyes else TO_HIT[aimed_at]

    def wounded_as(self, location: Location) -> Location:
        """The location whose wounding multipliers apply."""
        if location in HEAD and not self.has_brain:
            return FACE
        if location in (VITALS, GROIN) and not self.has_vitals:
            return TORSO
        return SKULL if location is BRAIN else location


anatomy_of = cache(Anatomy)
