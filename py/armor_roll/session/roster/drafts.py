"""Writing a combatant's sheet. A draft stays until it is saved or discarded."""

from armor_roll.fight.events import Edited
from armor_roll.fight.table import Combatant, Side
from armor_roll.pairs import Pairs
from armor_roll.rules import game_named
from armor_roll.rules.effects import Status
from armor_roll.rules.referee import Sheet
from armor_roll.scenario.forms import Reading, read_form
from armor_roll.scenario.keyed import row_key
from armor_roll.scenario.names import Names
from armor_roll.session.desk import Draft
from armor_roll.session.fight.recording import combatant, new_id, stepped
from armor_roll.session.registry import action
from armor_roll.session.roster.combatants import added, usual_side
from armor_roll.session.state import Dialog, State
from armor_roll.wording import isolated

NEW = "new-"


def reading(draft: Draft) -> Reading[Sheet]:
    return read_form(game_named(draft.rules).referee().sheet, draft.pairs)


def unsaved(state: State) -> dict[str, Draft]:
    drafts = state.desk.drafts
    return {key: each for key, each in drafts.items() if each.rules == state.rules and each.pairs != each.opened}


def with_draft(state: State, key: str, draft: Draft | None) -> State:
    others = {each: kept for each, kept in state.desk.drafts.items() if each != key}
    return state.with_desk(state.desk._replace(drafts=others | {key: draft} if draft else others))


def _opened(state: State, key: str, pairs: Pairs, side: Side) -> State:
    pieces = len(state.game.referee().sheet.lists["a"].split(pairs))
    numbers = (0,) * pieces if key.startswith(NEW) else tuple(range(1, pieces + 1))
    draft = unsaved(state).get(key) or Draft(state.rules, pairs, pairs, side, numbers)
    return with_draft(state, key, draft).opening(Dialog("editor", key))


@action
def new_combatant(state: State) -> State:
    return _opened(state, NEW + state.rules, {}, usual_side(state))


@action
def save_target(state: State) -> State:
    scenario, referee = state.sound_scenario(), state.game.referee()
    blank = referee.sheet.read({"combatant": "?"})
    own = {name: vars(scenario)[name] for name in referee.target_values(blank, Status()) if name in vars(blank)}
    pairs = blank.replace(**own).pairs() | {"combatant": scenario.target}
    return _opened(state, f"{NEW}target-{state.rules}", pairs, Side.FOES)


@action
def edit_combatant(state: State, id: str) -> State:
    return _opened(state, id, combatant(state, id).sheet.pairs(), combatant(state, id).side)


@action
def draft_side(state: State, key: str, side: Side) -> State:
    return with_draft(state, key, state.desk.drafts[key]._replace(side=side))


@action
def discard_draft(state: State, key: str) -> State:
    return with_draft(state, key, None).opening(None)


@action
def save_draft(state: State, key: str) -> State:
    if not (draft := state.desk.drafts.get(key)):
        return state
    sheet, problems = reading(draft)
    if problems:
        letter, number, _ = row_key(problems[0].key)
        open_row = f"{letter}{number}" if letter else draft.open_row
        return with_draft(state, key, draft._replace(shows_problems=True, open_row=open_row))
    state, name = discard_draft(state, key)._replace(rules=draft.rules), isolated(sheet.combatant)
    saved = state.table.roster.get(key)
    if saved and draft.pairs == draft.opened:
        return state
    if not saved or saved.sheet.pairs() != draft.opened:
        state = added(state, f"Add {name}", [Combatant(new_id(), sheet, draft.side)])
        return state.saying(f"{name} was also edited elsewhere, so both versions are kept.", True) if saved else state
    free = Names(each.name for each in state.table.roster.values() if each is not saved).claim(sheet.combatant)
    id, told = new_id(), f"Edit {name}" if free == sheet.combatant else f"Edit {isolated(free)}, as {name} is taken"
    edited = Edited(id, key, sheet.replace(combatant=free), draft.pieces, (*saved.edits, id))
    return stepped(state, told, edited, says=True)
