"""The shapes of a blow. It flies to the right and strikes at the origin, on a stage 124 high."""

from armor_roll.page.views.kit.html import Html, fragment, tag
from armor_roll.rules.story import End, Missile, Surface

_RADIUS = 170


def paths(transform: str | None = None, /, **outlines: str) -> Html:
    """A group with a path for each class."""
    return tag("g", (tag(f"path.{name}", d=outline) for name, outline in outlines.items()), transform=transform)


def around(degrees: float) -> str:
    """The transform that slides a shape along the armor, which is the edge of a circle."""
    return f"rotate({degrees} {_RADIUS} 0)"


def _band(depth: float, width: float, color: str, dashes: str | None = None) -> Html:
    # With one length for every band, their dashes line up around the curve.
    look = {"stroke": color, "stroke_width": width, "stroke_dasharray": dashes}
    return tag("circle", cx=_RADIUS, r=_RADIUS - depth, pathLength=1080, **look)


def _rings(depth: float) -> Html:
    return fragment(_band(depth, 10, "#c6d1dd", "0 10"), _band(depth, 6.5, "#1d242e", "0 10"))


def armor(surface: Surface) -> Html:
    padding = _band(16, 22, "#261e1e")
    if surface == "plate":
        steel = _band(10, 20, "#66788d"), _band(7, 14, "#b4c2d1"), _band(3, 3, "#f2f7fc")
        return fragment(padding, steel, _band(11, 6, "#46556a", "0 27"), _band(10.5, 3.5, "#fff", "0 27"))
    if surface == "leather":
        stitches = (_band(depth, 1.3, "#ffe9c4", "4 5") for depth in (5, 15))
        return fragment(padding, _band(10, 20, "#6e3f1a"), _band(9.5, 16, "#b06f30"), stitches)
    if surface == "mail":
        return fragment(padding, _rings(4), _rings(18), tag("g", _rings(11), transform=around(1.67)))
    if surface == "field":
        haze = _band(13, 28, "#12303f"), _band(2, 24, "#5cd6ff30"), _band(2, 9, "#5cd6ff66")
        return fragment(haze, _band(1, 2, "#f2f7fc"), _band(13, 2, "#5cd6ff", "14 6"), _band(21, 2, "#5cd6ff", "0 5"))
    return Html()


BODY = fragment(tag("circle.flesh", cx=_RADIUS, r=_RADIUS - 1), (_band(at, at * 2, "#ffffff08") for at in (18, 36, 54)))

_SWOOSH = paths(swoosh="M3-5Q-18-44-70-46q34 18 40 62z", wave="M-2-13Q-18-38-46-44")
MISSILES: dict[Missile, Html] = {
    "blade": fragment(
        _SWOOSH,
        paths(
            "rotate(-36)",
            grip="M-90 0h16",
            steel="M6 0l-14-6-66 1V5l66 1z",
            shade="M6 0h-80v5l66 1z",
            brass="M-70-14q-5 14 0 28h-4q-5-14 0-28zM-88 0a4 4 0 1 0 0 .1",
        ),
    ),
    "blunt": fragment(
        _SWOOSH,
        paths(
            "translate(-3 -9) rotate(-42)",
            wood="M-84 0h83",
            grip="M-84 0h20",
            steel="M-29-15l3-4h20l3 4v30l-3 4h-20l-3-4z",
            shade="M-29-11h26v22h-26zm0 0h9v22h-9z",
        ),
    ),
    "point": paths(
        wood="M-140 0h100",
        steel="M0 0q-22-10-32-8l-8 6v4l8 6Q-22 10 0 0",
        shade="M0 0h-40v2l8 6Q-22 10 0 0",
        brass="M-40-3h-6v-5h-4V8h4V3h6z",
    ),
    "arrow": paths(shaft="M-76 0h62", steel="M0 0l-19-7 4 7-4 7z", glow="M-54-1l-9-8h-16l6 8zm0 2l-9 8h-16l6-8z"),
    "bullet": paths(swoosh="M-26-6l-60 6 60 6z", brass="M0 0q-6-7-17-7h-11V7h11Q-6 7 0 0", shade="M-24-7h3V7h-3z"),
    "beam": paths(glow="M0-17L4-4 17 0 4 4 0 17-4 4-17 0-4-4z", steel="M5 0a5 5 0 1 0 0 .1"),
    "flame": paths(
        fire="M0 0c0-22-28-24-52-17l12 4q-22 0-42 8l22 1-36 8q24 0 38 6l-10 6C-30 20 0 24 0 0",
        ember="M-4 0c0-15-18-15-34-10l8 4-32 6q18 2 26 6l-6 4C-20 14-4 14-4 0",
        steel="M-7 0c0-10-12-7-26 0 14 7 26 10 26 0",
    ),
    "blast": paths(
        wave="M-16-36q32 36 0 72M-24-26q20 26 0 52",
        fire="M-52-30l8 16 20-10-7 18 19 7-20 7 8 20-20-11-9 19-6-20-22 9 11-17-20-9 21-6-8-18 19 9z",
        ember="M-51-15l5 9 11-4-5 9 8 5-10 2 1 10-9-6-8 9v-11l-12-2 10-6-5-9 10 3z",
    ),
}

