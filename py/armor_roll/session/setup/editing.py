"""Changes to a form: the set-up's, a sheet's in the editor, or the picks for one blow."""

from collections.abc import Callable

from armor_roll.errors import InputError
from armor_roll.pairs import Pairs, changed
from armor_roll.rules import game_named
from armor_roll.rules.game import AnyGame
from armor_roll.scenario.forms import typed_into
from armor_roll.scenario.keyed import Keyed
from armor_roll.scenario.keys import Whole
from armor_roll.session.fight import planning
from armor_roll.session.registry import action, repeatable
from armor_roll.session.roster.drafts import with_draft
from armor_roll.session.state import HIT, Dialog, State
from armor_roll.session.undo.steps import as_step
from armor_roll.wording import isolated

SETUP, BLOW = "setup", "blow"
"""Any other form is a draft, by its key."""


def _game(state: State, form: str) -> AnyGame:
    return state.game if form == SETUP else game_named(state.desk.drafts[form].rules)


def _kind(state: State, form: str) -> type[Keyed]:
    kind: type[Keyed] = state.game.scenario if form in (SETUP, BLOW) else _game(state, form).referee().sheet
    return kind


def _pairs(state: State, form: str) -> Pairs:
    if form == BLOW:
        return planning.lineup(state).choice.picks
    return state.setup.pairs if form == SETUP else state.desk.drafts[form].pairs


def _with_pairs(state: State, form: str, pairs: Pairs) -> State:
    if form == BLOW:
        return planning.with_choice(state, planning.choice(state)._replace(picks=pairs))
    if form == SETUP:
        return state.with_setup(state.setup._replace(pairs=pairs))._replace(trouble=None)
    return with_draft(state, form, state.desk.drafts[form]._replace(pairs=pairs))


@repeatable
def edit(state: State, form: str, name: str, text: str) -> State:
    """A table option is the GM's own only when it is set here, by hand."""
    kind = _kind(state, form)
    edited = _with_pairs(state, form, typed_into(kind, _pairs(state, form), name, text))
    key = kind.keys.get(name)
    if form != SETUP or not (key and key.is_option):
        return edited
    options = state.table_options | {name: key.write(key.read(text))}
    return as_step(state, f"Table option: {key.label}", edited.with_options(options), says=False)


@repeatable
def step(state: State, form: str, name: str, by: int) -> State:
    key = _kind(state, form).key_named(name)
    assert isinstance(key, Whole), "only whole numbers have steppers"
    shown = planning.blow_pairs(state) if form == BLOW else _pairs(state, form)
    return edit(state, form, name, key.stepped(shown.get(name, ""), by))


@action
def change(state: State, form: str, changes: Pairs, name: str = "") -> State:
    """With a `name`, it replaces enough of the set-up to be a step of its own."""
    edited = _with_pairs(state, form, changed(_pairs(state, form), changes))
    return as_step(state, name, edited) if name and form == SETUP else edited


@action
def load(state: State, pairs: Pairs, name: str) -> State:
    """A whole set-up, in place of the form's."""
    return as_step(state, name, _with_pairs(state, SETUP, pairs)._replace(view=HIT, dialog=None))


@action
def study_attack(state: State) -> State:
    """The fight screen's attack, in the form, where its odds and advice are."""
    scenarios = planning.lineup(state).scenarios
    return load(state, scenarios[0].pairs(), "Study the fight’s attack") if scenarios else state


@action
def use_table_options(state: State) -> State:
    return as_step(state, "Use the table’s options", with_table_options(state))


def with_table_options(state: State) -> State:
    keys = state.game.scenario.keys
    pairs = {name: text for name, text in state.setup.pairs.items() if not (name in keys and keys[name].is_option)}
    return state.with_setup(state.setup._replace(pairs=pairs | state.table_options, came_as=""))


