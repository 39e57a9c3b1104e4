"""A roll as a story: the ledger of DMs, the throw, the damage, and the state that it leaves."""

from collections.abc import Iterator

from armor_roll.dice.rolled import Roll, Step
from armor_roll.rules.aon import wounds
from armor_roll.rules.aon.armor_dm import armor_dm, counted
from armor_roll.rules.aon.chain import (
    SURE_HARM_EFFECT,
    TO_HIT,
    AttackStep,
    BurstStep,
    DamageStep,
    HarmStep,
    attack_dms,
    throw_needed,
)
from armor_roll.rules.aon.keys import MELEE_CLASSES, Attack
from armor_roll.rules.story import Blow, End, Ledger, Line, Story, Track, owned, subject
from armor_roll.wording import added_up, capital, figure, isolated, signed

THROWS = range(2, 13)


def needed_in_words(needed: int) -> str:
    if needed > THROWS[-1]:
        return f"hopeless without {signed(needed - THROWS[-1])} more DM"
    return "any throw" if needed <= THROWS[0] else f"{needed}+"


def ending(attack: Attack, effect: int, harm: int) -> End:
    """A miss that would have hit without the armor DM was stopped by the armor."""
    if effect + armor_dm(attack).penalty < 0:
        return "missed"
    return "through" if harm or (effect >= 0 and not (attack.book and counted(attack))) else "stopped"


def tell(attack: Attack, roll: Roll) -> Story:
    lines = [_ledger(attack), *(_line(attack, step)._replace(throw=step.throw) for step in roll.steps)]
    if roll.waiting:
        return Story(lines, [], None, "damage")
    end = ending(attack, roll.noted(AttackStep)[0].effect, roll.harm)
    penalty = armor_dm(attack).penalty
    blow = Blow(end, "hard" if counted(attack) else "", caption=f"Armor DM −{penalty}" * bool(penalty))
    return Story(lines, [], blow, "damage", _sentence(attack, end, roll.harm), tuple(_duties(attack, roll.harm)))


def _ledger(attack: Attack) -> Line:
    armor = armor_dm(attack)
    entries = [(capital(name), dm) for name, dm in attack_dms(attack) if dm]
    if armor.rating and not attack.book:
        dice = attack.dmg.dice
        rounded = {"nearest": ", rounded"}.get(attack.round, f", rounded {attack.round}") * bool(armor.rating % dice)
        entries.append((f"Armor {armor.rating:,} ÷ {dice} {'dice' if dice > 1 else 'die'}{rounded}", -armor.divided))
        adjustments = (
            (f"Capped at {attack.cap}", armor.divided - armor.capped),
            ("Higher tech level", armor.capped - armor.stepped),
            ("Poor penetration", armor.stepped - armor.penalty),
        )
        entries += [(name, dm) for name, dm in adjustments if dm]
    needed = throw_needed(attack)
    meaning = capital(needed_in_words(needed)) if needed > THROWS[-1] else f"Hits on {needed_in_words(needed)}"
    return Line(
        "Modifiers",
        "" if entries else "none",
        meaning,
        figure=Ledger(tuple(entries), "Total DM") if entries else None,
    )


def _line(attack: Attack, step: Step) -> Line:
    thrown = step.throw.total if step.throw else 0
    match step.figures:
        case AttackStep(effect):
            needed, total = throw_needed(attack), TO_HIT + effect
            missed = "Stopped by armor" if ending(attack, effect, 0) == "stopped" else "A miss"
            track = Track(tuple(map(str, THROWS)), THROWS.index(thrown), needed - THROWS[0])
            working = f"{added_up(str(thrown), (('DM', total - thrown),), total)} against {TO_HIT}+"
            line = Line("Attack", working, f"A hit, with Effect {effect}" if effect >= 0 else missed, figure=track)
        case DamageStep(dice, damage):
            working = attack.dmg.working(thrown) if damage != thrown else f"{dice}D6"
            aside = f"The bullet cap allows {dice} of the {attack.dmg.dice} dice." * (dice < attack.dmg.dice)
            line = Line("Damage", working, f"{figure(damage)} rolled", aside=aside)
        case BurstStep(damage):
            line = Line("Burst", f"{attack.burst} rounds", f"{signed(damage)} damage")
        case HarmStep(damage, effect, soaked, harm):
            left = damage + effect - soaked
            working = added_up(figure(damage), (("Effect", effect), ("armor", -soaked)), left)
            if harm > max(left, 0):
                working += f", but at least 1 with Effect {SURE_HARM_EFFECT} or more"
            line = Line("Harm", working, f"{harm:,} damage" if harm else "No damage")
    return line


def _sentence(attack: Attack, end: End, harm: int) -> str:
    unnamed = "blow" if attack.class_ in MELEE_CLASSES else "attack" if attack.class_ == "thrown" else "shot"
    who = subject(attack.attacker, attack.weapon, unnamed)
    pieces = counted(attack)
    armor = owned(attack.target, pieces[0].name if len(pieces) == 1 else "", "armor")
    if end == "missed":
        return f"{who} misses {isolated(attack.target)}".strip() + "."
    if end == "stopped":
        return f"{who} is stopped by {armor}: no damage."
    deed = f"goes through {armor}" if pieces else f"hits {isolated(attack.target)}".strip()
    return f"{who} {deed}: {f'{harm:,}' if harm else 'no'} damage."


def _duties(attack: Attack, harm: int) -> Iterator[str]:
    before = attack.now.physique
    after = wounds.take(before, harm)
    changes = [f"{name} {was} → {now}" for name, was, now in zip(wounds.NAMES, before, after, strict=True) if now < was]
    if changes:
        yield f"{', '.join(changes)}."
    if harm and (state := wounds.state(attack.upp.physique, after)):
        yield f"{capital(state)}."
