"""Each body plan's parts, from back to front, on a stage 150 wide and 110 high with x = 0 down its middle."""

from typing import NamedTuple

from armor_roll.rules.gurps.bodies import (
    ARM,
    EYE,
    FACE,
    FIN,
    FOOT,
    GROIN,
    HAND,
    LEG,
    NECK,
    SKULL,
    TAIL,
    TORSO,
    VITALS,
    WING,
    Location,
)


class Part(NamedTuple):
    """A stroke `width` thick, filled if it is closed. A paired part is mirrored too."""

    location: Location
    outline: str
    width: int = 2
    is_paired: bool = False
    place: str | None = None


def _moved(place: str, *parts: Part) -> list[Part]:
    return [part._replace(place=place) for part in parts]


def _heart(x: int, y: int) -> Part:
    return Part(VITALS, f"M{x} {y}c6-8 16 3 0 13-16-10-6-21 0-13z")


_HEAD = (
    Part(FACE, "M-10 13h20v8l-6 7h-8l-6-7z"),
    Part(SKULL, "M-10 12Q-11 2 0 0q11 2 10 12z"),
    Part(EYE, "M-6 14H6", 5),
)
_SNOUT = (
    Part(FACE, "M0-8l-20 8q-2 8 4 9L6 11z"),
    Part(SKULL, "M-4-7q6-6 12-4l7-6q3 8 0 14 2 12-9 14z"),
    Part(EYE, "M-5-2h0", 8),
)
_TRUNK = (
    Part(HAND, "M45 61l7-3 6 8-2 7-7 1-3-6-4-2z", 3, True),
    Part(ARM, "M16 35q13-4 18 9l7 5 9 9-7 6-11-9-14-7z", 2, True),
    Part(NECK, "M0 26v8", 13),
    Part(TORSO, "M-8 35q8 3 16 0l11 2q2 14-7 29h-24q-9-15-7-29z"),
    _heart(0, 46),
    *_HEAD,
)
_UPRIGHT = [
    Part(FOOT, "M11 100h9q10 3 11 7H11z", 3, True),
    Part(LEG, "M1 68h12q7 9 7 17l1 14H11L7 87z", 2, True),
    Part(GROIN, "M-12 67h24Q9 78 0 82q-9-4-12-15z"),
    *_TRUNK,
]
_SNAKEMAN = [Part(TORSO, "M11 64c0 20-30 18-30 26 0 12 50-14 78 14-30-14-94 18-94-14 0-14 22-12 24-26z"), *_TRUNK]

_WING = "M0 0Q-6-26 12-42q22 0 44 10-14 2-14 12-12 0-14 10-10 0-12 12z"
_BEAST = (
    Part(TAIL, "M38 48q30-10 26 18 0 8 7 12-20 2-18-16 0-8-12-6z"),
    Part(FOOT, "M-31 103h-5M-9 103h-5M23 103h-5M46 103h-5", 9),
    Part(
        LEG,
        "M-30 62h14l-10 22-1 14h-7l-1-16zM-16 66h14l-4 32h-7z"
        "M16 62h14l-6 22 3 14h-8l-5-14zM27 60h17l1 18 6 6-1 14h-7l-1-10z",
    ),
    Part(TORSO, "M-20 43q24 6 48 1c22-2 20 24 4 25q-22 0-48 7c-22 0-24-30-4-33z"),
    Part(GROIN, "M12 70q2-13 20-13 6 6 0 12z"),
    _heart(-14, 56),
)
_FOUR_LEGGED = [
    *_moved("translate(-4 44)", Part(WING, _WING)),
    Part(NECK, "M-36 20q14 8 26 26l-20 18q-4-18-17-30z"),
    *_BEAST,
    *_moved("translate(-48 26)", *_SNOUT),
]
_CENTAUR = [*_moved("translate(10 10) scale(.95)", *_BEAST[:-1]), *_moved("translate(-8 0) scale(.8)", *_TRUNK)]
_BIRD = [
    Part(WING, "M10 42Q30 16 72 14q-2 12-12 16l6 2q-4 9-16 10l5 4q-8 7-18 5l2 5q-12 8-27 6z", 2, True),
    Part(TAIL, "M0 76l13 28q-13 7-26 0z"),
    Part(LEG, "M10 70l12 12 4 10", 9, True),
    Part(FOOT, "M27 95l-3 9m3-9l6 8m-6-8l10 2", 5, True),
    Part(GROIN, "M0 74v3", 16),
    Part(NECK, "M0 24v14", 14),
    Part(TORSO, "M0 37c24 0 20 36 0 36s-24-36 0-36z"),
    _heart(0, 49),
    Part(FACE, "M-4 8q-18 0-18 14l8-3 16 7z"),
    Part(SKULL, "M-7 8q4-8 19-6l-4 5q6 10 0 19-14 0-15-18z"),
    Part(EYE, "M-4 13h0", 7),
]

