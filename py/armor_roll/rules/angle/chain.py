"""The chain of Angle of Impact, in the order that its dice are thrown."""

from operator import itemgetter

from armor_roll.dice.chain import Chain, Result
from armor_roll.rules.angle import to_hit
from armor_roll.rules.angle.injury import Cover, Protection, Wound, damage_roll, wound
from armor_roll.rules.angle.keys import Attack, Piece
from armor_roll.rules.angle.slant import Slant, armor_roll, slant_modifiers

_INJURY = itemgetter(1)


def swing(chain: Chain, attack: Attack) -> Result[to_hit.Swing]:
    return chain.run(to_hit.attack_roll, attack, to_hit.skill_modifiers(attack))


def landing(chain: Chain, attack: Attack) -> Result[tuple[int, str]]:
    modifiers = to_hit.defense_modifiers(attack)
    return swing(chain, attack).then(lambda earned: chain.run(to_hit.defense_roll, attack, modifiers, earned))


def slant(chain: Chain, attack: Attack, facing: Piece | None) -> Result[Slant]:
    return chain.run(armor_roll, attack, facing, slant_modifiers(attack, facing))


def protection(chain: Chain, attack: Attack, location: str) -> Result[Protection]:
    cover = Cover(attack, location)
    return slant(chain, attack, cover.facing).then(lambda struck: chain.run(cover.protection, struck))


def hit(chain: Chain, attack: Attack, aimed_at: str) -> Result[Wound]:
    armor = chain.run(to_hit.location_roll, aimed_at).then(lambda where: protection(chain, attack, where))
    return armor.combine(chain.run(damage_roll, attack), wound)


def one_hit(chain: Chain, attack: Attack) -> Result[int]:
    return hit(chain, attack, attack.loc).map(_INJURY)


def harm(chain: Chain, attack: Attack) -> Result[int]:
    return landing(chain, attack).repeat(lambda aimed_at: hit(chain, attack, aimed_at).map(_INJURY))
