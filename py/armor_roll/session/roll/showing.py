"""The roll that is on show: the log's latest in a fight, and otherwise the form's."""

from typing import NamedTuple

from armor_roll.dice.kept import Kept, as_kept
from armor_roll.replays import replayed
from armor_roll.session.state import FIGHT, Attempt, Origin, State


class OnShow(NamedTuple):
    """It has a link for each victim."""

    id: str
    links: tuple[str, ...]
    is_landed: bool
    is_replay: bool = False


def on_show(state: State) -> OnShow | None:
    """Under One hit, none once the form has been edited."""
    if state.view == FIGHT:
        attack = state.journal.latest[0] if state.journal.latest else None
        return OnShow(attack.id, attack.links, not state.is_tumbling) if attack and attack.links else None
    attempt = state.setup.attempt
    if not attempt or replayed(attempt.link).link.scenario != state.scenario:
        return None
    return OnShow(attempt.id, (attempt.link,), not state.is_tumbling, attempt.origin is Origin.REPLAY)


def dice_in(attempt: Attempt) -> tuple[Kept, ...]:
    return *as_kept(replayed(attempt.link).roll.thrown), *attempt.spare


def offers_dice(state: State) -> bool:
    """Whether the last roll's dice are on offer for a set-up that has changed since."""
    attempt = state.setup.attempt
    return bool(attempt and state.view != FIGHT and not state.trouble and not on_show(state) and dice_in(attempt))
