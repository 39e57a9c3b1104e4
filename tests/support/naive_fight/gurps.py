"""GURPS: what wounds, maneuvers, defenses and HT rolls leave on a combatant."""

from .history import Roll, is_check, since_healed, stats, this_fight
from .turns import turns

ALL_OUT_ATTACKS = ("determined", "strong", "double")
ATTACK_FACTS = {"maneuver": "attack", "defense": None, "retreat": None, "injury": 0, "knockdown": None}


def rank(log, name):
    return stats(log, name)["speed"]


def as_slowed(_log, names):
    return names


def hp_left(log, name):
    left = stats(log, name)["hp"]
    for _, entry in since_healed(log, name):
        if entry.target == name:
            left -= entry.facts["injury"]
        elif entry.what == "lose" and entry.name == name:
            left -= entry.facts["points"]
    return left


def figures(log, name):
    return hp_left(log, name), stats(log, name)["fp"]


def _fails(check):
    total, number = check.facts["total"], check.facts["number"]
    return total >= 17 or (total > 4 and total > number)


def _knocks_out(log, check):
    # Hard to Subdue does not keep anyone on its feet, so it counts only here.
    total, number = check.facts["total"], check.facts["number"] + stats(log, check.name)["hardtosubdue"]
    critical = total == 18 or (total == 17 and number <= 15)
    return _fails(check) and (critical or total - number >= 5)


def out(log, name):
    """How it is out of the fight, or None."""
    failed = [e for _, e in since_healed(log, name) if e.what == "check" and e.name == name and _fails(e)]
    deaths = [e.facts["total"] - e.facts["number"] for e in failed if e.facts["kind"] == "death"]
    if hp_left(log, name) <= -5 * stats(log, name)["hp"] or len(deaths) > 1 or any(by > 2 for by in deaths):
        return "dead"
    if deaths:
        return "mortally wounded"
    for check in failed:
        if check.facts["kind"] == "consciousness" or (check.facts["kind"] == "knockdown" and _knocks_out(log, check)):
            return "unconscious"
    return None


def _stunned(log, name):
    stunned = False
    for _, entry in this_fight(log):
        if is_check(entry, name, "knockdown") and _fails(entry):
            stunned = True
        elif is_check(entry, name, "recovery") and not _fails(entry):
            stunned = False
    return stunned


def _prone(log, name):
    prone = False
    for _, entry in this_fight(log):
        fell = any(is_check(entry, name, kind) for kind in ("knockdown", "death", "consciousness")) and _fails(entry)
        if fell or (entry.target == name and entry.facts["retreat"] == "drop"):
            prone = True
        elif entry.what == "stand" and entry.name == name:
            prone = False
    return prone


def due(log, name, up):
    """Its rolls that are due, the oldest of each kind first."""
    if out(log, name) == "dead":
        return []
    called = _death_checks(log, name)
    if not out(log, name):
        called += _knockdowns(log, name) + _turn_rolls(log, name, up)
    return [roll for roll in called if not _made(log, name, roll)]


def _made(log, name, roll):
    """A roll that was made ahead of the next turn settles the last turn's too."""
    made = [entry.facts["which"] for entry in log if is_check(entry, name, roll.kind)]
    return any(which >= roll.which for which in made) if roll.kind == "consciousness" else roll.which in made


def _ht(log, name):
    return stats(log, name)["ht"] + stats(log, name)["fit"]


def _knockdowns(log, name):
    hits = [entry.facts for _, entry in this_fight(log) if entry.target == name]
    return [
        Roll("knockdown", hit["handle"], _ht(log, name) + hit["knockdown"])
        for hit in hits
        if hit["knockdown"] is not None
    ]


def _death_checks(log, name):
    hp, number = stats(log, name)["hp"], _ht(log, name) + stats(log, name)["hardtokill"]
    rolls = []
    for at, entry in since_healed(log, name):
        if entry.target == name:
            before, after = hp_left(log[:at], name), hp_left(log[: at + 1], name)
            reached = sum(before > -multiple * hp >= after for multiple in (1, 2, 3, 4))
            rolls += [Roll("death", (entry.facts["handle"], nth), number) for nth in range(reached)]
    return rolls


def _turn_rolls(log, name, up):
    """Only its latest turn's: those of the turn before lapse when this one comes."""
    its_turns = turns(log, name, up)
    if not its_turns:
        return []
    turn, then = its_turns[-1], log[: its_turns[-1].taken]
    which = (sum(entry.what == "fight" for entry in log), len(its_turns))
    rolls = []
    stunned, left = _stunned(then, name), hp_left(then, name)
    if stunned:
        rolls.append(Roll("recovery", which, _ht(log, name)))
    # One who is stunned does nothing, unless the GM has it attack anyway.
    if left <= 0 and (turn.attacked or not (turn.over or stunned)):
        multiples = -left // stats(log, name)["hp"]
        rolls.append(Roll("consciousness", which, _ht(log, name) + stats(log, name)["hardtosubdue"] - multiples))
    return rolls


def _shock(log, name, up):
    def between(start, end):
        per_point = max(1, stats(log, name)["hp"] // 10)
        wounds = [entry.facts["injury"] for at, entry in this_fight(log) if entry.target == name and start <= at < end]
        return min(4, sum(injury // per_point for injury in wounds))

    its_turns = turns(log, name, up)
    moments = [0] + [turn.taken for turn in its_turns]
    counting = between(moments[-2], moments[-1]) if its_turns and not its_turns[-1].over else 0
    return max(counting, between(moments[-1], len(log)))


def conditions(log, name, up):
    if out(log, name):
        return {out(log, name)}
    taken = max((turn.taken for turn in turns(log, name, up)), default=0)
    lately = [entry for at, entry in this_fight(log) if at >= taken]
    maneuvers = [entry.facts["maneuver"] for entry in lately if entry.what == "attack" and entry.name == name]
    against = [entry.facts for entry in lately if entry.target == name]
    parries = sum(attack["defense"] == "parry" for attack in against)
    recovered = any(is_check(entry, name, "recovery") and not _fails(entry) for entry in lately)
    shock = _shock(log, name, up)
    holds = {
        "stunned": _stunned(log, name),
        "recovering": recovered and not _stunned(log, name),
        "prone": _prone(log, name),
        "no defense": any(maneuver in ALL_OUT_ATTACKS for maneuver in maneuvers),
        "no parry or retreat": "move" in maneuvers,
        "All-Out Defense": any(entry.what == "guard" and entry.name == name for entry in lately),
        f"shock {shock}": shock > 0,
        f"parries {parries}": parries > 0,
        "block used": any(attack["defense"] == "block" for attack in against),
        "retreated": any(attack["retreat"] for attack in against),
    }
    return {condition for condition in holds if holds[condition]}
