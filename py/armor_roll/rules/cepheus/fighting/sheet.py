"""A Cepheus combatant's sheet."""

from armor_roll.rules import referee
from armor_roll.rules.cepheus.keys import Strike, Wearer
from armor_roll.scenario.keyed import Rows


class Weapon(Strike, referee.Weapon):
    @property
    def is_last_resort(self) -> bool:
        return self.class_ == "close-quarters" and self.wtl is None and self.dmg.dice == 1


class Sheet(Wearer, referee.Sheet):
    rules = "aon"

    weapons = Rows("w", Weapon, "weapon", referee.MOST_WEAPONS)
