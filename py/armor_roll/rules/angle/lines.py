"""Each step of the chain in words: its sum with every modifier named, and what that means."""

from fractions import Fraction

from armor_roll.dice.rolled import Step
from armor_roll.rules.angle import body
from armor_roll.rules.angle.injury import DamageStep, InjuryStep, Layer, ProtectionStep
from armor_roll.rules.angle.keys import Attack, Piece
from armor_roll.rules.angle.notation import TYPES
from armor_roll.rules.angle.slant import (
    FULL_CHINK,
    GAP,
    LESSER_CHINK,
    AimStep,
    ArmorRollStep,
    FollowUpStep,
    TailoringStep,
    tenths,
)
from armor_roll.rules.angle.to_hit import AttackStep, DefenseStep, LocationStep
from armor_roll.rules.story import Line, Track
from armor_roll.wording import added_up, capital, counted, figure, isolated, listed, short

OPENINGS = {GAP: "the gap", FULL_CHINK: "a full chink", LESSER_CHINK: "a lesser chink"}
_RUNGS_SHOWN = 8
_VERDICTS = {
    "hopeless": "Below 3, it misses with no roll",
    "miss": "A miss",
    "critical miss": "A critical miss",
    "near miss": "A near miss, which hits the torso",
    "hit": "A hit",
    "critical hit": "A critical hit, with no defense",
}


def times(rung: int) -> str:
    return _times(tenths(rung))


def _times(multiplier: int) -> str:
    return f"×{short(Fraction(multiplier, 10))}"


def unit(attack: Attack) -> str:
    return "FP" if attack.dmg.kind == "fat" else "injury"


def line(attack: Attack, step: Step) -> Line:
    total = step.throw.total if step.throw else 0
    match step.figures:
        case AttackStep() as figures:
            told = _attack(attack, figures, total)
        case DefenseStep() as figures:
            told = _defense(attack, figures, total)
        case LocationStep(place):
            told = Line("Location", f"{total} on the table", f"The {place}")
        case AimStep(rung):
            told = Line("Aim", "no Armor Roll", f"At {OPENINGS[rung]}: DR {times(rung)}", aside=_leave(attack))
        case ArmorRollStep() as figures:
            told = _armor_roll(attack, figures, total)
        case FollowUpStep(before, rung):
            told = _follow_up(before, rung, total)
        case TailoringStep(tailoring, saves_on, rung):
            outcome = "It closes to" if rung == LESSER_CHINK else "Still"
            meaning = f"{outcome} {OPENINGS[rung]}: DR {times(rung)}"
            told = Line("Tailoring", f"{total}, and {tailoring} work needs {saves_on} or more", meaning)
        case ProtectionStep() as figures:
            told = _protection(attack, figures)
        case DamageStep() as figures:
            told = _damage(attack, figures)
        case InjuryStep() as figures:
            told = _injury(attack, figures)
    return told._replace(throw=step.throw)


def _attack(attack: Attack, step: AttackStep, total: int) -> Line:
    skill = added_up(f"skill {attack.skill}", step.modifiers, step.skill)
    meaning = _VERDICTS[step.verdict]
    if attack.shots > 1 and step.hits:
        meaning += f": {step.hits} of {attack.shots} shots"
    aside = "The critical table is the GM’s to roll." if "critical" in step.verdict else ""
    if step.verdict == "critical hit":
        aside += " For double damage add x2, or for half DR add (2), and keep these dice."
    return Line("Attack", f"{total} against {skill}" if total else skill, meaning, aside=aside)


def _defense(attack: Attack, step: DefenseStep, total: int) -> Line:
    defense = added_up(f"defense {attack.defense}", step.modifiers, step.defense)
    meaning = "Defended" if step.cancelled else "The defense fails"
    if 0 < step.cancelled < step.hits:
        meaning = f"{step.cancelled} of {step.hits} hits avoided"
    return Line("Defense", f"{total} against {defense}", meaning)


def _ladder(rung: int) -> Track:
    last = max(rung, _RUNGS_SHOWN + FULL_CHINK - 1) if rung > GAP else _RUNGS_SHOWN + GAP - 1
    rungs = range(last - _RUNGS_SHOWN + 1, last + 1)
    return Track(tuple(times(each) for each in rungs), rungs.index(rung))


def _armor_roll(attack: Attack, step: ArmorRollStep, die: int) -> Line:
    working = added_up(str(die), step.modifiers, step.total)
    if step.kind != "hard" and step.total > 0:
        working += f", halved to {step.rung} for {'Barrier Blind or ' * attack.blind}{step.kind} armor"
    chances = ["find a chink"] * step.may_chink + ["glance"] * step.may_glance
    meaning = f"DR {times(step.rung)}" + (f", and it may {listed(chances, 'or')}" if chances else "")
    return Line("Armor Roll", working, meaning, aside=_angling(attack), figure=None if chances else _ladder(step.rung))


