"""The fight screen's actions: picking an attack, and passing the turn."""

from typing import Any

from armor_roll.errors import InputError
from armor_roll.fight import turns
from armor_roll.pairs import Pairs
from armor_roll.session.lineup import lineup
from armor_roll.session.recording import fight_of, name_of, stepped
from armor_roll.session.registry import action, repeatable
from armor_roll.session.state import FIGHT, Plan, State


def _with_plan(state: State, plan: Plan) -> State:
    return state._replace(plans={**state.plans, state.rules: plan})


def with_picks(state: State, picks: Pairs) -> State:
    return _with_plan(state, lineup(state).plan._replace(picks=picks))


def blow_pairs(state: State) -> Pairs:
    """What the fields for one blow show: the picks, over what the combatants bring."""
    now = lineup(state)
    return now.fight.referee.draft(now.matchups[0]).pairs() | now.picks


def settled(state: State) -> State:
    """With the usual choices written into the plan, so that they stay as they are when the target falls."""
    now = lineup(state)
    targets = tuple((each.target.id, each.distance or 0) for each in now.matchups)
    return _with_plan(state, now.plan._replace(weapon=now.weapon, targets=targets, last_used=now.last_used))


@action
def pick(state: State, changes: Pairs, stays_open: bool = False) -> State:
    """An empty pick stays in the plan, where it overrides what is remembered."""
    picked = with_picks(settled(state), lineup(state).plan.picks | changes)
    return picked if stays_open else picked._replace(dialog=())


@action
def pick_weapon(state: State, index: int) -> State:
    now = lineup(state)
    referee = now.fight.referee
    picks = {name: text for name, text in now.plan.picks.items() if name not in referee.weapon_picks}
    catches_many = bool(referee.distances(now.weapons[index], {}))
    targets = now.plan.targets if catches_many == bool(now.distances) else ()
    return _with_plan(state, now.plan._replace(weapon=index, targets=targets, picks=picks))._replace(dialog=())


@action
def pick_target(state: State, id: str) -> State:
    """A new target starts without the last one's location and modifiers. The attacker's maneuver is its own."""
    now = lineup(state)
    if now.distances:
        return state._replace(dialog=("distance", id))
    if not now.attacker or id == now.attacker.id:
        return state._replace(dialog=("combatant", id))
    if [each.target.id for each in now.matchups] == [id]:
        return state
    picks = {name: text for name, text in now.plan.picks.items() if name in now.fight.referee.attacker_picks}
    return _with_plan(state, now.plan._replace(targets=((id, 0),), picks=picks))


@action
def pick_distance(state: State, id: str, distance: int | None) -> State:
    """None leaves it out of the blast."""
    plan = lineup(state).plan
    targets = dict(plan.targets)
    if distance is None:
        targets.pop(id, None)
    else:
        targets[id] = distance
    return _with_plan(state, plan._replace(targets=tuple(targets.items())))._replace(dialog=())


@action
def pick_reaction(state: State, id: str, changes: Pairs) -> State:
    plan = lineup(state).plan
    return _with_plan(state, plan._replace(reactions={**plan.reactions, id: plan.reactions.get(id, {}) | changes}))


@action
def attack_with(state: State, id: str) -> State:
    """Out of turn. Whoever is up stays up."""
    return _with_plan(state, Plan(lineup(state).plan.turn, id))._replace(view=FIGHT, dialog=())


def _pass(state: State, turn: turns.Turn, name: str, leaving: str = "") -> State:
    data = {"to": turn.id, "round": turn.round} | ({"leaving": leaving} if leaving else {}) | _aiming(state)
    return stepped(state, "turn", data, name)._replace(dialog=())


def _aiming(state: State) -> dict[str, Any]:
    """Whoever picks an Aim and does not shoot has spent the turn on it, and keeps it with all else that was picked."""
    now = lineup(state)
    is_aiming = now.plan.picks.get(now.fight.referee.aim_pick, "") not in ("", "0")
    if not (is_aiming and now.matchups and now.cast.attacker == now.fight.up) or now.fight.has_attacked:
        return {}
    return {"aims": {"weapon": now.weapon, "target": now.cast.targets[0], "picks": now.picks}}


@action
def next_turn(state: State) -> State:
    turn = turns.next_turn(state.events.table, fight_of(state))
    if not turn:
        raise InputError("Nobody is left standing.")
    return _pass(state, turn, f"Next: {name_of(state, turn.id)}")


@action
def delay(state: State) -> State:
    fight = fight_of(state)
    turn = turns.next_turn(state.events.table, fight, is_delaying=True)
    if not turn or not fight.up:
        raise InputError("Everyone else has acted in this round.")
    return _pass(state, turn, f"{name_of(state, fight.up)} delays", turns.DELAYS)


@action
def take_turn(state: State, id: str) -> State:
    """Whoever was up goes on afterwards, unless it has attacked already."""
    fight = fight_of(state)
    leaving = "" if fight.has_attacked else turns.IS_INTERRUPTED
    return _pass(state, turns.Turn(id, fight.round), f"{name_of(state, id)} takes the turn", leaving)


@repeatable
def move(state: State, id: str, by: int) -> State:
    members = fight_of(state).members
    to = members.index(id) + by
    if not 0 <= to < len(members):
        return state
    others = [each for each in members if each != id]
    before = others[to] if to < len(others) else ""
    return stepped(
        state, "move", {"id": id, "before": before}, f"Move {name_of(state, id)} {'up' if by < 0 else 'down'}"
    )


@action
def new_fight(state: State) -> State:
    """Only this game's combatants are healed."""
    table = state.events.table
    data = {
        "healed": [each.id for each in table.roster.of(state.rules)],
        "members": list(table.fight(state.rules).members),
    }
    blows = {rules: attempt for rules, attempt in state.blows.items() if rules != state.rules}
    return stepped(state._replace(blows=blows), "fight", data, "New fight", says=True)


@action
def resume(state: State, fight: str) -> State:
    return stepped(state, "resume", {}, "Go back to another fight", says=True, fight=fight)


@action
def forget_earlier(state: State) -> State:
    now = state.events.table.fight(state.rules).id
    earlier = {event.fight for event in state.events.events.values() if event.rules == state.rules} - {now}
    return stepped(state, "forget", {"fights": sorted(earlier)}, "Hide the other fights", says=True)
