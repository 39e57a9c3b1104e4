"""Opening a link, and writing the address that holds the page's set-up."""

from collections.abc import Sequence

from armor_roll.dice.rolled import Roll
from armor_roll.dice.sources import Written
from armor_roll.errors import InputError, Problem
from armor_roll.links import PIN, CutShortError, Link, NewerLinkError, UncheckedLink, digest, read_unchecked, write_link
from armor_roll.pairs import prefixed
from armor_roll.replays import replayed
from armor_roll.scenario.forms import read_form, with_fields
from armor_roll.session.roll.showing import on_show
from armor_roll.session.state import FIGHT, HIT, Attempt, Dialog, Incoming, Origin, SetUp, State, Trouble
from armor_roll.session.undo.steps import as_step

_MOST_PROBLEMS = 12


def opened(state: State, text: str) -> State:
    """As much of a link as can be read is loaded, and it is replayed if it is whole. Nothing saved is changed."""
    arrived = state._replace(view=HIT, dialog=None, is_tumbling=False, trouble=None, visit=state.visit + 1, toast=None)
    try:
        if not text:
            raise CutShortError
        unchecked = read_unchecked(text)
    except CutShortError as error:
        return arrived._replace(trouble=Trouble(str(error), (), text, is_refused=True))
    except InputError as error:
        trouble = _trouble("This link cannot be opened.", error.problems, text)
        return arrived._replace(trouble=trouble._replace(is_refused=True, is_newer=isinstance(error, NewerLinkError)))
    arrived = arrived._replace(rules=unchecked.game.name)
    if "combatant" in unchecked.pairs:
        return _with_combatant(arrived, unchecked, text)
    loaded = _with_scenario(arrived, unchecked, text)
    return as_step(state, "Open a link", loaded, says=False) if unchecked.game.name in state.setups else loaded


def _with_scenario(state: State, unchecked: UncheckedLink, text: str) -> State:
    kind = unchecked.game.scenario
    pinned = unchecked.pinned if read_form(kind, unchecked.pinned).value else {}
    setup = SetUp(with_fields(kind, unchecked.pairs), pinned, came_as="roll" if unchecked.dice else "set-up")
    try:
        attempt = _replay(unchecked.check()._replace(pinned=None))
        return state.with_setup(setup._replace(attempt=attempt))._replace(is_tumbling=bool(attempt))
    except InputError as error:
        state = state.with_setup(setup)
        at_fields = {problem.key for problem in state.form.problems}
        elsewhere = [each for each in error.problems if each.key not in at_fields] or error.problems
        heading = "Part of this link cannot be read, so nothing is rolled. The rest is below."
        return state._replace(trouble=_trouble(heading, elsewhere, text))


def _replay(link: Link) -> Attempt | None:
    """A chain that needs no dice has a roll without any."""
    if not link.dice and Roll(link.game.wiring(link.scenario), Written("")).waiting:
        return None
    text = str(link._replace(dice=replayed(str(link)).roll.dice))
    return Attempt(digest(text), text, Origin.REPLAY)


def _with_combatant(state: State, unchecked: UncheckedLink, text: str) -> State:
    _, problems = unchecked.game.referee().sheet.read_what_it_can(unchecked.pairs)
    if problems := unchecked.problems + problems:
        trouble = _trouble("This combatant’s link cannot be read.", problems, text)
        return state._replace(trouble=trouble._replace(is_refused=True))
    return to_review(state, [Incoming(unchecked.game.name, unchecked.pairs)])


def to_review(state: State, incoming: Sequence[Incoming]) -> State:
    """Any that were still waiting stay, and the review asks about them."""
    waiting = (each._replace(is_from_before=True) for each in state.review if each not in incoming)
    return state._replace(review=(*incoming, *waiting)).opening(Dialog("review"))


def _trouble(heading: str, problems: list[Problem], address: str) -> Trouble:
    told = [str(problem) for problem in problems[:_MOST_PROBLEMS]]
    if more := len(problems) - len(told):
        told.append(f"And {more:,} more.")
    return Trouble(heading, tuple(told), address)


def address_of(state: State) -> str:
    """A link that is in trouble stays as it came, so that it is never passed on as sound."""
    if state.trouble:
        return state.trouble.address
    shown, scenario = on_show(state), state.scenario
    if shown and (state.view == FIGHT or not state.setup.pinned):
        return shown.links[0]
    if scenario:
        return str(Link(state.game, scenario, replayed(shown.links[0]).link.dice if shown else "", state.pinned))
    return write_link(state.rules, state.setup.pairs | prefixed(PIN, state.setup.pinned))
