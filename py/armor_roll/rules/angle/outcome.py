"""A roll as a story: its hits, one plain sentence, and what the wounded player must do."""

from collections import Counter
from collections.abc import Iterator
from math import acos, degrees
from typing import NamedTuple

from armor_roll.dice.rolled import Roll
from armor_roll.rules.angle import effects, lines
from armor_roll.rules.angle.injury import Cover, InjuryStep, ProtectionStep
from armor_roll.rules.angle.keys import Attack
from armor_roll.rules.angle.slant import GAP, AimStep, ArmorRollStep, FollowUpStep, TailoringStep, tenths
from armor_roll.rules.angle.to_hit import AttackStep, DefenseStep, LocationStep
from armor_roll.rules.story import Blow, End, Hit, Line, Story, owned, subject
from armor_roll.wording import capital, counted, figure, isolated, percent, signed


class Struck(NamedTuple):
    """One finished hit. `place` is its location, with the side if the dice gave one."""

    place: str
    cover: Cover
    rung: int
    wound: InjuryStep

    @property
    def end(self) -> End:
        if self.wound.penetrating:
            return "chink" if self.rung < 0 else "through"
        if self.wound.injury:
            return "bruised"
        return "glanced" if self.rung > 0 else "stopped"


def struck(roll: Roll) -> list[Struck]:
    hits, place, rung = [], "", 0
    for figures, _, _ in roll.steps:
        match figures:
            case LocationStep():
                place = figures.place
            case AimStep() | ArmorRollStep() | FollowUpStep() | TailoringStep():
                rung = figures.rung
            case ProtectionStep():
                cover = figures.cover
            case InjuryStep():
                hits.append(Struck(place or cover.location, cover, rung, figures))
                place, rung = "", 0
    return hits


def tell(attack: Attack, roll: Roll) -> Story:
    told: dict[int, list[Line]] = {0: []}
    for step in roll.steps:
        told.setdefault(step.hit, []).append(lines.line(attack, step))
    said = " ".join(line.aside for part in told.values() for line in part)
    if (unsaid := [each for each in lines.cautions(attack) if each not in said]) and not roll.waiting:
        first = told[0] or told[1]
        first[0] = first[0]._replace(aside=" ".join((*unsaid, first[0].aside)).strip())
    opening, unit = told.pop(0), lines.unit(attack)
    landed = struck(roll)
    hits = [Hit(_summary(attack, hit), told.pop(n), _blow(hit)) for n, hit in enumerate(landed, 1)]
    if roll.waiting:
        return Story(opening, hits + [Hit("…", so_far, None) for so_far in told.values()], None, unit)
    if landed:
        blow = _blow(max(landed, key=lambda hit: hit.wound.injury))
    else:
        facing = attack.facing("torso" if attack.loc == "random" else attack.loc)
        blow = Blow("defended" if roll.noted(DefenseStep) else "missed", facing.kind if facing else "")
    duties = tuple(_duties(attack, landed, roll.harm)) if effects.costs_hp(attack) else ()
    return Story(opening, hits, blow, unit, _sentence(attack, roll, landed), duties)


def _blow(hit: Struck) -> Blow:
    facing = hit.cover.facing
    surface = facing.kind if facing else "fixed" if hit.cover.layers else ""
    # A plate met at this angle is that many times as thick along the blow's path.
    slant = round(degrees(acos(10 / tenths(hit.rung)))) if hit.rung > 0 else 0
    caption = f"DR {lines.times(hit.rung)}" if facing else ""
    return Blow(hit.end, surface, slant, caption)


def _summary(attack: Attack, hit: Struck) -> str:
    harm = f"{hit.wound.injury:,} {lines.unit(attack)}"
    ends = {"chink": f"{harm} through a chink", "through": harm, "bruised": f"{harm} from blunt trauma"}
    return f"{capital(hit.place)}: {ends.get(hit.end, hit.end)}"


