"""The table between the state and storage, with a notice for whatever goes wrong there."""

from collections.abc import Callable, Iterable

from armor_roll.fight.journal import Journal
from armor_roll.fight.saved.keeper import Keeper, lighter
from armor_roll.rules import NAMES
from armor_roll.session.state import FIGHT, HIT, Notice, Offer, State
from armor_roll.storage import EXPORTED, LIBRARY, OLD_PACKED, OLD_RECORDS, Storage
from armor_roll.wording import counted, listed

_EXPORT = Offer("Export", "export")
_BLOCKED = "This browser blocks storage, so the table lasts only until the page closes. Export it to keep it."
_FULL = "This browser’s storage is full, and the latest changes last only until the page closes. Export to keep them."
_OUTDATED = "A newer version of Armor Roll has saved this table, so changes made here are not saved. Reload to get it."


class TableKeeping:
    def __init__(self, storage: Storage, unreadable: Iterable[str]) -> None:
        self._storage, self._keepers = storage, {rules: Keeper(storage, rules) for rules in NAMES}
        self.unreadable = {key: storage.get(key) or "" for key in unreadable}
        self._unreadable_told, self._library, self._exported = 0, "", ""
        self._once_reviewed: list[Callable[[], None]] = []

    def opened(self, state: State) -> State:
        state = state.with_desk(state.desk._replace(journals={rules: self._keepers[rules].read() for rules in NAMES}))
        if self._storage.is_blocked:
            return _off_an_empty_fight(state.with_notice("storage", Notice(_BLOCKED, _EXPORT, is_trouble=True)))
        new = [rules for rules, each in self._keepers.items() if not each.head]
        if self._storage.items(*OLD_RECORDS, *([OLD_PACKED] if new else [])):
            from armor_roll.session.saving.old_formats import upgraded

            state, self._once_reviewed = upgraded(state, self._storage, new, self.unreadable)
        return self.heard(state)

    def caught_up(self, state: State) -> State:
        for rules, journal in state.desk.journals.items():
            if (now := self._keepers[rules].read(journal)) is not journal:
                # The toast's Undo would take back the other tab's step, which also ends Redo.
                state = state.with_journal(now)._replace(toast=None, redo={**state.redo, rules: ()})
            self.unreadable |= self._keepers[rules].unreadable
        if (count := len(self.unreadable)) > self._unreadable_told:
            self._unreadable_told = count
            text = "could not be read: damaged, or from a newer version. Nothing has been changed or removed."
            notice = Notice(f"{counted(count, 'saved record')} {text}", Offer("Download", "rescue"), is_trouble=True)
            state = state.with_notice("unreadable", notice)
        return _off_an_empty_fight(state)

    def heard(self, state: State) -> State:
        self._library, self._exported = self._storage.get(LIBRARY) or "", self._storage.get(EXPORTED) or ""
        return self.caught_up(state.with_desk(state.desk._replace(library=self._library, exported=self._exported)))

    def saved(self, state: State) -> State:
        state, desk = _off_an_empty_fight(state), state.desk
        if self._storage.is_blocked:
            return state
        if desk.library != self._library and not self._storage.put(LIBRARY, desk.library or None):
            text = "There is no room to keep the library, so it lasts only until the page closes."
            state = state.with_notice("library", Notice(text, is_trouble=True))
        if desk.exported != self._exported:
            self._storage.put(EXPORTED, desk.exported)
        self._library, self._exported = desk.library, desk.exported
        while self._once_reviewed and not desk.arrivals:
            self._once_reviewed.pop()()
        if not self._saves(desk.journals.values()):
            if any(each.is_outdated for each in self._keepers.values()):
                return _unsaved(state, Notice(_OUTDATED, Offer("Reload", "reload"), is_trouble=True))
            return self._with_room(state)
        return state.with_notice("storage", None) if "storage" in state.notices else state

    def _saves(self, journals: Iterable[Journal]) -> bool:
        """One that fails is tried again after the other, which may have freed room."""
        failed = [each for each in journals if not self._keepers[each.rules].save(each)]
        return all(self._keepers[each.rules].save(each) for each in failed)

    def _with_room(self, state: State) -> State:
        """What is missed least gives way, and never a combatant or a wound."""
        journals, gone = dict(state.desk.journals), dict[str, None]()
        is_upgraded = all(each.head for each in self._keepers.values())
        spare = self._storage.items(OLD_PACKED) if is_upgraded else {}
        lacking = sum(self._keepers[rules].shortfall(each) for rules, each in journals.items())
        can_help = lacking <= sum(map(len, (self._library, *spare.values())))
        while not (is_saved := self._saves(journals.values())) and can_help:
            if spare:
                self._storage.put(spare.popitem()[0], None)
            elif light := lighter(journals.values()):
                journals[light.rules], gone["the oldest parts of the log"] = light, None
            elif self._library and self._storage.put(LIBRARY, None):
                gone["your equipment library"], self._library = None, ""
            else:
                break
        if gone:
            text = f"This browser’s storage was full, so {listed(gone)} made way. Every combatant and wound is kept."
            state = state.with_desk(state.desk._replace(journals=journals, library=self._library))
            state = state.with_notice("room", Notice(text, _EXPORT))
        return state if is_saved else _unsaved(state, Notice(_FULL, _EXPORT, is_trouble=True))


def _unsaved(state: State, why: Notice) -> State:
    state = state.with_notice("storage", why)
    return state.saying("That change is not saved.") if state.toast else state


def _off_an_empty_fight(state: State) -> State:
    """Someone who has saved nobody sees nothing of the fight screen."""
    return state._replace(view=HIT, dialog=None) if state.view == FIGHT and not state.table.roster else state
