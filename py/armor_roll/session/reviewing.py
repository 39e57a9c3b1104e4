"""The review of imported combatants, before they are added."""

from armor_roll.errors import InputError
from armor_roll.pairs import Pairs, changed
from armor_roll.rules import game_named
from armor_roll.rules.referee import Sheet
from armor_roll.session import forms
from armor_roll.session.combatants import entries_for
from armor_roll.session.editor import usual_side
from armor_roll.session.recording import recorded, with_automatic_checks
from armor_roll.session.registry import action
from armor_roll.session.state import FIGHT, TABLE, Incoming, State
from armor_roll.wording import counted, isolated


def review_side(state: State) -> str:
    return state.texts.get("side") or usual_side(state)


def holds(incoming: Incoming, changes: Pairs) -> bool:
    """Whether a guess's choice is the one that the sheet has."""
    kind: type[Sheet] = game_named(incoming.rules).referee().sheet
    return forms.read_form(kind, incoming.pairs).record == forms.read_form(kind, incoming.pairs | changes).record


def _reviewing(state: State, index: int, incoming: Incoming) -> State:
    return state._replace(review=(*state.review[:index], incoming, *state.review[index + 1 :]))


@action
def review_change(state: State, index: int, changes: Pairs) -> State:
    incoming = state.review[index]
    return _reviewing(state, index, incoming._replace(pairs=changed(incoming.pairs, changes)))


@action
def review_name(state: State, index: int, name: str) -> State:
    incoming = state.review[index]
    return _reviewing(state, index, incoming._replace(pairs=incoming.pairs | {"combatant": name}))


@action
def review_leave_out(state: State, index: int, is_left_out: bool) -> State:
    return _reviewing(state, index, state.review[index]._replace(is_left_out=is_left_out))


@action
def discard_review(state: State) -> State:
    return state._replace(review=(), dialog=())


@action
def save_review(state: State) -> State:
    """All of them in one step, on one side."""
    wanted = [each for each in state.review if not each.is_left_out]
    if not wanted:
        return discard_review(state)
    name = f"Add {isolated(wanted[0].pairs['combatant']) if len(wanted) == 1 else counted(len(wanted), 'combatant')}"
    saved, first = discard_review(state), ""
    for rules in dict.fromkeys(each.rules for each in wanted):
        try:
            data = entries_for(
                saved, rules, [(each.pairs, each.lost) for each in wanted if each.rules == rules], review_side(state)
            )
        except InputError as error:
            return state.with_text("status", str(error))
        saved = recorded(saved, "add", data, "" if first else name, needs=first, rules=rules)
        first = first or saved.events.newest
    saved = saved._replace(rules=wanted[0].rules, view=state.view if state.view in (TABLE, FIGHT) else FIGHT)
    return with_automatic_checks(saved, first).saying(name, offers_undo=True)