def _follow_up(before: int, rung: int, die: int) -> Line:
    if rung < 0:
        working, meaning = f"{die} finds an opening", f"{capital(OPENINGS[rung])}: DR {times(rung)}"
    elif rung > before:
        working, meaning = f"{die} adds {counted(rung - before, 'step')}", f"A glance: DR {times(rung)}"
    else:
        working, meaning = f"{die} changes nothing", f"Still DR {times(rung)}"
    return Line("Follow-up", working, meaning, figure=_ladder(rung))


def _piece_name(attack: Attack, piece: Piece) -> str:
    return isolated(piece.name) or (f"piece {attack.armor.index(piece) + 1}" if len(attack.armor) > 1 else "")


def _layer(attack: Attack, layer: Layer, multiplier: int) -> str:
    text = f"{layer.dr:,}"
    if multiplier != 10:
        text += f" × {_times(multiplier)[1:]}"
    if layer.divisor != 1:
        text += f" ÷ {short(layer.divisor) if layer.divisor else '∞'}"
    name = _piece_name(attack, layer.piece) if layer.piece else "skull"
    about = ", ".join(filter(None, (name, "Hardened" * (layer.divisor != attack.dmg.divisor))))
    return f"{text} ({about})" if about else text


def _protection(attack: Attack, step: ProtectionStep) -> Line:
    cover = step.cover
    terms = [_layer(attack, *each) for each in zip(cover.layers, step.multipliers, strict=True)]
    working = " + ".join(terms) or "no armor"
    if attack.dmg.divisor is not None and attack.dmg.divisor < 1 and step.dr == 1:
        working += ", and at least 1 against a divisor below 1"
    shaped = [
        _piece_name(attack, piece)
        for piece, *_ in cover.layers
        if piece and piece is not cover.facing
        if piece.fluted or piece.slope or piece.gap or piece.tailoring != "none"
    ]
    asides = ["" if attack.aim else _leave(attack)]
    if shaped and not attack.book:
        names = listed(name or "this piece" for name in shaped)
        asides.append(f"Only the facing’s fluting, slope, gap and tailoring count, not those of {names}.")
    return Line("Armor", working, f"DR {step.dr:,} at the {cover.location}", aside=" ".join(asides).strip())


def cautions(attack: Attack) -> list[str]:
    """What the GM must hear even if the chain ends before the step that says it."""
    return list(filter(None, (_leave(attack), _angling(attack))))


def _angling(attack: Attack) -> str:
    if not (attack.angling and attack.has_armor_roll) or attack.attack == "melee":
        return ""
    return "To angle against a firearm, the GM may require Enhanced Time Sense or Precognitive Parry."


def _leave(attack: Attack) -> str:
    if attack.dmg.is_pinpoint or not (attack.aim or attack.loc in body.PINPOINT_ONLY):
        return ""
    return "This needs the GM’s leave: the books let only impaling, piercing and tight beams aim there."


def _damage(attack: Attack, step: DamageStep) -> Line:
    working = attack.dmg.formula.working(step.thrown, attack.dmgmod)
    if " " in working:
        working += f" = {figure(step.rolled)}"
    elif not attack.half:
        working = f"{attack.dmg.formula.dice}d" if attack.dmg.formula.dice else "already rolled"
    if attack.half:
        working += ", halved past ½D"
    if step.basic > (step.rolled // 2 if attack.half else step.rolled):
        working += f", but at least {step.basic}"
    aside = ""
    if attack.dmg.has_side_effects:
        aside = "This is the direct hit only: blast, fragments, fire and surge are left to the GM."
    return Line("Damage", working, f"{step.basic:,} {TYPES[attack.dmg.kind]}", aside=aside)


def _injury(attack: Attack, step: InjuryStep) -> Line:
    armor = step.protection
    meaning = f"{step.injury:,} {unit(attack)}"
    if step.penetrating:
        working = f"{step.basic:,} − {armor.dr:,} DR = {step.penetrating:,}" if armor.dr else f"{step.basic:,}"
        multiplier = Fraction(armor.wounding_times, armor.wounding_over)
        if multiplier != 1:
            size = short(multiplier) if multiplier > 1 else str(multiplier)
            working += f", × {size} for {TYPES[attack.dmg.kind]} to the {armor.location}"
            working += f" ({attack.body})" * (attack.body != "living")
    elif step.injury:
        working = f"{step.basic - armor.rigid_dr:,} stopped by flexible armor, 1 per full {armor.blunt_per}"
        meaning += " from blunt trauma"
    else:
        working, meaning = f"{step.basic:,} against DR {armor.dr:,}", "Nothing gets through"
    if step.uncapped > step.injury:
        limit = "a diffuse body" if attack.body == "diffuse" else f"the {armor.location}"
        working += f": {step.uncapped:,}, but {limit} takes at most {step.injury:,}"
    return Line("Injury", working, meaning)
