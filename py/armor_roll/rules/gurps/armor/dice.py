"""Armor as Dice: DR cancels damage dice before they are thrown."""

from armor_roll.rules.formula import Formula
from armor_roll.rules.gurps.armor.plain import PlainGame


class ArmorAsDice(PlainGame):
    key = "dice"
    title = "Armor as Dice"
    switch = "asdice"
    summary = (
        "Every 3.5 points of DR cancel one damage die before it is thrown. "
        "So armor that should stop a bullet always does."
    )
    credit = ("Douglas Cole, Pyramid 3/34", "https://gamingballistic.com/")
    cancels_dice = True

    def cancelled_dice(self, dr: int, formula: Formula) -> int:
        return min(2 * dr // (7 * formula.times), formula.dice)
