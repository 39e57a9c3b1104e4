"""Rolling: with fresh dice, the table's own, or the last roll's kept across a change."""

from dataclasses import replace

from armor_roll.dice.kept import Entered
from armor_roll.dice.sources import Source, fresh
from armor_roll.errors import InputError
from armor_roll.fight.events import Line
from armor_roll.fight.lineup import Choice
from armor_roll.fight.resolving import UnfinishedError, as_met, dice_of, resolve, thrown
from armor_roll.links import Link, read_link
from armor_roll.pairs import Pairs
from armor_roll.replays import replayed
from armor_roll.session.desk import Casting, Correction, Pad
from armor_roll.session.fight import applying, correcting, planning
from armor_roll.session.fight.recording import name_of, new_id, stepped
from armor_roll.session.registry import action
from armor_roll.session.roll.showing import dice_in, offers_dice
from armor_roll.session.setup import editing
from armor_roll.session.state import FIGHT, HIT, Attempt, Dialog, Origin, SetUp, State
from armor_roll.session.undo.steps import as_step


def pad_of(state: State) -> Pad | None:
    return state.desk.pads.get(state.rules)


def with_pad(state: State, pad: Pad | None) -> State:
    others = {rules: each for rules, each in state.desk.pads.items() if rules != state.rules}
    state = state.with_desk(state.desk._replace(pads=others | {state.rules: pad} if pad else others))
    return state.opening(Dialog("pad") if pad else None)


def cast(state: State, casting: Casting, dice: Source) -> State:
    """Raises `UnfinishedError` if the dice run out."""
    what, is_by_hand, kept = casting
    state = with_pad(state, None)._replace(toast=None, is_tumbling=False)
    if isinstance(what, Correction):
        return correcting.corrected(state, what, dice, casting)
    if isinstance(what, Choice):
        attack = replace(resolve(state.table, what, dice, new_id(), state.table_options), is_by_hand=is_by_hand)
        return stepped(state, f"{name_of(state, attack.attacker)}’s attack", attack)
    link = read_link(what.link)
    (roll,), spare = thrown(state.rules, {"": link.scenario}, dice, kept)
    origin = Origin.BY_HAND if is_by_hand else Origin.FRESH
    attempt = Attempt(what.id or new_id(), str(link._replace(dice=roll.dice)), origin, tuple(spare), what.victim)
    line = Line(attempt.id, replayed(attempt.link).story.sentence, (attempt.link,))
    return applying.noted(state.with_setup(state.setup._replace(attempt=attempt)), attempt, line)


def on_the_pad(state: State, pad: Pad) -> State:
    try:
        return cast(state, pad.casting, Entered(pad.entered))
    except UnfinishedError:
        return with_pad(state, pad)


def carried_on(state: State, casting: Casting, tumbles: bool = True) -> State:
    """Whatever dice it still needs come from where its others did."""
    if casting.is_by_hand:
        return on_the_pad(state, Pad(casting))
    return cast(state, casting, fresh)._replace(is_tumbling=tumbles)


def _begun(state: State, is_by_hand: bool) -> tuple[State, Casting]:
    """What is on screen, with no dice yet."""
    if state.trouble and state.trouble.is_refused:
        raise InputError("There is nothing to roll: the link did not open.")
    if state.view == FIGHT:
        state = planning.settled(state)
        if hitch := planning.lineup(state).hitch:
            raise InputError(hitch.message)
        return state, Casting(planning.correction(state) or planning.lineup(state).choice, is_by_hand)
    # A tap on Roll accepts what a damaged link left in the form.
    state = state._replace(trouble=None, view=HIT)
    if state.setup.came_as == "roll" and state.has_a_table:
        state = editing.with_table_options(state)
    return state, Casting(Attempt("", str(Link(state.game, state.sound_scenario())), Origin.FRESH), is_by_hand)


@action
def roll(state: State) -> State:
    return carried_on(*_begun(state, is_by_hand=False))


@action
def own_dice(state: State) -> State:
    """Dice that were being entered for this same attack are still there."""
    (state, casting), pad = _begun(state, is_by_hand=True), pad_of(state)
    return on_the_pad(state, pad if pad and pad.casting == casting else Pad(casting))


def again(state: State) -> Casting | None:
    """The last roll with its dice, and with whatever picks the GM has corrected."""
    if state.view == FIGHT:
        if not (latest := state.journal.latest) or not (attack := latest[0]).links:
            return None
        return Casting(planning.correction(state) or Correction(attack.id), attack.is_by_hand, dice_of(attack))
    last = state.setup.attempt
    return last and Casting(last, last.origin is Origin.BY_HAND, dice_in(last))


@action
def keep(state: State) -> State:
    """It is still the same attack, so it takes the last roll's place in the log."""
    if not (casting := again(state)):
        return state
    if isinstance(casting.of, Attempt):
        casting = casting._replace(of=casting.of._replace(link=str(Link(state.game, state.sound_scenario()))))
    return carried_on(state, casting)


@action
def enter(state: State) -> State:
    """The Enter key never throws away dice that are on offer."""
    return keep(state) if offers_dice(state) else roll(state)


@action
def land(state: State) -> State:
    return state._replace(is_tumbling=False)


@action
def try_example(state: State, pairs: Pairs, name: str) -> State:
    loaded = state.with_setup(SetUp(pairs | state.table_options, state.setup.pinned))._replace(trouble=None)
    return roll(as_step(state, name, loaded, says=False))


@action
def work_out_against(state: State, id: str) -> State:
    """A player's dice, against the saved combatant's own armor."""
    if not (last := state.setup.attempt) or id not in state.table.roster:
        return state
    pairs = as_met(applying.table_for(state, last), id, state.sound_scenario(), with_armor=True).pairs()
    loaded = state.with_setup(state.setup._replace(pairs=pairs, attempt=last._replace(victim=id)))
    return keep(as_step(state, f"Work it out against {name_of(state, id)}", loaded, says=False))
