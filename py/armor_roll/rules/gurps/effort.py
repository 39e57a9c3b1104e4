"""About how much work an attack's headline odds are, in the pairs of `dice/estimates.py`, before any is done.

The figures were fitted to timings of the scenarios that `tests/bench/costly.py` draws.
"""

from armor_roll.rules.gurps.bodies import AREA, RANDOM
from armor_roll.rules.gurps.keys import Attack

_SCALES = 9
"""The Armor Roll's different results, at most."""
_CRITICALS = 6
"""The ordinary hit, and the criticals that differ from it."""


def effort(attack: Attack) -> int:
    everywhere = len(attack.anatomy.rolled)
    places = everywhere if attack.aimed_at is RANDOM else 2
    scales = _SCALES if attack.armor and not attack.rule.switch else 1
    criticals = _CRITICALS if attack.crits and attack.skill is not None else 1
    dice = attack.damage.formula.dice
    work = _of_wound(attack, dice, places, criticals * (1 if attack.aimed_at is AREA else scales))
    if attack.rule.cancels_dice:
        work += places * criticals * 100 * dice  # each DR leaves other dice to throw
    if attack.follow_up:
        work = 2 * work + 2 * _of_wound(attack, attack.follow_up.formula.dice, places, 3)
        dice += attack.follow_up.formula.dice
    if attack.fragments:
        work += _of_wound(attack, attack.fragments.formula.dice, everywhere, scales)
        dice += (5 + max(attack.sm, 0) // 3) * (attack.fragments.formula.dice + 6)
    # The chance that no hit hurts is one fraction, with some digits for each die that could be thrown.
    thrown = attack.projectiles * (dice + 8)
    return work + 1500 + 400 * min(attack.projectiles, 60) + int(thrown**1.6) // 150


def _of_wound(attack: Attack, dice: int, places: int, protections: int) -> int:
    """With so many `protections` at each of so many `places`."""
    layers = 300 + 30 * len(attack.armor)
    if attack.aimed_at is AREA:
        layers *= len(attack.anatomy.rolled) // 2 + 1
    return 150 * dice + places * (layers + protections * (30 + (5 * dice + 1) * (4 + dice // 30)))
