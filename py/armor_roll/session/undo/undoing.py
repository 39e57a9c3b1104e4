"""Undo and Redo in one game, over the table's steps and this tab's own as one list."""

from armor_roll.fight.journal import Step
from armor_roll.session.registry import repeatable
from armor_roll.session.state import State, WayBack


def next_undo(state: State) -> WayBack | Step | None:
    own, step = state.undo.get(state.rules), state.journal.undoable
    return own[-1] if own and (not step or own[-1].after >= step.number) else step


def next_redo(state: State) -> WayBack | Step | None:
    own, step = state.redo.get(state.rules), next(reversed(state.journal.undone), None)
    return own[-1] if own and (not step or own[-1].after < step.number) else step


def _swapped(state: State, step: WayBack) -> tuple[State, WayBack]:
    """The state with what the step holds, and the step with what the state held."""
    name, after, setup, options, library = step
    back = WayBack(name, after)
    if setup is not None:
        state, back = state.with_setup(setup)._replace(trouble=None), back._replace(setup=state.setup)
    if options is not None:
        state, back = state.with_options(options), back._replace(options=state.table_options)
    if library is not None:
        state, back = state.with_desk(state.desk._replace(library=library)), back._replace(library=state.desk.library)
    return state, back


def _moved(state: State, is_redo: bool) -> State:
    if not (found := next_redo(state) if is_redo else next_undo(state)):
        return state
    if isinstance(found, Step):
        state = state.with_journal(state.journal.redoing() if is_redo else state.journal.undoing())
    else:
        (state, back), rules = _swapped(state, found), state.rules
        undo, redo = state.undo.get(rules, ()), state.redo.get(rules, ())
        undo, redo = ((*undo, back), redo[:-1]) if is_redo else (undo[:-1], (*redo, back))
        state = state._replace(undo={**state.undo, rules: undo}, redo={**state.redo, rules: redo})
    state = state.with_desk(state.desk._replace(correction=None))._replace(is_tumbling=False)
    return state.saying(f"{'Redone' if is_redo else 'Undone'}: {found.name}")


@repeatable
def undo(state: State) -> State:
    return _moved(state, is_redo=False)


@repeatable
def redo(state: State) -> State:
    return _moved(state, is_redo=True)
