"""Writing a combatant's sheet. A draft stays until it is saved or discarded."""

from armor_roll.errors import InputError
from armor_roll.pairs import Pairs
from armor_roll.rules import game_named
from armor_roll.rules.referee import Sheet
from armor_roll.scenario.keyed import row_key
from armor_roll.session import forms
from armor_roll.session.combatants import entries_for
from armor_roll.session.recording import stepped
from armor_roll.session.registry import action
from armor_roll.session.state import Draft, State
from armor_roll.wording import isolated

NEW = "new-"


def reading(draft: Draft) -> forms.Reading[Sheet]:
    return forms.read_form(game_named(draft.rules).referee().sheet, draft.pairs)


def unsaved(state: State) -> dict[str, Draft]:
    return {key: each for key, each in state.drafts.items() if each.rules == state.rules and each.pairs != each.opened}


def _opened(state: State, key: str, pairs: Pairs, side: str, version: str = "") -> State:
    pieces = len(state.game.referee().sheet.lists["a"].split(pairs))
    numbers = tuple(range(1, pieces + 1)) if version else (0,) * pieces
    draft = unsaved(state).get(key) or Draft(state.rules, pairs, pairs, side, version, numbers)
    return state._replace(drafts={**state.drafts, key: draft}, dialog=("editor", key), toast=None)


def usual_side(state: State) -> str:
    """Combatants are taken for the party until there is one."""
    return "foes" if any(each.side == "party" for each in state.events.table.roster.of(state.rules)) else "party"


@action
def new_combatant(state: State) -> State:
    return _opened(state, NEW + state.rules, {}, usual_side(state))


@action
def save_target(state: State) -> State:
    scenario = forms.scenario(state)
    if not scenario:
        raise InputError("Mend the set-up first.")
    referee = state.game.referee()
    blank = referee.sheet.read({"combatant": "?"})
    own = {name: vars(scenario)[name] for name in referee.target_values(blank, referee.fresh) if name in vars(blank)}
    pairs = blank.replace(**own).pairs()
    return _opened(state, f"{NEW}target-{state.rules}", pairs | {"combatant": scenario.target}, "foes")


@action
def edit_combatant(state: State, id: str) -> State:
    if id in state.drafts and id in unsaved(state):
        return state._replace(dialog=("editor", id))
    roster = state.events.table.roster
    saved = roster.by_id[id]
    return _opened(state, id, saved.sheet.pairs() | {"combatant": roster.names[id]}, saved.side, saved.version)


@action
def draft_side(state: State, key: str, side: str) -> State:
    return state._replace(drafts={**state.drafts, key: state.drafts[key]._replace(side=side)})


def _closed(state: State, key: str) -> State:
    return state._replace(drafts={each: draft for each, draft in state.drafts.items() if each != key}, dialog=())


@action
def discard_draft(state: State, key: str) -> State:
    return _closed(state, key)


@action
def save_draft(state: State, key: str) -> State:
    if key not in state.drafts:
        return state
    draft = state.drafts[key]
    sheet, problems = reading(draft)
    if problems:
        letter, number, _ = row_key(problems[0].key)
        draft = draft._replace(shows_problems=True, open_row=f"{letter}{number}" if letter else draft.open_row)
        return state._replace(drafts={**state.drafts, key: draft})
    roster, name = state.events.table.roster, isolated(sheet.combatant)
    if key not in roster.by_id:
        data = entries_for(state, draft.rules, [(sheet.pairs(), {})], draft.side)
        return stepped(_closed(state, key), "add", data, f"Add {name}", says=True, rules=draft.rules)
    if draft.pairs == draft.opened:
        return _closed(state, key)
    holder = roster.named(draft.rules, sheet.combatant)
    pairs = sheet.pairs()
    if holder and holder.id != key:
        pairs = entries_for(state, draft.rules, [(pairs, {})], draft.side)["combatants"][0]["sheet"]
    data = {"id": key, "version": draft.version, "sheet": pairs, "pieces": list(draft.pieces)}
    saved = stepped(_closed(state, key), "edit", data, f"Edit {name}", says=True, rules=draft.rules)
    if saved.events.table.roster.by_id[key] == roster.by_id[key]:
        return saved.saying(f"{name} was edited elsewhere meanwhile, so both versions are kept.", offers_undo=True)
    return saved
