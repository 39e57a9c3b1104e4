"""The odds behind the headline: where attacks end, the ladder, and what the wounds do."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from armor_roll.dice.exact import Exact, Odds, Sum, odds_of
from armor_roll.jobs import Job, part
from armor_roll.odds import attacks_to_reach, chance_to_reach
from armor_roll.rules.angle import chain, effects
from armor_roll.rules.angle.injury import damage_roll
from armor_roll.rules.angle.keys import Attack
from armor_roll.rules.angle.lines import OPENINGS, times
from armor_roll.rules.angle.to_hit import location_roll
from armor_roll.rules.findings import Section, attacks_in_words

PAST_LIMIT = "past the limit"


def breakdown(attack: Attack, harm: Odds[int] | None) -> Job[list[Section]]:
    exact = Exact()
    landing = odds_of(chain.landing(exact, attack))
    wounds = cache(lambda aimed_at: chain.hit(exact, attack, aimed_at))

    def per_hit(measure: Callable[[str, int, bool], int]) -> Sum:
        return landing.repeat(lambda aimed_at: wounds(aimed_at).map(lambda wound: int(measure(*wound))))

    injuries = per_hit(lambda location, injury, penetrated: injury)
    yield 0.2
    missed = odds_of(chain.swing(exact, attack)).chance(lambda swing: not swing.hits)
    landed = landing.chance(lambda hits: hits[0])
    hurt = injuries.chance_of_any()
    through = per_hit(lambda location, injury, penetrated: penetrated).chance_of_any()
    # Crushing damage can come to 0, which is no credit to the armor.
    forceful = landing.repeat(
        lambda aimed_at: exact.run(damage_roll, attack).map(lambda basic: min(basic, 1))
    ).chance_of_any()
    endings = Section(
        "Where attacks end",
        {
            "Missed": missed,
            "Defended": 1 - missed - landed,
            **({"No damage rolled": landed - forceful} if forceful < landed else {}),
            "Stopped by armor": forceful - hurt,
            "Blunt trauma": hurt - through,
            "Penetrated": through,
        },
        "Several shots count by the one that gets furthest." * (attack.shots > 1),
    )
    yield 0.3
    if not effects.costs_hp(attack):
        return [
            endings,
            Section("Wounds", {}, "Fatigue costs FP, and leaves no wound."),
            _ladder(exact, attack),
        ]

    major = per_hit(lambda location, injury, penetrated: effects.is_major(attack, location, injury))
    crippling = per_hit(lambda location, injury, penetrated: effects.cripples(attack, location, injury))
    left = attack.hp - attack.hurt
    if harm:
        dropped: Fraction | None = harm.chance(lambda total: total >= left)
        attacks = attacks_in_words((yield from part(attacks_to_reach(harm, left), 0.4, 1)))
    else:
        dropped, attacks = (yield from part(chance_to_reach(injuries, left), 0.4, 1)), PAST_LIMIT
    rows: dict[str, Fraction | str] = {
        "Major wound": major.chance_of_any(),
        "Crippling": crippling.chance_of_any(),
        "Down to 0 HP": PAST_LIMIT if dropped is None else dropped,
        "Attacks to drop, at even odds": attacks,
    }
    return [endings, Section("Wounds", rows), _ladder(exact, attack)]


def ladder(exact: Exact, attack: Attack) -> Odds[int]:
    """The facing's rung on one hit. Where there is no facing, DR stays ×1."""
    slants = exact.run(location_roll, attack.loc).then(lambda at: chain.slant(exact, attack, attack.facing(at)))
    return slants.map(lambda slant: slant.rung)


def _ladder(exact: Exact, attack: Attack) -> Section:
    rungs = sorted(ladder(exact, attack).chances().items())
    rows: dict[str, Fraction | str] = {
        times(rung) + (f", {OPENINGS[rung]}" if rung < 0 else ""): chance for rung, chance in rungs
    }
    return Section("The DR ladder", rows, "What the facing’s DR is multiplied by, on each hit.")
