"""Armor as a fight has left it."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from armor_roll.rules.effects import Status
from armor_roll.rules.game import MOST_PIECES
from armor_roll.rules.gurps.bodies import TORSO, VITALS, Location
from armor_roll.rules.gurps.fighting.conditions import Worn
from armor_roll.rules.gurps.fighting.sheet import Sheet
from armor_roll.rules.gurps.notation import FAMILIES
from armor_roll.rules.gurps.pieces import Piece


def in_all(sheet: Sheet, status: Status) -> list[Worn]:
    """Added up, for each piece and location."""
    lost: Counter[tuple[int, Location]] = Counter()
    for each in status.all(Worn):
        if 0 < each.piece <= len(sheet.armor):
            lost[each.piece, each.location] += each.dr
    return [Worn(piece, location, dr) for (piece, location), dr in lost.items()]


def as_worn(sheet: Sheet, status: Status) -> list[tuple[int, Piece]]:
    """The pieces, each with its number on the sheet. Where one has worn, that part is a piece of its own."""
    numbered = list(enumerate(sheet.armor, 1))
    if not status.one(Worn):
        return numbered
    lost: dict[int, dict[str, int]] = defaultdict(dict)
    for each in in_all(sheet, status):
        lost[each.piece][each.location] = each.dr
    split = [(number, part) for number, piece in numbered for part in _parts(piece, lost[number])]
    if len(split) > MOST_PIECES:
        return [(number, _less(piece, max(lost[number].values(), default=0))) for number, piece in numbered]
    return split


def wears_as(piece: Piece, location: str) -> Location:
    """Torso armor covers the vitals, so they wear as one."""
    return TORSO if location == VITALS and TORSO in piece.covers else Location(location)


def _parts(piece: Piece, lost: Mapping[str, int]) -> list[Piece]:
    alike: dict[int, set[str]] = defaultdict(set)
    for location in sorted(piece.covers):
        alike[lost.get(wears_as(piece, location), 0)].add(location)
    return [_less(piece, points).replace(covers=frozenset(covers)) for points, covers in sorted(alike.items())]


def _less(piece: Piece, points: int) -> Piece:
    against = {f"vs_{family}": max(piece.dr_against(family) - points, 0) for family in FAMILIES}
    return piece.replace(dr=max(piece.dr - points, 0), **against)
