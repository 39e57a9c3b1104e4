"""A wound in words: the armor that it met, the damage thrown, and the injury."""

from fractions import Fraction

from armor_roll.rules.formula import Formula
from armor_roll.rules.gurps import modifiers
from armor_roll.rules.gurps.armor.angle import has_armor_roll
from armor_roll.rules.gurps.armor.plain import WHOLE
from armor_roll.rules.gurps.bodies import LIMBS
from armor_roll.rules.gurps.injury import Cause, DamageStep, Impact
from armor_roll.rules.gurps.keys import Attack
from armor_roll.rules.gurps.layers import AreaLayers, Layer
from armor_roll.rules.gurps.notation import NO_DIVISOR, TYPES
from armor_roll.rules.gurps.tolerance import DIFFUSE, LIVING, wounding
from armor_roll.rules.gurps.wounds import Wound
from armor_roll.rules.story import Line
from armor_roll.wording import capital, counted, figure, isolated, joined, listed, short


def unit(wound: Wound) -> str:
    return "injury" if wound.costs_hp else "FP"


def piece_name(attack: Attack, number: int) -> str:
    return isolated(attack.armor[number - 1].name) or (f"piece {number}" if len(attack.armor) > 1 else "")


def armor_line(impact: Impact) -> Line:
    spot, critical = impact.spot, impact.critical
    attack, layers, dr = spot.blow.attack, spot.layers, impact.protection[0]
    title = "Armor" if spot.blow.cause is not Cause.FOLLOW_UP else "Armor again"
    rule = "The DR of every layer at this spot is added up, each divided by the armor divisor, and rounded down once."
    if spot.blow.is_inside:
        return Line(
            title, "the hit got in", "No DR", "A follow-up rides in with a hit that penetrates, past all armor."
        )
    if critical.ignores_dr:
        return Line(title, "the critical ignores it", f"No DR at the {spot.location}", rule)
    meaning = f"DR {dr:,} at the {spot.location}"
    if isinstance(layers, AreaLayers):
        working = f"the mean of {layers.torso_dr:,} at the torso and {layers.weakest_dr:,} at the {layers.weakest}"
        if layers.weakest_dr == layers.torso_dr:
            working = f"{layers.torso_dr:,} at the torso, and nowhere less" if layers.torso_dr else "no armor counts"
        meaning, rule = f"DR {dr:,} all over", "An area attack meets the mean of the torso’s DR and the weakest part’s."
    else:
        working = " + ".join(_layer(impact, layer) for layer in layers.layers) or "no armor"
        divisor = spot.blow.damage.divisor
        if divisor is not None and divisor < NO_DIVISOR and layers.dr(impact.scale)[0] == 1:
            working += ", and at least 1 against a divisor below 1"
    if critical.halves_dr:
        working += ", halved by the critical"
    aside = ""
    if spot.blow.is_own and attack.pellet_mass > 1:
        aside = f"This close, the pellets strike as one: their dice and all DR count {attack.pellet_mass} times."
    return Line(title, working, meaning, rule, aside, for_gm=_ignored_shaping(impact))


def _layer(impact: Impact, layer: Layer) -> str:
    blow, text = impact.spot.blow, f"{layer.dr:,}"
    if (tenths := layer.tenths(impact.scale)) != WHOLE:
        text += f" × {short(Fraction(tenths, WHOLE))}"
    if layer.divisor != NO_DIVISOR:
        text += f" ÷ {short(Fraction(layer.divisor, NO_DIVISOR)) if layer.divisor else '∞'}"
    name = piece_name(blow.attack, layer.number) if layer.number else layer.name
    if not name and len(impact.spot.layers.layers) > 1:
        name = "armor"
    about = joined(name, "Hardened" if layer.divisor != blow.damage.divisor else "", by=", ")
    return f"{text} ({about})" if about else text


def _ignored_shaping(impact: Impact) -> str:
    attack = impact.spot.blow.attack
    beneath = {layer.number for layer in impact.spot.layers.layers if layer.number and not layer.is_facing}
    shaped = [
        piece_name(attack, number) or "this piece"
        for number, piece in enumerate(attack.armor, 1)
        if number in beneath and (piece.fluted or piece.slope or piece.gap or piece.tailoring != "none")
    ]
    if not (shaped and impact.spot.blow.is_own and (has_armor_roll(attack) or attack.aim)):
        return ""
    return f"Only the facing’s fluting, slope, gap and tailoring count, not those of {listed(shaped)}."


