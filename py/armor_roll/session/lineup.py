"""The attack that the fight screen is set for: the GM's picks, with the usual choice for whatever is not picked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from armor_roll.errors import InputError, Problem
from armor_roll.fight import turns
from armor_roll.fight.history import History
from armor_roll.fight.table import Fight, Habit, Table
from armor_roll.pairs import Pairs
from armor_roll.rules.game import Scenario
from armor_roll.rules.referee import Fighter, Matchup
from armor_roll.session.state import Cast, Plan, State
from armor_roll.wording import isolated


class Lineup(NamedTuple):
    """With a `hitch`, there is nothing to roll."""

    fight: Fight
    plan: Plan
    attacker: Fighter[Any, Any] | None = None
    weapons: tuple[Any, ...] = ()
    weapon: int = -1
    last_used: int = -1
    distances: Mapping[int, str] = {}
    matchups: tuple[Matchup[Any, Any], ...] = ()
    picks: Pairs = {}  # noqa: RUF012 - never changed in place
    scenarios: tuple[Scenario, ...] = ()
    hitch: Problem | None = None

    @property
    def cast(self) -> Cast:
        assert self.attacker
        return Cast(self.attacker.id, self.weapon, tuple(each.target.id for each in self.matchups), self.picks)

    @property
    def summary(self) -> str:
        """Differs whenever the GM has picked anything else."""
        targets = [(each.target.id, each.distance, sorted(each.picks.items())) for each in self.matchups]
        return f"{self.plan.turn}: {self.cast.attacker} {self.weapon} {targets}"


_last: tuple[object, Lineup] | None = None


def lineup(state: State) -> Lineup:
    """Remembered, as each part of the screen asks for it."""
    global _last
    question = state.events, state.rules, state.plans.get(state.rules), state.table_options
    if _last is None or _last[0] != question:
        _last = question, lineup_at(state, state.events)
    return _last[1]


def lineup_at(state: State, history: History) -> Lineup:
    table = history.table
    fight = turns.under_way(table, table.fight(state.rules))
    turn = f"{fight.id} {fight.round} {fight.up}"
    plan = state.plans.get(state.rules, Plan())
    found = Lineup(fight, plan if plan.turn == turn else Plan(turn))
    id = found.plan.attacker if found.plan.attacker in fight.members else fight.up
    if not id:
        return found._replace(
            hitch=Problem("", "Nobody is up. Tap Next." if fight.members else "Nobody is in this fight.")
        )
    attacker, referee = table.fighter(fight, id), fight.referee
    weapons, habit = attacker.sheet.rows(attacker.sheet.lists["w"]), fight.habits.get(id)
    if not weapons:
        reason = referee.why_idle(attacker, None) or f"{isolated(attacker.name)} has no weapon."
        return found._replace(attacker=attacker, hitch=Problem("weapon", reason))
    best = next((at for at, each in enumerate(weapons) if not referee.is_last_resort(each)), 0)
    index = next(
        each for each in (found.plan.weapon, habit.weapon if habit else best, best) if 0 <= each < len(weapons)
    )
    last_used = found.plan.last_used if found.plan.last_used is not None else habit.weapon if habit else -1
    found = found._replace(attacker=attacker, weapons=weapons, weapon=index, last_used=last_used)
    return _with_targets(
        state, table, found._replace(distances=referee.distances(weapons[index], found.plan.picks)), habit
    )


def _with_targets(state: State, table: Table, found: Lineup, habit: Habit | None) -> Lineup:
    fight, attacker, weapon = found.fight, found.attacker, found.weapons[found.weapon]
    assert attacker
    targets = [(id, distance) for id, distance in found.plan.targets if id in fight.members]
    if found.distances:
        targets = [(id, each if each in found.distances else next(iter(found.distances))) for id, each in targets]
        targets.sort(key=lambda each: each[1])
    else:
        targets = [(id, 0) for id, _ in targets[:1] if id != attacker.id] or _usual_target(
            table, fight, attacker.id, habit
        )
    remembered = {id: fight.between.get((attacker.id, id), {}) for id, _ in targets}
    is_aimed = habit and targets and (habit.weapon, habit.target) == (found.weapon, targets[0][0])
    picks = {**next(iter(remembered.values()), {}), **(habit.aim if habit and is_aimed else {}), **found.plan.picks}

    def picks_for(id: str) -> Pairs:
        if not found.distances:
            return picks
        own = fight.referee.victim_picks
        shared = {name: text for name, text in picks.items() if name not in own}
        return (
            {name: text for name, text in remembered[id].items() if name in own}
            | shared
            | found.plan.reactions.get(id, {})
        )

    matchups = tuple(
        Matchup(attacker, weapon, table.fighter(fight, id), picks_for(id), state.table_options, distance)
        for id, distance in targets
    )
    found = found._replace(matchups=matchups, picks=picks)
    if reason := fight.referee.why_idle(attacker, weapon):
        return found._replace(hitch=Problem("attacker", reason))
    if not matchups:
        return found._replace(
            hitch=Problem("", "Tap everyone that it may catch." if found.distances else "Tap a target.")
        )
    try:
        return found._replace(scenarios=tuple(map(fight.referee.scenario, matchups)))
    except InputError as error:
        return found._replace(hitch=error.problems[0])


def _usual_target(table: Table, fight: Fight, attacker: str, habit: Habit | None) -> list[tuple[str, int]]:
    """The last one if it is still up, or else the first foe who is, or else anyone."""
    sides = table.roster.by_id
    others = [id for id in fight.members if id != attacker]
    last = habit.target if habit else ""

    def order(id: str) -> tuple[bool, ...]:
        return turns.is_out(table, fight, id), id != last, sides[id].side == sides[attacker].side

    return [(min(others, key=order), 0)] if others else []
