"""What the form under One hit holds, as values."""

from armor_roll.errors import InputError
from armor_roll.rules.game import Scenario
from armor_roll.scenario.forms import Reading, read_form
from armor_roll.session.state import State


def reading(state: State) -> Reading[Scenario]:
    return read_form(state.game.scenario, state.setup.pairs)


def scenario(state: State) -> Scenario | None:
    """None while the form, or the link that it came from, has a problem."""
    return None if state.trouble else reading(state).value


def sound(state: State) -> Scenario:
    if not (found := scenario(state)):
        raise InputError("Mend the set-up first.")
    return found


def pinned(state: State) -> Scenario | None:
    return read_form(state.game.scenario, state.setup.pinned).value if state.setup.pinned else None