# Seen from above, with the face at the top.
_BUG_HEAD = (
    Part(FACE, "M-11 16Q-12 4-4 1l-1 7H5L4 1q8 3 7 15z"),
    Part(SKULL, "M-11 17h22q0 12-11 12t-11-12z"),
    Part(EYE, "M10 15h0", 8, True),
)
_BUG_NECK = Part(NECK, "M0 28v10", 14)
_THORAX = _BUG_NECK, Part(TORSO, "M0 37c22 0 22 38 0 38s-22-38 0-38z"), _heart(0, 51)
_ABDOMEN = Part(GROIN, "M0 70c24 0 16 30 0 37-16-7-24-37 0-37z")
_INSECT = [
    Part(LEG, "M10 46l22-8 8-18M12 56l26 2 20 8M10 66l20 14 6 16", 8, True),
    Part(FOOT, "M41 17l4-6M60 67l7 2M37 99l5 4", 9, True),
    _ABDOMEN,
    Part(WING, "M10 48Q40 26 70 36q4 16-30 18 22 10 18 24-26 4-48-20z", 2, True),
    *_THORAX,
    *_BUG_HEAD,
]
_SPIDER = [
    Part(LEG, "M10 44l20-14 4-24M12 52l32-8 22-20M12 60l32 4 22 18M10 68l20 12 10 24", 7, True),
    _ABDOMEN,
    *_THORAX,
    *_BUG_HEAD,
]
_CRAB = [
    Part(TAIL, "M-7 72C-12 110 36 116 36 96q0-8-14-10l6 7C24 104 4 98 7 72z"),
    Part(LEG, "M16 52l28-2 16 8M16 61l26 4 12 12M12 69l20 6 14 14", 7, True),
    Part(FOOT, "M62 60l5 6M56 79l3 7M48 92l2 7", 8, True),
    Part(ARM, "M14 44l20-4 4-10Q24 20 32 4l8 14 6-14q12 18-4 28l-4 10z", 6, True),
    _BUG_NECK,
    Part(TORSO, "M0 37c36 0 30 40 0 40s-36-40 0-40z"),
    _heart(0, 51),
    *_BUG_HEAD,
]
_OCTOPUS = [
    Part(ARM, "M12 66q26 8 38-6t16 2M10 70q16 22 34 16t14 12M4 72q0 26 18 30", 9, True),
    Part(TORSO, "M0 0c32 0 28 34 14 42h-28C-28 34-32 0 0 0z"),
    _heart(0, 13),
    Part(NECK, "M-11 40h22", 10),
    Part(FACE, "M-16 58h32q4 18-16 18t-16-18z"),
    Part(SKULL, "M-13 45h26l3 12h-32z"),
    Part(EYE, "M10 58h0", 10, True),
]
_SERPENT = [
    *_moved("translate(-4 48)", Part(WING, _WING)),
    Part(TAIL, "M30 85q30 2 28-30 22 48-28 48z"),
    Part(NECK, "M-36 20q22 4 6 28", 16),
    Part(TORSO, "M-31 50c-14 22-32 44 0 44 22 0 16-38 36-38s8 38 27 38", 20),
    _heart(-39, 81),
    *_moved("translate(-48 20)", _SNOUT[0], Part(SKULL, "M-4-7q18-8 20 6T6 11z"), _SNOUT[2]),
]
_FISH = [
    Part(TAIL, "M36 54q14-22 34-28-12 28 0 56-20-6-34-28z"),
    Part(FIN, "M-18 32Q-4 8 20 8q-6 14 2 32zM-14 74q6 20 24 24-4-12 0-26z"),
    Part(TORSO, "M-36 32q44-10 82 22-38 32-82 22z"),
    _heart(-12, 51),
    Part(FACE, "M-70 54h40q0 14-6 22-20-4-31-15l12-3z"),
    Part(SKULL, "M-70 52q12-15 34-20 6 8 6 20z"),
    Part(EYE, "M-50 50h0", 10),
]

FIGURES = {
    "humanoid": _UPRIGHT,
    "snakeman": _SNAKEMAN,
    "centaur": _CENTAUR,
    "avian": _BIRD,
    "arachnoid": _SPIDER,
    "ichthyoid": _FISH,
    **dict.fromkeys(("quadruped", "winged-quadruped"), _FOUR_LEGGED),
    **dict.fromkeys(("hexapod", "winged-hexapod"), _INSECT),
    **dict.fromkeys(("cancroid", "scorpion"), _CRAB),
    **dict.fromkeys(("octopod", "squid"), _OCTOPUS),
    **dict.fromkeys(("vermiform", "winged-vermiform", "serpentoid"), _SERPENT),
}
