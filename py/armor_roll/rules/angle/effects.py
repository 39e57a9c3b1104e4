"""What a wound does. These are shown, not rolled: the rolls belong to the wounded player."""

from fractions import Fraction

from armor_roll.dice.sums import dice_ways
from armor_roll.rules.angle import body
from armor_roll.rules.angle.injury import InjuryStep
from armor_roll.rules.angle.keys import Attack
from armor_roll.rules.angle.to_hit import succeeds

DEAD_AT = 5
"""Multiples of −HP."""

_KNOCKDOWN = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}
_STUNS_ON_SHOCK = ("skull", "face", "eye", "vitals")


def costs_hp(attack: Attack) -> bool:
    return attack.dmg.kind != "fat"


def cripples(attack: Attack, location: str, injury: int) -> bool:
    return attack.body != "diffuse" and injury * body.CRIPPLED_OVER.get(location, 0) > attack.hp


def destroys(attack: Attack, hit: InjuryStep) -> bool:
    location, cap = hit.protection.location, hit.protection.cap
    return cap is not None and cripples(attack, location, hit.injury) and hit.uncapped >= 2 * cap


def is_major(attack: Attack, location: str, injury: int) -> bool:
    return 2 * injury > attack.hp or cripples(attack, location, injury)


def shock(hp: int, harm: int) -> int:
    return min(harm // max(hp // 10, 1), 4)


def knockdown_modifier(attack: Attack, location: str, injury: int) -> int | None:
    """The modifier to the HT roll against knockdown, or None if there is no roll."""
    has_organs = attack.body in ("living", "unliving")
    if is_major(attack, location, injury):
        return _KNOCKDOWN.get(location, 0) if has_organs else 0
    return 0 if has_organs and location in _STUNS_ON_SHOCK and shock(attack.hp, injury) else None


def chance_to_fail(against: int) -> Fraction:
    return Fraction(sum(ways for total, ways in dice_ways(3) if not succeeds(total, against)), 216)


def knockback(attack: Attack, hit: InjuryStep) -> int:
    """In yards."""
    kind, modifiers = attack.dmg.kind, attack.dmg.modifiers
    if "nkb" in modifiers or not (kind == "cr" or (kind == "cut" and not hit.penetrating)):
        return 0
    return hit.basic * (2 if "dkb" in modifiers else 1) // max((attack.st or attack.hp) - 2, 1)


def death_checks(hp: int, before: int, after: int) -> int:
    """The multiples of −HP newly reached on the way from `before` HP left to `after`."""
    return sum(after <= -multiple * hp < before for multiple in range(1, DEAD_AT))


def standing(hp: int, left: int) -> str:
    """`dead`, `collapsing`, `reeling`, or empty for none of them."""
    if left <= -DEAD_AT * hp:
        return "dead"
    if left <= 0:
        return "collapsing"
    return "reeling" if 3 * left < hp else ""