def _sentence(attack: Attack, roll: Roll, landed: list[Struck]) -> str:
    unnamed = "blow" if attack.attack == "melee" else "shot" if attack.shots == 1 else "burst"
    who = subject(attack.attacker, attack.weapon, unnamed)
    target = isolated(attack.target)
    verdict = next((step.verdict for step in roll.noted(AttackStep)), "hit")
    if not landed:
        if roll.noted(DefenseStep):
            return f"{who} is defended{f' by {target}' if target else ''}."
        return f"{who} misses {target}".strip() + (": a critical miss." if verdict == "critical miss" else ".")
    who += ", a critical hit," if verdict == "critical hit" else ", just off its mark," * (verdict == "near miss")
    harm = f"{roll.harm:,} {lines.unit(attack)}" if roll.harm else "no injury"
    if len(landed) > 1:
        through = sum(bool(hit.wound.penetrating) for hit in landed)
        count = "all" if through == len(landed) else str(through or "none")
        armored = any(hit.wound.protection.dr for hit in landed)
        gets = f", and {count} get{'s' * (through == 1)} through" * armored
        return f"{who} hits {target}{' ' * bool(target)}{len(landed)} times{gets}: {harm}."
    hit = landed[0]
    return f"{who} {_deed(attack, hit)}: {harm}{f' to the {hit.place}' if roll.harm else ''}."


def _deed(attack: Attack, hit: Struck) -> str:
    worn = [layer.piece for layer in hit.cover.layers if layer.piece]
    if not worn:
        return f"hits {isolated(attack.target)}".strip()
    armor = owned(attack.target, (hit.cover.facing or worn[0]).name, "armor")
    opening = f"finds {'the gap' if hit.rung == GAP else 'a chink'} in {armor}"
    if hit.end == "stopped" and hit.rung < 0:
        return f"{opening}, but is stopped"
    return {
        "chink": opening,
        "through": f"goes through {armor}",
        "bruised": f"bruises through {armor}",
        "glanced": f"glances off {armor}",
        "stopped": f"is stopped by {armor}",
    }[hit.end]


def maimed(attack: Attack, hit: Struck) -> str:
    """Such as `right arm crippled`, or empty."""
    if not effects.cripples(attack, hit.cover.location, hit.wound.injury):
        return ""
    return f"{hit.place} {'destroyed' if effects.destroys(attack, hit.wound) else 'crippled'}"


def _duties(attack: Attack, landed: list[Struck], harm: int) -> Iterator[str]:
    before = attack.hp - attack.hurt
    left = before - harm
    standing = effects.standing(attack.hp, left)
    hp_left = f"{figure(left)} of {attack.hp:,} HP left"
    if harm and standing == "dead":
        yield f"{hp_left}: dead."
    elif harm:
        yield from _wound_duties(attack, landed, harm)
        if checks := effects.death_checks(attack.hp, before, left):
            yield f"{capital(counted(checks, 'death check'))}: roll {_ht_roll(attack, 0)} or die."
        yield (
            hp_left
            + {
                "": ".",
                "reeling": ": reeling, at half Move and Dodge.",
                "collapsing": ": reeling, and roll HT each turn to stay conscious.",
            }[standing]
        )
    if yards := sum(effects.knockback(attack, hit.wound) for hit in landed):
        yield f"Knocked back {counted(yards, 'yard')}{' in all' * (len(landed) > 1)}."


def _wound_duties(attack: Attack, landed: list[Struck], harm: int) -> Iterator[str]:
    yield from (f"{capital(part)}." for part in dict.fromkeys(maimed(attack, hit) for hit in landed) if part)
    knockdowns = Counter(
        (effects.is_major(attack, *wound), modifier)
        for wound in ((hit.cover.location, hit.wound.injury) for hit in landed)
        if (modifier := effects.knockdown_modifier(attack, *wound)) is not None
    )
    for (major, modifier), count in knockdowns.items():
        cause = "Major wound" if major else "Hit to the head or vitals"
        yield f"{cause}{f' ×{count}' * (count > 1)}: roll {_ht_roll(attack, modifier)} or fall, stunned."
    if shock := effects.shock(attack.hp, harm):
        low_blow = attack.dmg.kind == "cr" and any(h.place == "groin" and h.wound.injury for h in landed)
        yield f"Shock: −{shock} to DX and IQ next turn{', doubled for a male' * low_blow}."


def _ht_roll(attack: Attack, modifier: int) -> str:
    fails = percent(effects.chance_to_fail(attack.ht + modifier))
    return f"HT{signed(modifier) * bool(modifier)} ({figure(attack.ht + modifier)} or less, {fails} to fail)"
