"""The plain game: DR is as the books give it. Other armor rules change only what they must."""

from typing import TYPE_CHECKING, NamedTuple

from armor_roll.dice.chain import Chain, Result
from armor_roll.rules import game
from armor_roll.rules.formula import Formula
from armor_roll.rules.gurps.pieces import Piece
from armor_roll.wording import Modifiers

if TYPE_CHECKING:
    from armor_roll.rules.gurps.keys import Attack

GAP, FULL_CHINK, LESSER_CHINK, WHOLE = 0, 5, 7, 10


class Scale(NamedTuple):
    """What DR is multiplied by, in tenths: the facing's, other hard layers', and other soft or flexible ones'."""

    facing: int = WHOLE
    hard: int = WHOLE
    soft: int = WHOLE


UNSCALED = Scale()


class AimStep(NamedTuple):
    scale: Scale


class PlainGame(game.ArmorRule):
    key = "plain"
    title = "Plain game"
    switch = "book"
    summary = "Armor takes its full DR off every blow, as the books have it. What is left wounds."
    cancels_dice = False

    def scale(self, chain: Chain, attack: "Attack", facing: Piece, is_fragment: bool) -> Result[Scale]:
        """How a hit meets the layers at a location that has a facing."""
        if attack.aim and not is_fragment:
            return chain.certain(Scale(GAP if attack.aim == "gap" else self.chink(facing))).noted(AimStep)
        return chain.certain(UNSCALED)

    def chink(self, facing: Piece) -> int:
        """What a blow that is aimed at a chink leaves of the facing."""
        return FULL_CHINK

    def cancelled_dice(self, dr: int, formula: Formula) -> int:
        """The damage dice that this much DR cancels before they are thrown."""
        return 0

    def skill_costs(self, attack: "Attack") -> Modifiers:
        return ()

    def defense_costs(self, attack: "Attack") -> Modifiers:
        return ()
