"""The armor rules. Each says what DR a hit meets, and nothing else; `plain.py` has what they may change."""

from armor_roll.rules.gurps.armor.angle import AngleOfImpact
from armor_roll.rules.gurps.armor.dice import ArmorAsDice
from armor_roll.rules.gurps.armor.plain import PlainGame as ArmorRule

__all__ = ["RULES", "ArmorRule"]

RULES = (AngleOfImpact(), ArmorRule(), ArmorAsDice())
