"""Damage against DR: what the layers stop, and what the rest does to the body."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

from armor_roll.dice.chain import Dice, Notes
from armor_roll.rules.angle import body
from armor_roll.rules.angle.keys import Attack, Piece
from armor_roll.rules.angle.slant import Slant, kind_against, steps, tenths

_HARDENED_THROUGH = (100, 10, 5, 3, 2, 1)
_BLUNT_TRAUMA_PER = {"cr": 5, "cut": 10, "imp": 10, "pi": 10}


class Layer(NamedTuple):
    """A piece as this attack meets it. The skull is a layer too, with no piece."""

    piece: Piece | None
    kind: str
    dr: int
    divisor: Fraction | None


class Protection(NamedTuple):
    """All that stands between basic damage and injury at one spot, in whole numbers."""

    location: str
    dr: int
    rigid_dr: int
    blunt_per: int  # 0 when there can be no blunt trauma
    wounding_times: int
    wounding_over: int
    cap: int | None


Wound = tuple[str, int, bool]
"""The location, the injury, and whether it penetrated. A plain tuple, as odds make very many."""


class ProtectionStep(NamedTuple):
    cover: "Cover"
    multipliers: list[int]  # in tenths, a layer each
    dr: int


class DamageStep(NamedTuple):
    thrown: int
    rolled: int
    basic: int


class InjuryStep(NamedTuple):
    protection: Protection
    basic: int
    uncapped: int
    injury: int

    @property
    def penetrating(self) -> int:
        return max(self.basic - self.protection.dr, 0)


def hardened(divisor: Fraction | None, levels: int) -> Fraction | None:
    for _ in range(levels):
        if divisor is None or divisor > 1:
            divisor = Fraction(next(lower for lower in _HARDENED_THROUGH if divisor is None or lower < divisor))
    return divisor


class Cover:
    """The armor over one location, worked out once for every slant at which it may be struck."""

    def __init__(self, attack: Attack, location: str) -> None:
        damage = attack.dmg
        family = damage.family
        self.location = location
        self.facing = attack.facing(location)
        self.layers = [
            Layer(p, kind_against(attack, p), p.dr_against(family), hardened(damage.divisor, p.hardened))
            for p in attack.layers(location)
        ]
        if location == "skull":
            self.layers.append(Layer(None, "fixed", body.SKULL_DR, damage.divisor))
        # Each layer's DR ÷ divisor over one denominator, so that the sum is rounded down once.
        common = lcm(*(layer.divisor.numerator for layer in self.layers if layer.divisor))
        self._shares = [
            dr * divisor.denominator * common // divisor.numerator if divisor else 0
            for _, _, dr, divisor in self.layers
        ]
        self._over = 10 * common
        self._least = int(damage.divisor is not None and damage.divisor < 1)
        gives = any(layer.kind == "flexible" and layer.dr for layer in self.layers)
        multiplier = body.wounding(damage.kind, "tbb" in damage.modifiers, location, attack.body)
        self._beneath = (
            _BLUNT_TRAUMA_PER.get(family, 0) if gives else 0,
            multiplier.numerator,
            multiplier.denominator,
            body.injury_cap(family, location, attack.body, attack.hp),
        )

    def protection(self, notes: Notes, slant: Slant) -> Protection:
        multipliers = []
        whole = rigid = 0
        for (piece, kind, _, _), share in zip(self.layers, self._shares, strict=True):
            multiplier = tenths(slant.rung if piece and piece is self.facing else steps(kind, slant.total))
            multipliers.append(multiplier)
            whole += share * multiplier
            if kind != "flexible":
                rigid += share * multiplier
        dr = max(whole // self._over, self._least)
        notes.note(ProtectionStep, self, multipliers, dr)
        return Protection(self.location, dr, rigid // self._over, *self._beneath)


def damage_roll(dice: Dice, attack: Attack) -> int:
    """Basic damage."""
    formula = attack.dmg.formula
    thrown = dice.throw(formula.dice, "damage") if formula.dice else 0
    rolled = formula.value(thrown, attack.dmgmod)
    basic = max(rolled // 2 if attack.half else rolled, 0 if attack.dmg.kind == "cr" else 1)
    dice.note(DamageStep, thrown, rolled, basic)
    return basic


def wound(notes: Notes, protection: Protection, basic: int) -> Wound:
    location, dr, rigid_dr, blunt_per, times, over, cap = protection
    if basic > dr:
        uncapped = (basic - dr) * times // over or 1
    elif blunt_per and basic > rigid_dr:
        uncapped = (basic - rigid_dr) // blunt_per
    else:
        uncapped = 0
    injury = cap if cap and cap < uncapped else uncapped
    notes.note(InjuryStep, protection, basic, uncapped, injury)
    return location, injury, basic > dr
