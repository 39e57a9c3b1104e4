"""The chain of All or Nothing, in the order that its dice are thrown."""

from typing import NamedTuple

from armor_roll.dice.chain import Chain, Dice, Notes, Result
from armor_roll.rules.aon.armor_dm import armor_dm, rating
from armor_roll.rules.aon.keys import BURST_DMS, RANGE_DMS, Attack
from armor_roll.wording import Modifiers

TO_HIT = 8
SURE_HARM_EFFECT = 6

_BULLET_CAPS = {"bullet": 3, "pistol": 3, "pellets": 4}
_BURST_DAMAGE = {3: (0, 1), 4: (1, 0), 10: (2, 0), 20: (3, 0), 100: (4, 0)}  # dice and add


class AttackStep(NamedTuple):
    effect: int


class DamageStep(NamedTuple):
    dice: int
    damage: int


class BurstStep(NamedTuple):
    damage: int


class HarmStep(NamedTuple):
    damage: int
    effect: int
    soaked: int
    harm: int


def attack_dms(attack: Attack) -> Modifiers:
    """Every DM but the armor's."""
    return (
        ("skill", attack.skill),
        ("characteristic", attack.stat),
        ("range", RANGE_DMS[attack.class_][attack.range] if attack.class_ and attack.range else 0),
        ("aim", attack.aim),
        ("burst", 0 if attack.bursts_for_damage else BURST_DMS[attack.burst]),
        ("other", attack.dm),
        ("cover", -attack.cover),
        ("dodge", -attack.dodge),
    )


def throw_needed(attack: Attack) -> int:
    return TO_HIT - sum([dm for _, dm in attack_dms(attack)]) + armor_dm(attack).penalty


def attack_throw(dice: Dice, needed: int) -> int:
    """The Effect, which is below 0 on a miss."""
    effect = dice.throw(2, "attack") - needed
    dice.note(AttackStep, effect)
    return effect


def damage_throw(dice: Dice, attack: Attack) -> int:
    count = attack.dmg.dice
    if attack.bulletcap and not attack.book:
        count = min(count, _BULLET_CAPS.get(attack.wkind, count))
    damage = attack.dmg.value(dice.throw(count, "damage"))
    dice.note(DamageStep, count, damage)
    if attack.bursts_for_damage and attack.burst > 1:
        count, add = _BURST_DAMAGE[attack.burst]
        extra = dice.throw(count, "burst damage") if count else add
        dice.note(BurstStep, extra)
        damage += extra
    return damage


def effect(chain: Chain, attack: Attack) -> Result[int]:
    return chain.run(attack_throw, throw_needed(attack))


def harm(chain: Chain, attack: Attack) -> Result[int]:
    soaked = rating(attack) if attack.book else 0

    def wound(notes: Notes, damage: int, effect: int) -> int:
        added = effect if attack.effect else 0
        least = 1 if attack.book and effect >= SURE_HARM_EFFECT else 0
        harm = max(damage + added - soaked, least)
        notes.note(HarmStep, damage, added, soaked, harm)
        return harm

    def hit(effect: int) -> Result[int]:
        if effect < 0:
            return chain.certain(0)
        return chain.run(damage_throw, attack).combine(chain.certain(effect), wound)

    return effect(chain, attack).then(hit)
