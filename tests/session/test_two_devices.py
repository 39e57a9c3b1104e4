"""Whatever two devices do and import, each wound is in the figures once, or the GM chose to drop it."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from armor_roll.fight.differences import differences
from tests.support.machines import SeededMachine, long_or_short, picks
from tests.support.tabs import Tab

# The nth wound takes 3ⁿ HP, so that a figure tells which wounds are in it, and whether any is there twice.
BASE, MOST_WOUNDS, HP = 3, 9, 100_000
devices, names = st.sampled_from([0, 1]), st.sampled_from(["Ogre", "Troll"])


class Devices(SeededMachine):
    @initialize(seed=picks)
    def start(self, seed):
        self.seed(seed)
        first = Tab().add(f"Ogre&hp={HP}", f"Troll&hp={HP}")
        self.tabs, self.ids = [first, Tab().merge(first.export())], {name: first.id(name) for name in first.names()}
        self.dealt, self.dropped, self.backups = [], set(), []

    def wounds(self, tab):
        """Those of the deleted too, who keep them."""
        found = set()
        for id in self.ids.values():
            lost = (tab.table.roster.get(id) or tab.state.journal.restored(id)).status.lost.get("HP", 0)
            digits = [lost // BASE**nth % BASE for nth in range(MOST_WOUNDS + 2)]
            assert max(digits) <= 1, "a wound is counted twice"
            found |= {nth for nth, digit in enumerate(digits) if digit}
            assert all(self.dealt[nth] == id for nth, digit in enumerate(digits) if digit)
        return found

    def chooses(self, tab, change):
        """Whatever goes now, the GM has chosen to drop."""
        before = self.wounds(tab)
        change()
        self.dropped |= before - self.wounds(tab)

    @rule(device=devices, name=names, how=st.sampled_from(["by hand", "a link", "a link on both"]))
    def wound(self, device, name, how):
        id, points = self.ids[name], BASE ** len(self.dealt)
        tabs = [each for each in (self.tabs if "both" in how else [self.tabs[device]]) if id in each.table.roster]
        if len(self.dealt) < MOST_WOUNDS:
            self.dealt.append(id)
            for tab in tabs:
                if how == "by hand":
                    tab.do("adjust", id, "HP", -points)
                else:
                    tab.open(f"rules=angle&dmg={points} cr&book=1").do("pick-victim", id).do("apply")
                assert len(self.dealt) - 1 in self.wounds(tab)

    @rule(
        device=devices,
        name=names,
        action=st.sampled_from(["delete", "restore", "next", "new fight", "edit"]),
        pick=picks,
    )
    def change_no_wound(self, device, name, action, pick):
        tab, id = self.tabs[device], self.ids[name]
        before = self.wounds(tab)
        if action == "edit" and id in tab.table.roster:
            tab.do("edit-combatant", id).do("edit", id, "dx", str(pick % 9 + 5)).do("save-draft", id)
        elif action in ("delete", "restore"):
            tab.do(action, id)
        elif action != "edit":
            tab.next() if action == "next" else tab.do("new-fight", [])
        assert self.wounds(tab) == before

    @rule(device=devices, name=names, action=st.sampled_from(["heal", "undo", "take back"]), pick=picks)
    def think_again(self, device, name, action, pick):
        tab = self.tabs[device]
        if action == "heal":
            self.chooses(tab, lambda: tab.do("heal", self.ids[name]))
        elif action == "take back" and tab.log():
            self.chooses(tab, lambda: tab.take_back(pick % len(tab.log())))
        elif action == "undo" and tab.state.journal.number > 1:
            self.chooses(tab, lambda: tab.do("undo"))

    @rule(device=devices)
    def make_a_backup(self, device):
        self.backups.append((self.tabs[device].export(), self.wounds_in_roster(self.tabs[device])))

    def wounds_in_roster(self, tab):
        return {nth for nth in self.wounds(tab) if self.dealt[nth] in tab.table.roster}

    @rule(device=devices, backup=st.none() | picks, answer=st.sampled_from([None, None, "mine", "theirs", "both"]))
    def import_a_table(self, device, backup, answer):
        tab, other = self.tabs[device], self.tabs[1 - device]
        fresh = other.export(), self.wounds_in_roster(other)
        document, theirs = self.backups[backup % len(self.backups)] if backup and self.backups else fresh
        everything, is_asked = self.wounds(tab) | theirs, False
        for arrival in tab.review(document).state.desk.arrivals:
            assert "Import a table" in tab.text("dialog")
            for each in differences(tab.state.journal, arrival.export.table):
                if each.is_question and each.about != "deleted" and answer in each.outcomes:
                    is_asked |= each.about == "wounds" and answer != "both"
                    tab.do("take", each.key, answer)
        lost = everything - self.wounds(tab.do("merge-arrival"))
        self.dropped |= lost if is_asked else set()
        assert lost <= self.dropped
        settled = tab.table
        assert (tab.merge(document).table.fight, tab.table.roster, tab.table) == (
            settled.fight,
            settled.roster,
            settled,
        )

    @invariant()
    def a_reload_changes_nothing(self):
        assert [each.beside().table for each in self.tabs] == [each.table for each in self.tabs]


TestDevices = long_or_short(Devices, 80)
