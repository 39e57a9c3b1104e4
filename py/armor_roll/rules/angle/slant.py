"""The Armor Roll: the slant at which a blow meets the facing, with its chinks, gaps and glances."""

from typing import NamedTuple

from armor_roll.dice.chain import Dice
from armor_roll.rules.angle.keys import Attack, Piece
from armor_roll.wording import Modifiers

GAP, FULL_CHINK, LESSER_CHINK = -3, -2, -1
"""The rungs of the ladder below a square-on blow, which is 0."""

_TENTHS = (10, 15, 20, 30, 50, 70)
_BELOW_SQUARE = {GAP: 0, FULL_CHINK: 5, LESSER_CHINK: 7}
_TRAINING = {"trained": 0, "below-dx": 1, "default": 2}
_TAILORING_SAVES_ON = {"expert": 5, "masterful": 3}


class Slant(NamedTuple):
    """The facing's rung on the ladder, and the total that each other layer turns into steps of its own."""

    rung: int
    total: int


SQUARE_ON = Slant(0, 0)


class ArmorRollStep(NamedTuple):
    modifiers: Modifiers
    total: int
    kind: str
    rung: int
    may_chink: bool
    may_glance: bool


class FollowUpStep(NamedTuple):
    before: int
    rung: int


class TailoringStep(NamedTuple):
    tailoring: str
    saves_on: int
    rung: int


class AimStep(NamedTuple):
    rung: int


def tenths(rung: int) -> int:
    """DR's multiplier at a rung, in tenths. Six steps make ×10, without end."""
    if rung < 0:
        return _BELOW_SQUARE[rung]
    decades, within = divmod(rung, len(_TENTHS))
    scale: int = 10**decades
    return _TENTHS[within] * scale


def kind_against(attack: Attack, piece: Piece) -> str:
    return "soft" if attack.blind and piece.kind == "hard" else piece.kind


def steps(kind: str, total: int) -> int:
    if kind == "fixed" or total < 0:
        return 0
    return total if kind == "hard" else total // 2


def slant_modifiers(attack: Attack, facing: Piece | None) -> Modifiers:
    if not facing:
        return ()
    return (
        ("", -2),
        ("fluting", int(facing.fluted)),
        ("slope", facing.slope if attack.attack == "ranged" else 0),
        ("poor training", _TRAINING[attack.training]),
        ("precision", -attack.precision),
        ("angling", attack.angling),
    )


def armor_roll(dice: Dice, attack: Attack, facing: Piece | None, modifiers: Modifiers) -> Slant:
    if facing and attack.aim:
        lesser = facing.kind == "flexible" and not attack.book
        rung = GAP if attack.aim == "gap" else LESSER_CHINK if lesser else FULL_CHINK
        dice.note(AimStep, rung)
        return Slant(rung, 0)
    if not facing or attack.book:
        return SQUARE_ON

    kind = kind_against(attack, facing)
    die = dice.throw(1, "Armor Roll")
    total = die + sum([amount for _, amount in modifiers])
    rung = steps(kind, total)
    may_chink = attack.chinks and (die == 1 or total <= -1)
    may_glance = attack.chinks and (die == 6 or rung >= 4)
    dice.note(ArmorRollStep, modifiers, total, kind, rung, may_chink, may_glance)

    if may_chink or may_glance:
        before, follow_up = rung, dice.throw(1, "follow-up")
        if may_chink and follow_up == 1 and kind != "flexible":
            rung = GAP if facing.gap else FULL_CHINK
        elif may_chink and follow_up <= 2:
            rung = LESSER_CHINK
        elif may_glance and follow_up >= 5:
            rung += 2 if follow_up == 6 and kind == "hard" else 1
        dice.note(FollowUpStep, before, rung)

    if rung <= FULL_CHINK and (saves_on := _TAILORING_SAVES_ON.get(facing.tailoring)):
        if dice.throw(1, "tailoring") >= saves_on:
            rung = LESSER_CHINK
        dice.note(TailoringStep, facing.tailoring, saves_on, rung)
    return Slant(rung, max(total, 0))
