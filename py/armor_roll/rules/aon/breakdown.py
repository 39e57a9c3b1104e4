"""The odds behind the headline: the throw needed, where attacks end, and the state that they leave."""

from fractions import Fraction
from functools import cache

from armor_roll.dice.exact import Exact, Odds, odds_of
from armor_roll.jobs import Job
from armor_roll.rules.aon import chain, wounds
from armor_roll.rules.aon.armor_dm import armor_dm
from armor_roll.rules.aon.keys import Attack
from armor_roll.rules.aon.notation import Physique
from armor_roll.rules.aon.outcome import ending, needed_in_words
from armor_roll.rules.findings import MOST_ATTACKS, Section, attacks_in_words
from armor_roll.wording import signed


def breakdown(attack: Attack, harm: Odds[int] | None) -> Job[list[Section]]:
    assert harm, "one attack is never past the limit"
    ends = odds_of(chain.effect(Exact(), attack)).map(lambda effect: ending(attack, effect, 0))
    missed = ends.chance(lambda end: end == "missed")
    # Only damage can tell whether a hit in the plain game gets through.
    through = max(ends.chance(lambda end: end == "through"), harm.chance(bool))
    throw: dict[str, Fraction | str] = {
        "Armor DM": signed(-armor_dm(attack).penalty),
        "Throw needed": needed_in_words(chain.throw_needed(attack)),
    }
    full, now = attack.upp.physique, attack.now.physique
    severity = harm.map(lambda taken: wounds.severity(full, wounds.take(now, taken)))
    states: dict[str, Fraction | str] = {
        "Seriously wounded, or worse": severity.chance(lambda reached: reached >= 1),
        "Unconscious, or worse": severity.chance(lambda reached: reached >= 2),
        "Dead": severity.chance(lambda reached: reached == 3),
        "Attacks to drop, at even odds": attacks_in_words((yield from _attacks_to_drop(now, harm))),
    }
    endings: dict[str, Fraction | str] = {
        "Missed": missed,
        "Stopped by armor": 1 - missed - through,
        "Penetrated": through,
    }
    return [Section("The throw", throw), Section("Where attacks end", endings), Section("Wounds", states)]


def _attacks_to_drop(now: Physique, harm: Odds[int]) -> Job[int | None]:
    """Hit by hit, as each comes off whichever of STR and DEX is then the higher."""
    harm = harm.map(lambda taken: min(taken, sum(now)))

    @cache
    def after_attack(before: Physique | None) -> Odds[Physique | None]:
        left = harm.map(lambda taken: before and wounds.take(before, taken))
        return left.map(lambda physique: None if not physique or wounds.is_down(physique) else physique)

    standing: Odds[Physique | None] = Odds({None if wounds.is_down(now) else now: 1}, 1)
    for attacks in range(MOST_ATTACKS + 1):
        if 2 * standing.ways.get(None, 0) >= standing.total:
            return attacks
        yield attacks / MOST_ATTACKS
        standing = standing.then(after_attack)
    return None
