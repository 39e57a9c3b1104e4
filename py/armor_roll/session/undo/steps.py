"""Marking a change to this tab's set-up, to the options or to the library as a step that Undo can take back."""

from armor_roll.session.state import State, WayBack

_MOST_STEPS = 40


def as_step(before: State, name: str, after: State, says: bool = True) -> State:
    """`after`, with the way back to whatever it has changed of `before` in its game."""
    was, is_read = before._replace(rules=after.rules), bool(before.desk_if_read)
    setup = was.setup if was.setup != after.setup else None
    options = was.table_options if was.table_options != after.table_options else None
    library = was.desk.library if is_read and was.desk.library != after.desk.library else None
    if (setup, options, library) == (None, None, None):
        return after
    step = WayBack(name, was.journal.number if is_read else 0, setup, options, library)
    steps = (*before.undo.get(after.rules, ()), step)[-_MOST_STEPS:]
    stepped = after._replace(undo={**before.undo, after.rules: steps}, redo={**before.redo, after.rules: ()})
    return stepped.saying(name, offers_undo=True) if says else stepped
