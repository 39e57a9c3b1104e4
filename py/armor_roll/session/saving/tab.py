"""What belongs to one tab and outlasts a reload: its forms, dice, drafts and steps."""

from contextlib import suppress

from armor_roll.errors import InputError
from armor_roll.replays import replayed
from armor_roll.rules import NAMES
from armor_roll.session.state import VIEWS, State
from armor_roll.storage import KeptFields

OF_THE_STATE = ("rules", "setups", "view", "dialog", "visit", "trouble", "undo", "redo", "review", "viewing", "address")
OF_THE_DESK = ("plans", "correction", "pads", "drafts", "review_side")


def kept_state(tab: KeptFields) -> State | None:
    """A tab that another build has left starts afresh."""
    state = tab.read(State(""), OF_THE_STATE)
    with suppress(InputError):
        if (
            state.rules in NAMES
            and state.view in VIEWS
            and (not state.setup.attempt or replayed(state.setup.attempt.link))
        ):
            return state
    return None
