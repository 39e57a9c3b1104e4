"""My own dice: entering the table's real dice, and changing any die of a roll."""

from typing import NamedTuple

from armor_roll.dice.kept import Entered, Kept, as_thrown
from armor_roll.dice.sources import Call, OutOfDiceError, Throw, fresh
from armor_roll.fight.resolving import SHARED_THROW, UnfinishedError
from armor_roll.rules.story import Story
from armor_roll.scenario import typed
from armor_roll.session.desk import Pad
from armor_roll.session.registry import action, repeatable
from armor_roll.session.roll.rolling import again, carried_on, cast, on_the_pad, pad_of, with_pad
from armor_roll.session.state import FIGHT, Dialog, State


class Asking(NamedTuple):
    """The throw that the pad wants, and the pad with only the entries that still fit the chain."""

    call: Call
    pad: Pad
    victim: str = ""
    story: Story | None = None


def asking(state: State) -> Asking | None:
    """None if it wants no more. The table is asked afresh, so an attack that can no longer be made raises."""
    if not (pad := pad_of(state)):
        return None
    if pad.changing:
        return Asking(pad.changing.call, pad)
    entered = Entered(pad.entered)
    try:
        cast(state, pad.casting, entered)
    except UnfinishedError as stop:
        if entered.used < len(pad.entered) or len(pad.faces) >= stop.call.dice:
            pad = Pad(pad.casting, pad.entered[: entered.used])
        victim = stop.scenario.target if stop.is_one_of_many else ""
        return Asking(stop.call, pad, victim, state.game.tell(stop.scenario, stop.roll))
    return None


@action
def change_die(state: State, victim: int, call: Call, die: int) -> State:
    """`victim` counts from 0, and `die` is which of the throw's dice was tapped."""
    latest, casting = state.journal.latest if state.view == FIGHT else None, again(state)
    whose = "".join(each.victim for each in latest[0].strikes[victim : victim + 1]) if latest else ""
    if not (casting and (found := as_thrown(casting.kept, whose).get(call.place))):
        return state
    return with_pad(state, Pad(casting, changing=Kept(call, found[1], whose), die=die))


@repeatable
def pick_die(state: State, die: int) -> State:
    return with_pad(state, pad._replace(die=die)) if (pad := pad_of(state)) else state


def _thrown(state: State, wanted: Asking, throw: Throw) -> State:
    casting, entered, _, changing, *_ = wanted.pad
    if not changing:
        return on_the_pad(state, Pad(casting, (*entered, Kept(wanted.call, throw))))
    call, victim = wanted.call._replace(dice=len(throw.faces) or wanted.call.dice), changing.victim
    is_shared = call.place == SHARED_THROW
    old = [each for each in casting.kept if each.call.place == call.place and (is_shared or each.victim == victim)]
    kept = (Kept(call, throw, each.victim) if each in old else each for each in casting.kept)
    return carried_on(state, casting._replace(kept=tuple(kept)), tumbles=False)


@repeatable
def face(state: State, pips: int) -> State:
    if state.dialog != Dialog("pad") or not (wanted := asking(state)):
        return state
    pad = wanted.pad
    if pad.changing:
        faces = pad.changing.throw.faces
        return _thrown(state, wanted, Throw.of((*faces[: pad.die], pips, *faces[pad.die + 1 :]))) if faces else state
    if len(faces := (*pad.faces, pips)) < wanted.call.dice:
        return with_pad(state, pad._replace(faces=faces, problem=""))
    return _thrown(state, wanted, Throw.of(faces))


@repeatable
def total(state: State, points: int) -> State:
    """It takes the place of any faces that were entered for the same throw."""
    if state.dialog != Dialog("pad") or not (wanted := asking(state)):
        return state
    call = wanted.call
    if points not in call.totals:
        problem = f"{call.dice}d makes {call.totals[0]} to {call.totals[-1]}."
        return with_pad(state, wanted.pad._replace(problem=problem))
    return _thrown(state, wanted, Throw(points) if call.dice > 1 else Throw.of([points]))


@repeatable
def type_total(state: State, text: str) -> State:
    return with_pad(state, pad._replace(typed=text, problem="")) if (pad := pad_of(state)) else state


@action
def enter_total(state: State) -> State:
    return total(state, typed.whole(pad.typed) or 0) if (pad := pad_of(state)) else state


@repeatable
def step_back(state: State) -> State:
    if not (pad := pad_of(state)) or not (pad.faces or pad.entered):
        return state
    if pad.faces:
        return with_pad(state, pad._replace(faces=pad.faces[:-1]))
    return with_pad(state, Pad(pad.casting, pad.entered[:-1], pad.entered[-1].throw.faces[:-1]))


@action
def throw_the_rest(state: State) -> State:
    wanted = asking(state)
    if not (pad := wanted.pad if wanted else pad_of(state)) or pad.changing:
        return state
    entered, faces = Entered(pad.entered), list(pad.faces)

    def dice(call: Call) -> Throw:
        try:
            return entered(call)
        except OutOfDiceError:
            begun, faces[:] = tuple(faces), []
            return Throw.of((*begun, *fresh(call._replace(dice=call.dice - len(begun))).faces))

    return cast(state, pad.casting, dice)