def damage_line(wound: Wound, step: DamageStep) -> Line:
    blow, spec = wound.blow, wound.protection[4]
    attack, formula = blow.attack, spec.formula
    working = formula.working(step.thrown, spec.modifier)
    if blow.is_own:
        named = [name for name, amount in modifiers.damage_modifiers(attack) if amount]
        working = working.replace("modifier", " and ".join(named))
    source = _dice_in_words(wound)
    if " " in working:
        working += f" = {figure(step.rolled)}"
    elif source:
        working = f"{figure(step.rolled)} in all" if spec.cancelled else ""
    else:
        working = f"{formula.dice}d" if formula.dice else "already rolled"
    halved = step.rolled // 2 if spec.is_halved else step.rolled
    clauses = (
        source,
        working,
        "halved past ½D" if spec.is_halved else "",
        f"but at least {spec.least}" if halved < spec.least else "",
        f"× {spec.times} for the critical" if spec.times > 1 else "",
        f"÷ {spec.blast_divides} at {counted(attack.blast or 0, 'yard')}" if spec.blast_divides > 1 else "",
    )
    rule = "The weapon’s dice give basic damage, before armor."
    if spec.cancelled:
        rule = "Every 3.5 DR cancels one damage die, which is not thrown and counts as 3.5. The rest are thrown."
    elif spec.blast_divides > 1:
        rule = "An explosion’s damage is divided by three times the yards from it."
    left_to_gm = [name for mark, name in (("inc", "fire"), ("sur", "surge")) if mark in blow.damage.marks]
    return Line(
        "Follow-up damage" if blow.cause is Cause.FOLLOW_UP else "Damage",
        joined(*clauses, by=", "),
        f"{step.basic:,} {TYPES[blow.damage.kind]}",
        rule,
        aside=blow.damage.remark and f"{capital(isolated(blow.damage.remark))}.",
        for_gm=f"The GM settles any {listed(left_to_gm)}." if left_to_gm else "",
        color="red",
        cancelled=spec.cancelled,
    )


def _dice_in_words(wound: Wound) -> str:
    """Where the dice come from, when they are not simply the notation's."""
    attack, spec = wound.blow.attack, wound.protection[4]
    written = spec.formula.write("d").replace("-", "−")
    if spec.is_maximum and spec.formula.dice:
        return "every die counts 6"
    if spec.cancelled:
        cancelled = "die" if spec.cancelled == 1 else "dice"
        return f"{written} less {_as_dice(wound)}; with {7 * spec.cancelled // 2} for the cancelled {cancelled}"
    if wound.blow.is_own and attack.dmg.muscle:
        return f"{'swing' if attack.dmg.muscle == 'sw' else 'thrust'} at ST {attack.attacker_st} makes {written}"
    if wound.blow.is_own and attack.dmg.charge:
        return f"{attack.energy} energy makes {written}"
    return ""


def _as_dice(wound: Wound) -> str:
    """Such as `3d+2 of armor is 2d−2`: dice minus dice."""
    spec = wound.protection[4]
    dice, add, times, plus = spec.formula
    spare = wound.dr - 7 * spec.cancelled // 2 * times
    if times > 1:
        armor, left = Formula(spec.cancelled, 0, times, spare), Formula(dice - spec.cancelled, add, times, plus - spare)
    else:
        armor, left = Formula(spec.cancelled, spare), Formula(dice - spec.cancelled, add - spare)
    leaves = left.write("d") if left.dice else "no dice"
    return f"{armor.write('d')} of armor leaves {leaves}".replace("-", "−")


def injury_line(wound: Wound) -> Line:
    attack, damage, flesh = wound.blow.attack, wound.blow.damage, wound.impact.spot.flesh
    rigid_dr, blunt_per = wound.protection.rigid_dr, wound.protection.blunt_per
    meaning = f"{wound.injury:,} {unit(wound)}"
    rule = "Damage that gets past DR is multiplied for its type and where it lands, and comes off HP."
    if not flesh.times:
        return Line("Injury", "this damage only knocks back", "No injury", rule)
    if wound.penetrated:
        working = f"{wound.basic:,} against no DR"
        if wound.dr:
            working = f"{wound.basic:,} − {wound.dr:,} DR = {wound.basic - wound.dr:,}"
        working = joined(working, *_multipliers(wound), by=", ")
    elif wound.injury:
        working = f"{wound.basic - rigid_dr:,} stopped by flexible armor, 1 per full {blunt_per}"
        meaning += " from blunt trauma"
        rule = "Flexible armor stops the blow but gives under it, so a heavy one bruises."
    else:
        rule = "Only damage above DR gets through."
        return Line("Injury", f"{wound.basic:,} against DR {wound.dr:,}", "Nothing gets through", rule)
    if attack.reduction > 1:
        working += f", ÷ {attack.reduction:,} for Damage Reduction"
    aside = ""
    if wound.uncapped > wound.injury:
        is_diffuse = attack.body is DIFFUSE and wound.injury <= 2 and "ex" not in damage.marks
        working += f", but {'a diffuse body' if is_diffuse else f'the {wound.location}'} takes at most {wound.injury:,}"
    elif attack.secret and wound.location in LIMBS and wound.costs_hp:
        aside = f"The {wound.location} can take only so much, which this link does not tell."
    return Line("Injury", working, meaning, rule, aside)


def _multipliers(wound: Wound) -> list[str]:
    blow, flesh = wound.blow, wound.impact.spot.flesh
    attack = blow.attack
    vulnerable = attack.vulnerable if blow.is_own else 1
    multiplier = Fraction(flesh.times // vulnerable, flesh.over)
    found = []
    where = attack.anatomy.wounded_as(wound.location)
    as_living = Fraction(*wounding(blow.damage.kind, "tbb" in blow.damage.marks, where, LIVING))
    if multiplier != 1:
        size = short(multiplier) if multiplier > 1 else str(multiplier)
        cause = f"{TYPES[blow.damage.kind]} to the {wound.location}"
        if blow.is_inside and "ex" in blow.damage.marks:
            cause = "an explosion inside"
        elif multiplier != as_living:
            cause += f" ({attack.body})"
        found.append(f"× {size} for {cause}")
    if vulnerable > 1:
        found.append(f"× {vulnerable} for Vulnerability")
    return found
