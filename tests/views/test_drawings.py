"""The drawing of a blow, and the figure of a body."""

from itertools import product
from typing import get_args
from xml.etree import ElementTree

import pytest

from armor_roll.page.views.art.blow import drawing
from armor_roll.page.views.art.body import figure
from armor_roll.rules.gurps.bodies import ARM, LACKS, LEG, PLANS, TORSO, anatomy_of
from armor_roll.rules.story import End, Missile, Picture, Surface

ENDS = [*((end, "dodge") for end in get_args(End)), ("defended", "parry"), ("defended", "block")]
PICTURES = [
    Picture(end, missile, surface, defense=defense)
    for (end, defense), missile, surface in product(ENDS, get_args(Missile), get_args(Surface))
]
THROUGH = Picture("through", "bullet", "plate")


def parsed(markup):
    root = ElementTree.fromstring(markup)
    assert root.get("aria-hidden") == "true"
    assert not any({"id", "style"} & set(element.attrib) for element in root.iter())
    return root


def shapes(picture):
    """What is drawn, without the words or the labels on the root."""
    return ElementTree.tostring(parsed(drawing(picture)).find("svg"))


def texts(picture):
    return [text.text for text in parsed(drawing(picture)).iter("text") if text.text]


def figure_of(plan, drs, chosen=""):
    return parsed(figure(plan, drs, chosen, lambda location: {"data_tap": location}))


def test_every_combination_is_well_formed():
    for picture, (slant, dice) in product(PICTURES, [(0, (0, 0)), (84, (2, 5))]):
        assert texts(picture._replace(slant=slant, dice=dice))


def test_each_missile_surface_and_end_has_its_own_shapes():
    armored = [picture for picture in PICTURES if picture.surface]
    assert len(set(map(shapes, armored))) == len(armored)


def test_the_armor_is_tilted_by_the_slant():
    assert "--slant:60deg" in parsed(drawing(THROUGH._replace(slant=60))).get("data-style")


@pytest.mark.parametrize(
    ("picture", "verdict"),
    [
        (THROUGH, "Goes through"),
        (THROUGH._replace(surface=""), "Hits"),
        (THROUGH._replace(end="stopped", surface=""), "No harm"),
        (THROUGH._replace(end="defended", defense="parry"), "Parried"),
        (THROUGH._replace(end="missed", defense="parry"), "Misses"),
    ],
)
def test_the_verdict(picture, verdict):
    assert texts(picture) == [verdict]


def test_a_caption_stays_text():
    caption = '</text><b a="1">&amp;'
    assert texts(THROUGH._replace(caption=caption))[1] == caption


@pytest.mark.parametrize(
    ("dice", "lodged", "flying", "words"),
    [((2, 5), 2, 3, "2d of 5d"), ((4, 3), 3, 0, "3d of 3d"), ((20, 600), 6, 6, "20d of 600d")],
)
def test_armor_swallows_dice(dice, lodged, flying, words):
    picture = THROUGH._replace(dice=dice)
    root = parsed(drawing(picture))
    assert len(root.find(".//g[@class='marks lodged']")) == lodged
    assert len(root.find(".//g[@class='flying']")) == flying
    assert texts(picture)[-1] == f"Armor stops {words}"


@pytest.mark.parametrize("plan", [plan for plan in PLANS if plan != "object"])
def test_a_figure_has_exactly_its_bodys_parts(plan):
    for lacks in [(), *((part,) for part in LACKS)]:
        locations = anatomy_of(plan, None, frozenset(lacks)).locations
        assert {part.get("data-tap") for part in figure_of(plan, dict.fromkeys(locations, 0))} == set(locations)


def test_an_object_has_no_figure():
    assert figure("object", {TORSO: 3}, "torso", lambda _: {}) == ""


def test_parts_are_shaded_by_their_share_and_the_chosen_one_is_marked():
    parts = figure_of("humanoid", {TORSO: 8, ARM: 2, LEG: 0}, "arm")
    shades = {part.get("data-tap"): float(part.find("path[@class='armor']").get("opacity")) for part in parts}
    assert shades == {"torso": 1, "arm": 0.25, "leg": 0}
    assert [part.get("data-tap") for part in parts if part.get("class") == "chosen"] == ["arm"]
