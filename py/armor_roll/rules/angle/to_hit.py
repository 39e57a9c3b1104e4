"""The attack roll, the defense and the location: how many hits land, and where."""

from typing import Literal, NamedTuple

from armor_roll.dice.chain import Dice
from armor_roll.rules.angle import body
from armor_roll.rules.angle.keys import Attack
from armor_roll.wording import Modifiers

Verdict = Literal["hopeless", "critical miss", "miss", "near miss", "hit", "critical hit"]


class Swing(NamedTuple):
    """The hits that the attack roll earned."""

    hits: int
    aimed_at: str
    critical: bool = False


class AttackStep(NamedTuple):
    modifiers: Modifiers
    skill: int
    verdict: Verdict
    hits: int


class DefenseStep(NamedTuple):
    modifiers: Modifiers
    defense: int
    hits: int
    cancelled: int


class LocationStep(NamedTuple):
    place: str


def succeeds(total: int, against: int) -> bool:
    """A success roll on 3d: 3 and 4 always make it, and 17 and 18 never do."""
    return total <= 4 or total <= min(against, 16)


def skill_modifiers(attack: Attack) -> Modifiers:
    facing = attack.facing(attack.loc) if attack.aim else None
    if attack.aim and facing:
        place = (attack.aim, -8 if attack.loc == "torso" else -10)
        care = ("tailoring", -(facing.tailoring != "none"))
    else:
        place = (attack.loc, body.TO_HIT.get(attack.loc, 0))
        care = ("precision", -4 * attack.precision * attack.has_armor_roll)
    return (("modifier", attack.skillmod), ("shock", -attack.shock), place, care)


def defense_modifiers(attack: Attack) -> Modifiers:
    if not attack.has_armor_roll:
        return (("modifier", attack.defmod),)
    telegraphed = attack.predictable and attack.attack == "melee" and any(p.slope for p in attack.armor)
    return (("modifier", attack.defmod), ("angling", -2 * attack.angling), ("telegraphed", int(telegraphed)))


def effective(level: int, modifiers: Modifiers) -> int:
    return level + sum([amount for _, amount in modifiers])


def attack_roll(dice: Dice, attack: Attack, modifiers: Modifiers) -> Swing:
    if attack.skill is None:
        return Swing(attack.shots, attack.loc)
    skill = effective(attack.skill, modifiers)
    verdict: Verdict = "hopeless"
    swing = Swing(0, attack.loc)
    if skill >= 3:
        total = dice.throw(3, "attack")
        if succeeds(total, skill):
            critical = total <= max(4, min(skill - 10, 6))
            verdict = "critical hit" if critical else "hit"
            swing = Swing(min(1 + max(skill - total, 0) // attack.rcl, attack.shots), attack.loc, critical)
        elif total == skill + 1 <= 16 and attack.loc in body.NEAR_MISS_HITS_TORSO and not attack.aim:
            verdict, swing = "near miss", Swing(1, "torso")
        else:
            fumbled = total == 18 or (total == 17 and skill <= 15) or total - skill >= 10
            verdict = "critical miss" if fumbled else "miss"
    dice.note(AttackStep, modifiers, skill, verdict, swing.hits)
    return swing


def defense_roll(dice: Dice, attack: Attack, modifiers: Modifiers, swing: Swing) -> tuple[int, str]:
    """The hits that land, and where they were aimed."""
    hits, aimed_at, critical = swing
    if attack.defense is None or critical or not hits:
        return hits, aimed_at
    defense = effective(attack.defense, modifiers)
    total = dice.throw(3, "defense")
    cancelled = 0
    if succeeds(total, defense):
        cancelled = hits if total <= 4 else min(hits, 1 + defense - total)
    dice.note(DefenseStep, modifiers, defense, hits, cancelled)
    return hits - cancelled, aimed_at


def location_roll(dice: Dice, aimed_at: str) -> str:
    if aimed_at != "random":
        return aimed_at
    place = body.RANDOM[dice.throw(3, "location")]
    dice.note(LocationStep, place)
    return place.rpartition(" ")[2]
