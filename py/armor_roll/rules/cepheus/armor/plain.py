"""The plain game: armor comes off the damage."""

from typing import TYPE_CHECKING

from armor_roll.rules import game
from armor_roll.wording import Modifiers

if TYPE_CHECKING:
    from armor_roll.rules.cepheus.keys import Attack

SURE_HARM_EFFECT = 6


class PlainGame(game.ArmorRule):
    key = "plain"
    title = "Plain game"
    switch = "book"
    summary = "Armor takes its rating off the damage of every hit, as the core rules have it. What is left wounds."

    def dms(self, attack: "Attack") -> Modifiers:
        """What armor does to the attack throw, step by step."""
        return ()

    def damage_dice(self, attack: "Attack") -> int:
        return attack.dmg.dice

    def soaks(self, attack: "Attack") -> int:
        return attack.rating

    def least_harm(self, effect: int) -> int:
        return 1 if effect >= SURE_HARM_EFFECT else 0
