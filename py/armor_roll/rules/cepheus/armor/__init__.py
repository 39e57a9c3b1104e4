"""The armor rules. Each says what armor does to the throw and to the damage, and nothing else."""

from armor_roll.rules.cepheus.armor.all_or_nothing import AllOrNothing
from armor_roll.rules.cepheus.armor.plain import PlainGame as ArmorRule

__all__ = ["RULES", "ArmorRule"]

RULES = (AllOrNothing(), ArmorRule())
