"""A sheet's hit locations, matched to ours."""

from collections.abc import Iterator
from typing import NamedTuple

from armor_roll.imports.gcs import tree
from armor_roll.imports.gcs.tree import Node
from armor_roll.imports.report import Imported, one_line
from armor_roll.rules.angle.body import LOCATIONS
from armor_roll.wording import listed

_ALSO_CALLED = {
    "eye": ("eyes",),
    "torso": ("chest",),
    "groin": ("abdomen",),
    "arm": ("arms", "rightarm", "leftarm"),
    "leg": ("legs", "rightleg", "leftleg"),
    "hand": ("hands", "righthand", "lefthand"),
    "foot": ("feet", "rightfoot", "leftfoot"),
}


class Place(NamedTuple):
    """One of our locations on a sheet. A nested place has the DR of all the `ids` that it lies within."""

    ids: frozenset[str]
    own_dr: float = 0
    totals: Node | None = None
    """The sheet's own sums, if it has any that can be trusted."""


def read_body(character: Node, report: Imported) -> dict[str, Place]:
    """A place for each of our locations, whether or not the sheet's body has it."""
    settings = character.get("settings") or {}
    body = settings.get("body_type") or settings.get("hit_locations") or {}
    found: dict[str, Place] = {}
    for id, place in _places(body, Place(frozenset())):
        found.setdefault(id, place)
    matched = {ours: next((id for id in (ours, *_ALSO_CALLED.get(ours, ())) if id in found), "") for ours in LOCATIONS}
    if found:
        report.guessed += [
            f"The sheet’s {id} stands for the {ours}." for ours, id in matched.items() if id not in ("", ours)
        ]
        others = [one_line(id) + _dr_there(place) for id, place in found.items() if id not in matched.values()]
        missing = [ours for ours, id in matched.items() if not id]
        if others:
            report.skipped.append(f"Locations that Armor Roll does not have: {listed(others)}.")
        if missing:
            report.guessed.append(f"This body has no {listed(missing, 'or')}.")
        if others or missing:
            report.guessed.append("Random locations still come from the humanoid table.")
    return {ours: found.get(id) or Place(frozenset({ours})) for ours, id in matched.items()}


def _dr_there(place: Place) -> str:
    dr = int(tree.number(place.totals.get("all")) if place.totals else place.own_dr)
    return f" (DR {dr:,})" if dr else ""


def _places(table: Node, within: Place) -> Iterator[tuple[str, Place]]:
    for location in table.get("locations") or ():
        id = str(location.get("id")).lower()
        totals = tree.calc(location).get("dr")
        own_dr = within.own_dr + tree.number(location.get("dr_bonus"))
        # Early files store a bare number, and it is wrong.
        place = Place(within.ids | {id}, own_dr, totals if isinstance(totals, dict) else None)
        yield id, place
        yield from _places(location.get("sub_table") or {}, place)
