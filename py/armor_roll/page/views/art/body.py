"""The figure of a body, each part shaded by its armor."""

from collections.abc import Callable, Mapping

from armor_roll.page.views.art.body_shapes import FIGURES, Part
from armor_roll.page.views.kit.html import Html, fragment, tag
from armor_roll.rules.gurps.bodies import BRAIN, EYE, GROIN, NECK, SKULL, TORSO, Location

# What a part counts as when the body lacks it. The others are left out.
_INSTEAD = {SKULL: BRAIN, NECK: TORSO, GROIN: TORSO}


def figure(plan: str, drs: Mapping[Location, int], chosen: str, tap: Callable[[Location], dict[str, object]]) -> Html:
    if plan not in FIGURES:
        return Html()
    highest = max([1, *drs.values()])
    groups = []
    for part in FIGURES[plan]:
        location = part.location if part.location in drs else _INSTEAD.get(part.location)
        if location is not None and location in drs:
            layers = _layers(part, drs[location] / highest)
            selector = "g.chosen" if location == chosen else "g"
            groups.append(tag(selector, layers, transform=part.place, data_part=location, **tap(location)))
    return tag("svg.figure", groups, viewBox="-75 -2 150 112", aria_hidden="true")


def _layers(part: Part, share: float) -> Html:
    """A part is a thick stroke, so its outline is a thicker one beneath it."""
    shape = {"d": part.outline, "fill": None if part.outline.endswith("z") else "none"}
    layers = fragment(
        tag("path.rim", data_style=f"--width:{part.width}px", **shape),
        tag("path.skin", stroke_width=part.width, **shape),
        tag("path.armor", stroke_width=part.width, opacity=round(share, 2), **shape),
        tag("path.pupil", stroke_width=part.width / 2.5, **shape) if part.location is EYE else None,
    )
    return fragment(layers, tag("g", layers, transform="scale(-1 1)")) if part.is_paired else layers