def _with_rows(state: State, form: str, letter: str, arrange: Callable[[list[tuple[Pairs, int]]], object]) -> State:
    """`arrange` changes a list of each row with the number that it had when its sheet was opened."""
    rows, pairs = _kind(state, form).lists[letter], _pairs(state, form)
    is_tracked = form != SETUP and letter == "a"
    listed = rows.split(pairs)
    numbered = list(zip(listed, state.desk.drafts[form].pieces if is_tracked else [0] * len(listed), strict=True))
    arrange(numbered)
    if len(numbered) > rows.most:
        raise InputError(f"There is room for at most {rows.most}.")
    state = _with_pairs(state, form, rows.put(pairs, [row for row, _ in numbered]))
    pieces = tuple(number for _, number in numbered)
    return with_draft(state, form, state.desk.drafts[form]._replace(pieces=pieces)) if is_tracked else state


def _with_open_row(state: State, form: str, letter: str, index: int) -> State:
    return state if form == SETUP else open_row(state, form, f"{letter}{index + 1}")


@action
def open_row(state: State, form: str, row: str) -> State:
    return with_draft(state, form, state.desk.drafts[form]._replace(open_row=row))


@action
def add_row(state: State, form: str, letter: str) -> State:
    """On a sheet a new piece starts as hard, and so goes outermost."""
    rows = _kind(state, form).lists[letter]
    blank = {name: "0" if isinstance(key, Whole) else "" for name, key in rows.row.keys.items() if key.required}
    index = 0 if form != SETUP and letter == "a" else len(rows.split(_pairs(state, form)))
    added = _with_rows(state, form, letter, lambda listed: listed.insert(index, (blank, 0)))
    return _with_open_row(added, form, letter, index)


@action
def remove_row(state: State, form: str, letter: str, index: int) -> State:
    rows = _kind(state, form).lists[letter]
    name = isolated(rows.split(_pairs(state, form))[index].get("name", "")) or f"{rows.label} {index + 1}"
    removed = _with_rows(state, form, letter, lambda listed: listed.pop(index))
    return as_step(state, f"Remove {name}", removed) if form == SETUP else open_row(removed, form, "")


@action
def move_row(state: State, form: str, letter: str, index: int, to: int) -> State:
    moved = _with_rows(state, form, letter, lambda listed: listed.insert(to, listed.pop(index)))
    return _with_open_row(moved, form, letter, to)


@action
def start_from(state: State, form: str, letter: str, index: int, name: str) -> State:
    """Fill a row, or the set-up's weapon, from a preset."""
    presets = _game(state, form).presets()[letter]
    return use_gear(state, form, letter, index, name, (presets[name],)) if name in presets else state


@action
def use_gear(state: State, form: str, letter: str, index: int, name: str, found: tuple[Pairs, ...]) -> State:
    """One armor can be several pieces."""
    if form == SETUP and letter == "w":
        filled = change(state, form, state.game.armed_with(state.form.record, found[0]) | {"weapon": name})
    else:
        filled = _with_gear_rows(state, form, letter, index, [each | {"name": name} for each in found])
    filled = filled.opening(None if form == SETUP else Dialog("editor", form))
    return as_step(state, f"Start from {isolated(name)}", filled, says=False) if form == SETUP else filled


def _with_gear_rows(state: State, form: str, letter: str, index: int, gear: list[Pairs]) -> State:
    place, game = index, _game(state, form)

    def arrange(listed: list[tuple[Pairs, int]]) -> None:
        nonlocal place
        replaced, number = listed.pop(index)
        own = {name: replaced[name] for name in game.attackers_own if name in replaced}
        if form != SETUP and letter == "a" and not number:
            place = game.place_for(gear[0], [row for row, _ in listed]) or index
        listed[place:place] = [(each | own, 0) for each in gear]

    arranged = _with_rows(state, form, letter, arrange)
    return _with_open_row(arranged, form, letter, place)


@action
def pin(state: State) -> State:
    pinned = state.with_setup(state.setup._replace(pinned=state.sound_scenario().pairs()))
    had_one = bool(state.setup.pinned)
    return as_step(state, "Pin in place of the last pin" if had_one else "Pin", pinned, had_one)


@action
def unpin(state: State) -> State:
    return as_step(state, "Unpin", state.with_setup(state.setup._replace(pinned={})))


@action
def swap_with_pin(state: State) -> State:
    swapped = state.setup._replace(pairs=state.setup.pinned, pinned=state.sound_scenario().pairs())
    return as_step(state, "Swap with the pinned set-up", state.with_setup(swapped))
