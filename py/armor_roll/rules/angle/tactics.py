"""Best tactic: every way to make this attack, or to meet it, ranked by its exact odds."""

from collections.abc import Iterator
from fractions import Fraction

from armor_roll import wording
from armor_roll.dice.exact import Exact, Sum
from armor_roll.jobs import Job, part
from armor_roll.odds import chance_to_reach
from armor_roll.rules.angle import body, chain, effects
from armor_roll.rules.angle.keys import Attack
from armor_roll.rules.angle.to_hit import defense_modifiers, effective, skill_modifiers
from armor_roll.rules.findings import Advice, Cell

Option = tuple[str, str, Attack]
"""A name, the roll that it leaves, and the attack made that way."""


def best_tactic(attack: Attack) -> Job[list[Advice]]:
    attacker = yield from part(_for_attacker(attack), 0, 0.85)
    defender = yield from part(_for_defender(attack), 0.85, 1)
    return [attacker, defender]


def _for_attacker(attack: Attack) -> Job[Advice]:
    title = "For the attacker"
    if attack.skill is None:
        return Advice(title, "Give a skill, and every location, chink and level of precision is ranked here.")
    rows = yield from _ranked(attack, list(_attacks(attack, attack.skill)), best=-1)
    note = "Only what the books allow for this damage type. Tap one to use it."
    return Advice(title, note if rows else "Effective skill is below 3 everywhere.", _columns("Aim at"), rows)


def _for_defender(attack: Attack) -> Job[Advice]:
    title = "For the defender"
    if not attack.has_armor_roll:
        return Advice(title, "Angling needs an Armor Roll, which the plain game and an aimed chink or gap skip.")
    if attack.defense is None:
        return Advice(title, "Give a defense, and the levels of angling are ranked here.")
    options = []
    for level in range(Attack.angling.high + 1):
        angled = attack.replace(angling=level)
        defense = wording.figure(effective(attack.defense, defense_modifiers(angled)))
        options.append((f"Angling {level}" if level else "No angling", f"defense {defense}", angled))
    ranked = yield from _ranked(attack, options, best=1)
    # A level that does no better than the one below it is not worth a row.
    rows = tuple(row for at, row in enumerate(ranked) if not at or row[1:] != ranked[at - 1][1:] or row[0].in_use)
    return Advice(title, "Each level adds 1 to the Armor Roll and costs 2 defense.", _columns("Angling"), rows)


def _columns(first: str) -> tuple[str, ...]:
    return first, "Mean harm", "Drops"


def _attacks(attack: Attack, skill: int) -> Iterator[Option]:
    pinpoint = attack.dmg.is_pinpoint
    for location in Attack.loc.choices:
        if location in body.PINPOINT_ONLY and not pinpoint:
            continue
        plain = attack.replace(loc=location, aim=None, precision=0)
        ways = {"": plain}
        if not attack.book and (location == "random" or attack.facing(location)):
            levels = range(1, Attack.precision.high + 1)
            ways |= {f", precision {level}": plain.replace(precision=level) for level in levels}
        if pinpoint:
            ways |= {f", {aim}": plain.replace(aim=aim) for aim in ("chink", "gap")}
        for how, tactic in ways.items():
            if not any(tactic.conflicts()) and (left := effective(skill, skill_modifiers(tactic))) >= 3:
                yield wording.capital(location) + how, f"skill {left}", tactic


def _ranked(attack: Attack, options: list[Option], best: int) -> Job[tuple[tuple[Cell, ...], ...]]:
    """`best` is 1 where less harm is better, and −1 where more is."""
    rows = []
    for done, (name, roll, tactic) in enumerate(options):
        yield done / len(options)
        harm = Sum.of(chain.harm(Exact(), tactic))
        mean = harm.mean()
        drops: Fraction | None = None
        if effects.costs_hp(attack):
            job = chance_to_reach(harm, attack.hp - attack.hurt)
            drops = yield from part(job, done / len(options), (done + 1) / len(options))
        pairs = tactic.pairs()
        rows.append(
            (
                Cell(name, roll, loads=pairs, in_use=pairs == attack.pairs()),
                Cell(wording.mean(mean), rank=best * mean),
                Cell("–" if drops is None else wording.percent(drops), rank=best * (drops or Fraction())),
            )
        )
    return tuple(sorted(rows, key=lambda row: row[1].rank or 0))
