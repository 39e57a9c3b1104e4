"""The table between the state and storage, with a notice for whatever goes wrong there."""

from collections.abc import Iterable

from armor_roll.fight.journal import Journal
from armor_roll.fight.saved.keeper import Keeper, lighter
from armor_roll.jobs import finish
from armor_roll.rules import NAMES
from armor_roll.session.saving import arrivals
from armor_roll.session.state import FIGHT, HIT, Notice, Offer, State
from armor_roll.storage import EXPORTED, LIBRARY, OLD_PACKED, OLD_RECORDS, Storage
from armor_roll.wording import counted, listed

_EXPORT = Offer("Export", "export")
_BLOCKED = "This browser blocks storage, so the table lasts only until the page closes. Export it to keep it."
_FULL = (
    "This browser’s storage is full, and nothing of Armor Roll’s is left to give way. The latest changes last "
    "only until the page closes. Export the table to keep them, or clear other sites’ data at this address."
)
_OUTDATED = "A newer version of Armor Roll has saved this table, so changes made here are not saved. Reload to get it."
_STRAYS = "An older version of this page, perhaps in another tab, has changed its copy of the table."


class TableKeeping:
    def __init__(self, storage: Storage, unreadable: Iterable[str]) -> None:
        self._storage, self._keepers = storage, {rules: Keeper(storage, rules) for rules in NAMES}
        self._unreadable = {key: storage.get(key) or "" for key in unreadable}
        self._unreadable_told, self._library, self._exported = 0, "", ""
        self._old_records: dict[str, str] = {}
        """What an older page has saved since the upgrade. It is packed away once the GM has seen it."""

    @property
    def unreadable(self) -> dict[str, str]:
        return self._unreadable | {
            key: text for each in self._keepers.values() for key, text in each.unreadable.items()
        }

    def opened(self, state: State) -> State:
        state = state.with_desk(state.desk._replace(journals={rules: self._keepers[rules].read() for rules in NAMES}))
        if self._storage.is_blocked:
            return _off_an_empty_fight(state.with_notice("storage", Notice(_BLOCKED, _EXPORT, is_trouble=True)))
        is_first_time = not all(each.has_a_table for each in self._keepers.values())
        if self._storage.items(*OLD_RECORDS, *([OLD_PACKED] if is_first_time else [])):
            state = self._upgraded(state, is_first_time)
        return self.heard(state)

    def _upgraded(self, state: State, is_first_time: bool) -> State:
        """No old record goes before it is stored in another form, so this can be cut off anywhere."""
        from armor_roll.fight.saved.old.upgrading import pack_away, read_stored

        old, waiting = read_stored(self._storage, is_first_time), []
        self._old_records, self._unreadable = old.loose, self._unreadable | old.unreadable
        if is_first_time:
            # Packing comes first, as it makes the room. A visit that finds no table reads the packed copy.
            pack_away(self._storage, old.loose)
            self._old_records = {}
        for rules, journal in old.journals.items():
            if self._keepers[rules].has_a_table:
                waiting += finish(arrivals.news_in_journal(state, journal))
            else:
                state = state.with_journal(journal)
        if old.is_exported and is_first_time:
            self._storage.put(EXPORTED, arrivals.export_mark(state))
        state = state.with_desk(state.desk._replace(arrivals=tuple(waiting)))
        review = Notice(_STRAYS, Offer("Review", "open-dialog", ("arrival",)))
        return state.with_notice("import", review) if waiting else state

    def caught_up(self, state: State) -> State:
        for rules, journal in state.desk.journals.items():
            if (now := self._keepers[rules].read(journal)) is not journal:
                state = state.with_journal(now)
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
        if not self._saves(desk.journals.values()):
            if any(each.is_outdated for each in self._keepers.values()):
                return _unsaved(state, Notice(_OUTDATED, Offer("Reload", "reload"), is_trouble=True))
            return self._with_room(state)
        if self._old_records and not desk.arrivals:
            from armor_roll.fight.saved.old.upgrading import pack_away

            pack_away(self._storage, self._old_records)
            self._old_records = {}
        return state.with_notice("storage", None) if "storage" in state.notices else state

    def _saves(self, journals: Iterable[Journal]) -> bool:
        """One that fails is tried again after the other, which may have freed room."""
        keepers = [(self._keepers[each.rules], each) for each in journals]
        failed = [(keeper, each) for keeper, each in keepers if not (keeper.is_saved(each) or keeper.save(each))]
        return all(keeper.save(each) for keeper, each in failed)

    def _with_room(self, state: State) -> State:
        """What is missed least gives way, and never a combatant or a wound."""
        journals, gone = dict(state.desk.journals), dict[str, None]()
        is_upgraded = all(each.has_a_table for each in self._keepers.values())
        spare = list(self._storage.items(OLD_PACKED)) if is_upgraded else []
        while not self._saves(journals.values()):
            if spare:
                self._storage.put(spare.pop(), None)
            elif less := next(filter(None, map(lighter, journals.values())), None):
                journals[less.rules], gone["the oldest parts of the log"] = less, None
            elif self._storage.get(LIBRARY) and self._storage.put(LIBRARY, None):
                gone["your equipment library"], self._library = None, ""
            else:
                return _unsaved(state, Notice(_FULL, _EXPORT, is_trouble=True))
        state = state.with_desk(state.desk._replace(journals=journals, library=self._library))
        if not gone:
            return state
        text = f"This browser’s storage was full, so {listed(gone)} made way. Every combatant and wound is kept."
        return state.with_notice("room", Notice(text, _EXPORT))


def _unsaved(state: State, why: Notice) -> State:
    state = state.with_notice("storage", why)
    return state.saying("That change is not saved.") if state.toast else state


def _off_an_empty_fight(state: State) -> State:
    """Someone who has saved nobody sees nothing of the fight screen."""
    return state._replace(view=HIT, dialog=None) if state.view == FIGHT and not state.table.roster else state
