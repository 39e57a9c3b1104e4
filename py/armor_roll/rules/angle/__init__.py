"""Angle of Impact, a house rule for GURPS: one more die scales DR by the slant of the blow."""

from armor_roll.dice.exact import UNNOTED
from armor_roll.rules.angle import chain
from armor_roll.rules.angle.body import LOCATIONS
from armor_roll.rules.angle.breakdown import breakdown
from armor_roll.rules.angle.injury import Cover
from armor_roll.rules.angle.keys import Attack
from armor_roll.rules.angle.outcome import tell
from armor_roll.rules.angle.presets import PRESETS
from armor_roll.rules.angle.shop import armor_shop
from armor_roll.rules.angle.slant import SQUARE_ON
from armor_roll.rules.angle.tactics import best_tactic
from armor_roll.rules.ruleset import RuleSet


def _is_heavy(attack: Attack) -> bool:
    spread = (attack.dmg.formula.dice + 1) * attack.shots * (3 if attack.loc == "random" else 1)
    return spread + len(attack.armor) > 40 or (attack.shots > 1 and attack.dmg.formula.times > 3)


def _coverage(attack: Attack) -> dict[str, int]:
    return {where: Cover(attack, where).protection(UNNOTED, SQUARE_ON).dr for where in LOCATIONS}


RULES = RuleSet(
    name="angle",
    title="Angle of Impact",
    scenario=Attack,
    harm=chain.harm,
    one_hit=chain.one_hit,
    tell=tell,
    breakdown=breakdown,
    advisers={"tactics": best_tactic, "shop": armor_shop},
    presets=PRESETS,
    is_heavy=_is_heavy,
    coverage=_coverage,
    is_promised=lambda attack: attack.shots <= 3 and attack.dmg.formula.dice <= 7,
)
