"""The record of each wound in a roll, and what follows from it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from armor_roll.dice.rolled import Roll
from armor_roll.dice.sources import Path
from armor_roll.rules.gurps import tolerance
from armor_roll.rules.gurps.bodies import EYE, FACE, GROIN, HEAD, LIMBS, SKULL, VITALS, Location, Place
from armor_roll.rules.gurps.criticals import CriticalStep, Extra
from armor_roll.rules.gurps.injury import Blow, DamageStep, Impact, Protection, injury
from armor_roll.rules.gurps.keys import Attack, Wearer
from armor_roll.rules.gurps.to_hit import LocationStep

DEAD_AT = 5
"""Multiples of −HP."""
MOST_SHOCK = 4

_KNOCKDOWN = {FACE: -5, VITALS: -5, GROIN: -5, SKULL: -10, EYE: -10}
_PAIN_KNOCKDOWN = {"high": 3, "low": -4}


class Wound(NamedTuple):
    path: Path
    place: Place
    impact: Impact
    protection: Protection
    basic: int
    injury: int
    extra: Extra | None

    @property
    def blow(self) -> Blow:
        return self.impact.spot.blow

    @property
    def location(self) -> Location:
        return self.place.location

    @property
    def dr(self) -> int:
        return self.protection.dr

    @property
    def penetrated(self) -> bool:
        return self.basic > self.dr

    @property
    def costs_hp(self) -> bool:
        return self.impact.spot.flesh.costs_hp

    @property
    def uncapped(self) -> int:
        return injury(self.protection._replace(flesh=self.protection.flesh._replace(cap=0)), self.basic)

    @property
    def maims(self) -> str:
        """`crippled`, `destroyed`, or empty."""
        if not cripples(self.protection, self.injury):
            return ""
        is_limb = self.location in LIMBS
        return "destroyed" if is_limb and self.uncapped >= 2 * self.impact.spot.flesh.cripples_from else "crippled"

    @property
    def is_major(self) -> bool:
        return is_major(self.blow.attack.hp, self.protection, self.basic, self.injury)


def wounds_of(roll: Roll) -> list[Wound]:
    """Those that are finished, in the order in which they were dealt."""
    places = {step.path: step.figures.place for step in roll.steps if isinstance(step.figures, LocationStep)}
    extras = {step.path: step.figures.extra for step in roll.steps if isinstance(step.figures, CriticalStep)}
    impacts = [(step.path, step.figures) for step in roll.steps if isinstance(step.figures, Impact)]
    wounds = []
    for (path, impact), damage in zip(impacts, roll.noted(DamageStep), strict=False):
        spot, protection = impact.spot, impact.protection
        place = places[path] if path in places and places[path].location is spot.location else Place(spot.location)
        extra = extras.get(path) if spot.blow.is_own else None
        wounds.append(Wound(path, place, impact, protection, damage.basic, injury(protection, damage.basic), extra))
    return wounds


def cripples(protection: Protection, points: int) -> bool:
    return 0 < protection.flesh.cripples_from <= points


def is_major(hp: int, protection: Protection, basic: int, points: int) -> bool:
    by_critical = protection.is_major and basic > protection.dr and points > 0
    return protection.flesh.costs_hp and (2 * points > hp or cripples(protection, points) or by_critical)


def hp_lost(wounds: Iterable[Wound]) -> int:
    return sum(wound.injury for wound in wounds if wound.costs_hp)


def shock(hp: int, pain: str, lost: int) -> int:
    plain = min(lost // max(hp // 10, 1), MOST_SHOCK)
    return {"high": 0, "low": 2 * plain}.get(pain, plain)


def shock_of(attack: Attack, wounds: list[Wound]) -> int:
    points = shock(attack.hp, attack.pain, hp_lost(wounds))
    is_doubled = any(wound.extra is Extra.FUNNY_BONE and wound.penetrated for wound in wounds)
    return min(2 * points, 2 * MOST_SHOCK) if is_doubled else points


def knockdown_modifier(attack: Attack, wound: Wound) -> int | None:
    """The modifier to the HT roll against knockdown, or None if there is no roll."""
    anatomy = attack.anatomy
    is_brainless = wound.location in HEAD and not anatomy.has_brain
    is_tender = attack.body in (tolerance.LIVING, tolerance.UNLIVING) and not is_brainless
    where, pain = anatomy.wounded_as(wound.location), _PAIN_KNOCKDOWN.get(attack.pain, 0)
    if wound.is_major:
        return pain + (_KNOCKDOWN.get(where, 0) if is_tender else 0)
    shocks = wound.costs_hp and shock(attack.hp, attack.pain, wound.injury)
    return pain if is_tender and shocks and (where in HEAD or where is VITALS) else None


def knockback(attack: Attack, wound: Wound) -> int:
    """In yards."""
    damage = wound.blow.damage
    pushes = damage.kind == "cr" or (damage.kind == "cut" and not wound.penetrated)
    if "nkb" in damage.marks or wound.blow.is_inside or not pushes:
        return 0
    return wound.basic * (2 if "dkb" in damage.marks else 1) // max((attack.st or attack.hp) - 2, 1)


def wear(attack: Attack, wounds: Iterable[Wound]) -> dict[tuple[int, Location], int]:
    """The DR that each piece loses, by its number and the location. Every wound meets the armor as it stood."""
    lost: Counter[tuple[int, Location]] = Counter()
    for wound in wounds:
        if wound.blow.is_inside:
            continue
        damage = wound.blow.damage
        corrodes = wound.basic // 5 if damage.kind == "cor" else 0
        for layer, reached in wound.impact.spot.layers.reaching(wound.impact.scale, wound.basic):
            if not layer.number:
                corrodes = max(corrodes - layer.dr, 0)
                continue
            piece = attack.armor[layer.number - 1]
            dr, spot = piece.dr_against(damage.family), (layer.number, wound.location)
            worn = min({"ablative": reached, "semi": reached // 10}.get(piece.wears, 0), dr)
            corroded = min(corrodes, dr - worn)
            corrodes -= corroded
            lost[spot] = max(min(lost[spot] + worn + corroded, dr), lost[spot])
    return dict(+lost)


def ht_roll(victim: Wearer, modifier: int = 0) -> int:
    """What it must roll, against any of a wound's effects."""
    return victim.ht + victim.fit + modifier


def to_survive(victim: Wearer) -> int:
    return ht_roll(victim, victim.hardtokill)


def death_checks(hp: int, before: int, after: int) -> int:
    """The multiples of −HP newly reached on the way from `before` HP left to `after`."""
    return sum(after <= -multiple * hp < before for multiple in range(1, DEAD_AT))


def is_dead(hp: int, left: int) -> bool:
    return left <= -DEAD_AT * hp


def is_low(most: int, left: int) -> bool:
    """Below a third: reeling for HP, very tired for FP."""
    return 3 * left < most
