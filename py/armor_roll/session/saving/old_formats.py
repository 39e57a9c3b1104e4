"""A table of format 1 or 2 in this browser's storage. This is loaded only when there is one."""

from collections.abc import Callable

from armor_roll.fight.saved.exports import export_of
from armor_roll.fight.saved.old.upgrading import pack_away, read_stored
from armor_roll.jobs import finish
from armor_roll.session.saving import arrivals
from armor_roll.session.state import Notice, Offer, State
from armor_roll.storage import EXPORTED, Storage

_STRAYS = "An older version of this page, perhaps in another tab, has changed its copy of the table."


def upgraded(
    state: State, storage: Storage, new: list[str], unreadable: dict[str, str]
) -> tuple[State, list[Callable[[], None]]]:
    """With what is left to do after a review. `new` are the games that have no table in format 3 yet.

    Until they have, each visit reads the packed copy, so this can be cut off anywhere.
    """
    old, waiting = read_stored(storage, bool(new)), []
    unreadable |= old.unreadable
    for rules, journal in old.journals.items():
        if rules in new:
            state = state.with_journal(journal)
        else:
            waiting += finish(arrivals.news_in(state, finish(export_of(journal))))
    if old.is_exported and new:
        storage.put(EXPORTED, arrivals.export_mark(state))
    if not waiting:
        pack_away(storage, old.loose)
        return state, []
    notice = Notice(_STRAYS, Offer("Review", "open-dialog", ("arrival",)))
    return state.with_desk(state.desk._replace(arrivals=tuple(waiting))).with_notice("import", notice), [
        lambda: pack_away(storage, old.loose)
    ]
