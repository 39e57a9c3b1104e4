"""What a point of penetrating damage does to each part of each kind of body."""

from enum import StrEnum
from functools import cache

from armor_roll.rules.gurps.bodies import EYE, FACE, LIMBS, NECK, SKULL, VITALS, Location


class Body(StrEnum):
    LIVING = "living"
    UNLIVING = "unliving"
    HOMOGENEOUS = "homogeneous"
    DIFFUSE = "diffuse"


LIVING, UNLIVING, HOMOGENEOUS, DIFFUSE = Body

Ratio = tuple[int, int]

INTERNAL_EXPLOSION = (3, 1)

_ONE, _HALF_AGAIN, _DOUBLE = (1, 1), (3, 2), (2, 1)
_BASE = {"pi-": (1, 2), "cut": _HALF_AGAIN, "pi+": _HALF_AGAIN, "imp": _DOUBLE, "pi++": _DOUBLE}
_AT: dict[Location, dict[str, Ratio]] = {
    FACE: {"cor": _HALF_AGAIN},
    NECK: {"cr": _HALF_AGAIN, "cor": _HALF_AGAIN, "cut": _DOUBLE},
    VITALS: dict.fromkeys(("imp", "pi-", "pi", "pi+", "pi++"), (3, 1)),
    **{limb: dict.fromkeys(("imp", "pi+", "pi++"), _ONE) for limb in LIMBS},
}
_TOLERANCE_DIVIDES = {
    UNLIVING: {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5},
    HOMOGENEOUS: {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10},
}


@cache
def wounding(kind: str, tight_beam: bool, location: Location, body: Body) -> Ratio:
    base = _BASE.get(kind, _ONE)
    has_organs = body is UNLIVING and location in (SKULL, EYE, VITALS)
    if kind in _TOLERANCE_DIVIDES.get(body, ()) and not has_organs:
        return 1, _TOLERANCE_DIVIDES[body][kind]
    if kind in ("tox", "fat") or body in (HOMOGENEOUS, DIFFUSE):
        return base
    if location in (SKULL, EYE):
        return 4, 1
    if location is VITALS and tight_beam:
        return _DOUBLE
    return _AT.get(location, {}).get(kind, base)


def limb_cap(location: Location, hp: int) -> int:
    return hp // LIMBS[location] + 1


def diffuse_cap(family: str) -> int:
    return 1 if family in ("imp", "pi") else 2
