"""What a roll leaves the wounded player to do."""

from collections import Counter
from collections.abc import Iterator

from armor_roll.rules.gurps import wounds as effects
from armor_roll.rules.gurps.bodies import GROIN, LIMBS
from armor_roll.rules.gurps.criticals import Extra
from armor_roll.rules.gurps.keys import Attack
from armor_roll.rules.gurps.telling.lines import piece_name
from armor_roll.rules.gurps.to_hit import chance_to_succeed
from armor_roll.rules.gurps.wounds import Wound
from armor_roll.rules.story import Duty
from armor_roll.wording import capital, counted, figure, percent, signed


def duties(attack: Attack, wounds: list[Wound]) -> Iterator[Duty]:
    """Without the target's health, only what does not depend on it."""
    if not attack.secret and (lost := effects.hp_lost(wounds)):
        yield from _of_injury(attack, wounds, lost)
    yield from (Duty(text) for wound in wounds if (text := _of_critical(attack, wound)))
    if not attack.secret and (pushes := [yards for wound in wounds if (yards := effects.knockback(attack, wound))]):
        yield Duty(f"Knocked back {counted(sum(pushes), 'yard')}{' in all' if len(pushes) > 1 else ''}.")
    for (number, location), points in effects.wear(attack, wounds).items():
        yield Duty(f"{capital(piece_name(attack, number) or 'the armor')} loses {points:,} DR at the {location}.")


def _of_injury(attack: Attack, wounds: list[Wound], lost: int) -> Iterator[Duty]:
    before = attack.hp - attack.hurt
    left = before - lost
    hp_left = f"{figure(left)} of {attack.hp:,} HP left"
    if effects.is_dead(attack.hp, left):
        yield Duty(f"{hp_left}: dead.", is_tracked=True)
        return
    maimed = {wound.place: wound.maims for wound in wounds if wound.maims}
    maimed |= {wound.place: wound.maims for wound in wounds if wound.maims == "destroyed"}
    for place, state in maimed.items():
        yield Duty(f"{capital(str(place))} {state}.", is_tracked=True)
    rolls = ((wound.is_major, effects.knockdown_modifier(attack, wound)) for wound in wounds)
    for (is_major, modifier), count in Counter(rolls).items():
        if modifier is not None:
            cause = ("Major wound" if is_major else "Hit to the head or vitals") + (f" ×{count}" if count > 1 else "")
            yield Duty(
                f"{cause}: roll {_ht_roll(attack, effects.ht_roll(attack, modifier))} or fall, stunned.",
                is_tracked=True,
            )
    if shock := effects.shock_of(attack, wounds):
        is_low_blow = any(each.location is GROIN and each.injury and each.blow.damage.kind == "cr" for each in wounds)
        doubled = ", doubled for a male" if is_low_blow and attack.anatomy.has_vitals else ""
        yield Duty(f"Shock: −{shock} to DX and IQ next turn{doubled}.", is_tracked=not doubled)
    if checks := effects.death_checks(attack.hp, before, left):
        yield Duty(
            f"{counted(checks, 'death check')}: roll {_ht_roll(attack, effects.to_survive(attack))} or die.",
            is_tracked=True,
        )
    if left <= 0:
        hp_left += ": reeling, and roll HT each turn to stay conscious"
    elif effects.is_low(attack.hp, left):
        hp_left += ": reeling, at half Move and Dodge"
    yield Duty(f"{hp_left}.", is_tracked=True)


def _of_critical(attack: Attack, wound: Wound) -> str:
    match wound.extra:
        case Extra.FUNNY_BONE if wound.penetrated and wound.location in LIMBS:
            seconds = "a few" if attack.secret else max(16 - attack.ht, 2)
            return f"The {wound.place} is useless for {seconds} seconds."
        case Extra.MARKED if wound.penetrated:
            return "Deafened." if wound.blow.damage.kind == "cr" else "Scarred."
        case Extra.DROPS_ALL:
            return "Drops whatever is held."
        case Extra.DROPS_WEAPON:
            return "Drops a weapon."
        case Extra.DAZED:
            return "Does nothing next turn."
    return ""


def _ht_roll(attack: Attack, against: int) -> str:
    modifier = against - attack.ht
    fails = percent(1 - chance_to_succeed(against))
    return f"HT{signed(modifier) if modifier else ''} ({figure(against)} or less, {fails} to fail)"
