"""Hit locations, and what a point of damage does at each."""

from fractions import Fraction
from functools import cache

TO_HIT = {
    "skull": -7,
    "eye": -9,
    "face": -5,
    "neck": -5,
    "torso": 0,
    "vitals": -3,
    "groin": -3,
    "arm": -2,
    "hand": -4,
    "leg": -2,
    "foot": -4,
}
LOCATIONS = tuple(TO_HIT)
BODIES = ("living", "unliving", "homogeneous", "diffuse")
SKULL_DR = 2

RANDOM = {
    total: place
    for place, totals in (
        ("skull", (3, 4)),
        ("face", (5,)),
        ("right leg", (6, 7)),
        ("right arm", (8,)),
        ("torso", (9, 10)),
        ("groin", (11,)),
        ("left arm", (12,)),
        ("left leg", (13, 14)),
        ("hand", (15,)),
        ("foot", (16,)),
        ("neck", (17, 18)),
    )
    for total in totals
}
NEAR_MISS_HITS_TORSO = ("skull", "face", "eye", "neck", "groin", "vitals")
PINPOINT_ONLY = ("vitals", "eye")

LIMBS = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}
"""An injury over HP divided by this cripples the part, and one point more is all that it can take."""
CRIPPLED_OVER = {**LIMBS, "eye": 10}

_HALF_AGAIN = Fraction(3, 2)
_BASE = {
    "pi-": Fraction(1, 2),
    "cut": _HALF_AGAIN,
    "pi+": _HALF_AGAIN,
    "imp": Fraction(2),
    "pi++": Fraction(2),
}
_AT: dict[str, dict[str, Fraction | int]] = {
    "face": {"cor": _HALF_AGAIN},
    "neck": {"cr": _HALF_AGAIN, "cor": _HALF_AGAIN, "cut": 2},
    "vitals": dict.fromkeys(("imp", "pi-", "pi", "pi+", "pi++"), 3),
    **{limb: dict.fromkeys(("imp", "pi+", "pi++"), 1) for limb in LIMBS},
}
_TOLERANCE_DIVIDES = {
    "unliving": {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5},
    "homogeneous": {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10},
}


@cache
def wounding(kind: str, tight_beam: bool, location: str, body: str) -> Fraction:
    base = _BASE.get(kind, Fraction(1))
    has_organs = body == "unliving" and location in ("skull", "eye", "vitals")
    if kind in _TOLERANCE_DIVIDES.get(body, ()) and not has_organs:
        return Fraction(1, _TOLERANCE_DIVIDES[body][kind])
    if kind in ("tox", "fat") or body in ("homogeneous", "diffuse"):
        return base
    if location in ("skull", "eye"):
        return Fraction(4)
    if location == "vitals" and tight_beam:
        return Fraction(2)
    return Fraction(_AT.get(location, {}).get(kind, base))


def injury_cap(family: str, location: str, body: str, hp: int) -> int | None:
    """The most that one hit can do here, if there is a most."""
    caps = []
    if location in LIMBS and family != "fat":
        caps.append(hp // LIMBS[location] + 1)
    if body == "diffuse":
        caps.append(1 if family in ("imp", "pi") else 2)
    return min(caps, default=None)
