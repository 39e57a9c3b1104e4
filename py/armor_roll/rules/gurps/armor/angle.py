"""Angle of Impact: one more die, the Armor Roll, scales DR by the slant of the blow."""

from typing import TYPE_CHECKING, NamedTuple

from armor_roll.dice.chain import Chain, Dice, Result
from armor_roll.rules.gurps.armor.plain import FULL_CHINK, GAP, LESSER_CHINK, PlainGame, Scale
from armor_roll.rules.gurps.bodies import AREA
from armor_roll.rules.gurps.pieces import FLEXIBLE, HARD, SOFT, Kind, Piece
from armor_roll.wording import Modifiers

if TYPE_CHECKING:
    from armor_roll.rules.gurps.keys import Attack

_LADDER = (10, 15, 20, 30, 50, 70)
_TRAINING = {"trained": 0, "below-dx": 1, "default": 2}
_TAILORING_SAVES_ON = {"expert": 5, "masterful": 3}


class ArmorRollStep(NamedTuple):
    modifiers: Modifiers
    total: int
    kind: Kind
    steps: int
    may_chink: bool
    may_glance: bool
    is_blinded: bool
    """Whether the facing is hard, and counts as soft."""


class FollowUpStep(NamedTuple):
    glance: int
    tenths: int


class TailoringStep(NamedTuple):
    tailoring: str
    saves_on: int
    tenths: int


class AngleOfImpact(PlainGame):
    key = "angle"
    title = "Angle of Impact"
    switch = ""
    summary = (
        "Few blows land square, so one more die multiplies DR by the slant, up to ×10. "
        "Now and then it finds a chink instead."
    )
    credit = ("Angle of Impact and DR, 2015", "https://stareslegoo.blogspot.com/2015/03/angle-of-impact-and-dr.html")

    def scale(self, chain: Chain, attack: "Attack", facing: Piece, is_fragment: bool) -> Result[Scale]:
        if attack.aim and not is_fragment:
            return super().scale(chain, attack, facing, is_fragment)
        modifiers = [("", -2), ("fluting", int(facing.fluted))]
        if is_fragment or attack.attack == "ranged":
            modifiers.append(("slope", facing.slope))
        if not is_fragment:
            modifiers += [
                ("poor training", _TRAINING[attack.training]),
                ("precision", -attack.precision),
                ("angling", attack.angling),
            ]
        named = tuple([each for each in modifiers if each[1]])
        blind = attack.blind and not is_fragment
        return chain.run(armor_roll, named, facing.kind, blind, attack.chinks, facing.gap, facing.tailoring)

    def chink(self, facing: Piece) -> int:
        return LESSER_CHINK if facing.kind is FLEXIBLE else FULL_CHINK

    def skill_costs(self, attack: "Attack") -> Modifiers:
        return (("precision", -4 * attack.precision),) if has_armor_roll(attack) else ()

    def defense_costs(self, attack: "Attack") -> Modifiers:
        if not has_armor_roll(attack):
            return ()
        telegraphed = attack.predictable and attack.is_melee and any(piece.slope for piece in attack.armor)
        return (("angling", -2 * attack.angling), ("stepping round the slope", int(telegraphed)))


def has_armor_roll(attack: "Attack") -> bool:
    """Whether the attack's own damage gets one."""
    return isinstance(attack.rule, AngleOfImpact) and not (attack.aim or attack.aimed_at is AREA)


def ladder(steps: int) -> int:
    """DR's multiplier, in tenths. Six steps make ×10, without end."""
    decades, within = divmod(max(steps, 0), len(_LADDER))
    tenths: int = _LADDER[within] * 10**decades
    return tenths


def armor_roll(
    dice: Dice, modifiers: Modifiers, kind: Kind, blind: bool, chinks: bool, has_gap: bool, tailoring: str
) -> Scale:
    is_blinded = blind and kind is HARD
    if is_blinded:
        kind = SOFT
    die = dice.throw(1, "Armor Roll")
    total = die + sum([amount for _, amount in modifiers])
    steps = max(total if kind is HARD else total // 2, 0)
    may_chink = chinks and (die == 1 or total <= -1)
    may_glance = chinks and (die == 6 or steps >= 4)
    dice.note(ArmorRollStep, modifiers, total, kind, steps, may_chink, may_glance, is_blinded)

    facing = ladder(steps)
    if may_chink or may_glance:
        follow_up, glance = dice.throw(1, "follow-up die"), 0
        if may_chink and follow_up == 1 and kind is not FLEXIBLE:
            facing = GAP if has_gap else FULL_CHINK
        elif may_chink and follow_up <= 2:
            facing = LESSER_CHINK
        elif may_glance and follow_up >= 5:
            glance = 2 if follow_up == 6 and kind is HARD else 1
            facing = ladder(steps + glance)
        dice.note(FollowUpStep, glance, facing)

    if facing <= FULL_CHINK and (saves_on := _TAILORING_SAVES_ON.get(tailoring)):
        if dice.throw(1, "tailoring") >= saves_on:
            facing = LESSER_CHINK
        dice.note(TailoringStep, tailoring, saves_on, facing)
    soft = ladder(total // 2)
    return Scale(facing, soft if blind else ladder(total), soft)