_SPARKS = "M-7-14l-7-14M-14-7l-14-8M-14 7l-14 8M-7 14l-7 14"
MARKS: dict[End, Html] = {
    "glanced": paths(sparks="M-8-10l-9-18M-12-2l-16-9M-9 8l-8 6", ember="M9-56L0-6l8 5-9 3-3 10-3-10-9-3 10-4z"),
    "stopped": paths(holds="M4-40q-10 40 0 80", sparks=_SPARKS),
    "bruised": paths(gap="M-2-16Q18 0-2 16z", bruise="M33-11q8 11 0 22M42-20q14 20 0 40M52-29q20 29 0 58"),
    "chink": paths(gap="M-3-10l32 3V7l-32 3z", holds="M1-24L0-10l22 2M1 24L0 10l22-2"),
    "through": paths(
        gap="M-3-15l9 6 4-6 6 7 13-4v24l-9-4-5 7-6-6-12 6z",
        metal="M-7-18l-11-9 12-1zM-12 15l-12 3 6 8zM-4 25l-6 10 8-1zM-22-11l-8-1 2-6z",
    ),
}
WOUND = paths(wound="M4-22l6 13 15-7-7 14 16 6-16 4 5 15-14-9-8 13-3-15-15 1 10-12-10-11 15 1z")
DIE = paths(
    cube="M0-11l10 5V6L0 11l-10-5V-6zM-10-6L0-1l10-5L0-1v12V-1z", pips="M0-6h0M-7-1h0M-3 6h0M3 6h0M5 2.5h0M7-1h0"
)

# Where the hips are and how the trunk leans, the legs, and the arms.
_POSES = {
    "missed": ("translate(44 22)", "M40 22l-5 16v16h-5M48 22l5 16 3 16", "M34-2l-7 13-6 9M54-2l7 12-1 13"),
    "dodge": (
        "translate(70 30) rotate(56)",
        "M68 30l-22 4-12 20h-5M70 32l-6 20h20",
        "M84 10L66 2l-14 3M94 24l6 16 9 13",
    ),
    "parry": (
        "translate(50 22) rotate(-4)",
        "M48 22L29 33l-1 21h-5M52 22l11 17 16 15",
        "M40-1L28 12H14M58-2l15 3 6-13",
    ),
    "block": ("translate(52 24) rotate(-16)", "M48 24L29 33l-1 21h-5M52 22l11 17 16 15", "M38 2L16 8M54-2l14 7-6 9"),
}
GUARDS = {
    "dodge": paths(wave="M62-20q16-6 28 2M64-12q10-3 17 2"),
    "parry": paths(
        steel="M12 4L-8-46l-7-7v10L6 6z", brass="M-2 8l21-9 2 4-21 9z", sparks="M8-26l9-9M-12-28l-12-6M1 2l-4 14"
    ),
    "block": paths(
        shield="M1-24q14 0 16-5 2 5 16 5C35 8 28 24 17 32 6 24-1 8 1-24",
        brass="M2-2l15-11L32-2l-1 9L17-3 3 7z",
        sparks=_SPARKS,
    ),
}


def person(pose: str) -> Html:
    hips, legs, arms = _POSES[pose]
    trunk = paths(
        hips,
        glow="M-1-47q2-10 12-7t8 14q-6-8-14-4z",
        metal="M-8-7q-8-14-3-20 11-5 22 0 4 6-3 20l4 12q-12 4-24 0zM-9-31v-9a8 9 0 0 1 17 0v8z",
        shade="M-8-8H8v4H-8zM3-29l8 2q4 6-3 20l4 12-8 2q3-18-1-36",
        gap="M-9-41H2v3h-6v6h-2v-6h-3z",
    )
    return fragment(paths(limbs=legs + arms), trunk)
