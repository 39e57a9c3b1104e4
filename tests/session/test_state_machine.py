"""Any run of the page's actions, in two tabs and on two devices, keeps the table's promises."""

import html
import json
import os
import random
import re
import time

import pytest
from armor_roll.fight.history import History
from armor_roll.session.actions import ACTIONS
from armor_roll.session.recording import fight_of
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from armor_roll.fight import replay
from armor_roll.fight.table import Table
from armor_roll.page.views.kit.answers import Answers
from tests.support.tabs import CREW, ORC, PARTY, PIRATE, Tab

picks = st.integers(0, 10**6)
SHEETS = {
    "angle": (*PARTY, f"{ORC}&a2.dr=5&a2.wears=ablative"),
    "aon": (*CREW, f"{PIRATE}&a1.laser=8&a1.ablates=1"),
}
TYPED = ["", "3", "12", "2d cut", "3D6", "x", "1", "0", "4*"]


def in_every_fight(history):
    """All that follows from the events, but for which fight a device is looking at."""
    table = history.table
    sheets = {id: (each.sheet, each.side) for id, each in table.roster.by_id.items()}
    return sheets, {
        key: {id: each for id, each in fight.statuses.items() if each != fight.referee.fresh}
        for key, fight in table.fights.items()
        if fight.statuses
    }


class Page(RuleBasedStateMachine):
    @initialize(seed=picks, rules=st.sampled_from(list(SHEETS)))
    def start(self, seed, rules):
        self.patch = pytest.MonkeyPatch()
        self.patch.setattr(os, "urandom", random.Random(seed).randbytes)
        self.tab = Tab().do("switch", rules)
        self.tab.add(*SHEETS[rules][:2], side="party").add(SHEETS[rules][-1], SHEETS[rules][-1])
        self.other_tab = self.tab.beside()
        self.other_device = Tab().do("switch", rules).merge(self.tab.export()).do("show", "fight")

    def teardown(self):
        if hasattr(self, "patch"):
            self.undoing_everything_gives_the_start()
            self.patch.undo()

    def someone(self, pick):
        ids = [each.id for each in self.tab.history.table.roster.of(self.tab.state.rules)]
        return ids[pick % len(ids)] if ids else None

    @rule(taps=st.lists(picks, min_size=1, max_size=4))
    def tap_whatever_is_drawn(self, taps):
        for pick in taps:
            drawn = self.tab.drawn(Answers())
            markup = drawn["dialog"] or "".join(filter(None, drawn.values()))
            found = re.findall(r'data-do="([\w-]+)"(?: data-with="(.*?)")?([^>]*)>', markup)
            controls = [each for each in found if each[0] in ACTIONS and not re.search("disabled|hidden", each[2])]
            action, arguments, _ = controls[pick % len(controls)]
            self.tab.do(action, *json.loads(html.unescape(arguments) or "[]")).do("land")

    @rule(name=st.sampled_from(["dmg", "skill", "a1.dr", "book"]), text=st.sampled_from(TYPED))
    def edit(self, name, text):
        if name in self.tab.state.game.scenario.keys:
            self.tab.do("edit", "setup", name, text)

    @rule(pick=picks, applies=st.booleans())
    def attack(self, pick, applies):
        self.tab.do("show", "fight")
        if members := fight_of(self.tab.state).members:
            self.tab.do("pick-target", members[pick % len(members)]).do("close").do("roll").do("land")
        if applies:
            self.tab.do("apply")

    @rule()
    def next_turn(self):
        for name, *_ in self.tab.due()[:1]:
            self.tab.check(name, None)
        self.tab.do("next-turn")

    @rule(action=st.sampled_from(["undo", "undo", "redo", "new-fight", "delay"]))
    def step(self, action):
        self.tab.do(action)

    @rule(pick=picks, action=st.sampled_from([("delete",), ("heal",), ("duplicate", 2), ("move", 1), ("take-turn",)]))
    def by_hand(self, pick, action):
        if (id := self.someone(pick)) in fight_of(self.tab.state).members:
            self.tab.do(action[0], id, *action[1:])

    @rule(pick=picks, thinks_again=st.booleans())
    def take_back(self, pick, thinks_again):
        if lines := [each for each in self.tab.log() if each.is_live]:
            before = self.tab.figures()
            self.tab.do("take-back", lines[pick % len(lines)].event.id, "Take back a roll")
            assert not thinks_again or self.tab.do("undo").figures() == before

    @rule(pick=picks)
    def change_a_die(self, pick):
        attempt = self.tab.do("show", "fight").state.attempt
        if attempt and attempt.kept and attempt.event in self.tab.history.live:
            victim, purpose, path, dice, _, _ = attempt.kept[pick % len(attempt.kept)]
            rolls = sum(each.event.kind == "roll" for each in self.tab.log() if each.is_live)
            self.tab.do("change-die", victim, purpose, path, dice, 0).do("face", pick % 6 + 1).do("close")
            is_this_fights = self.tab.history.events[attempt.event].fight == fight_of(self.tab.state).id
            assert not is_this_fights or rolls == sum(
                each.event.kind == "roll" for each in self.tab.log() if each.is_live
            )

    @rule()
    def undo_then_redo_changes_nothing(self):
        before = self.tab.figures(), self.tab.state.setups
        if self.tab.undo_name():
            rules = self.tab.state.rules
            self.tab.do("undo").do("redo").do("switch", rules)
            assert (self.tab.figures(), self.tab.state.setups) == before

    @rule()
    def reload_changes_nothing(self):
        self.tab.device.room = 10**9
        before = self.tab.do("hush").hear()
        self.tab = before.reloaded()
        assert self.tab.figures() == before.figures()
        assert (self.tab.undo_name(), self.tab.state.setups) == (before.undo_name(), before.state.setups)
        assert (self.tab.state.plans, self.tab.state.blows) == (before.state.plans, before.state.blows)

    @rule(hears=st.booleans())
    def go_to_the_other_tab(self, hears):
        self.tab, self.other_tab = self.other_tab, self.tab
        if hears:
            self.tab.hear()

    @rule()
    def two_tabs_agree(self):
        self.tab.device.room = 10**9
        tabs = self.tab.do("hush"), self.other_tab.do("hush")
        assert tabs[0].hear().figures() == tabs[1].hear().figures()

    @rule()
    def play_on_the_other_device(self):
        self.other_device.do("show", "fight").do("roll").do("land").do("apply").do("next-turn")

    @rule()
    def merging_is_idempotent_in_either_order(self):
        ours, theirs = self.tab.export(), self.other_device.export()
        one, other = Tab().merge(ours).merge(theirs), Tab().merge(theirs).merge(ours)
        assert in_every_fight(one.history) == in_every_fight(other.history)
        once = one.history
        assert one.merge(theirs).merge(ours).history.events == once.events
        figures = self.tab.merge(theirs).figures()
        assert self.tab.merge(theirs).figures() == figures
        self.other_device.merge(ours)

    @rule()
    def fill_storage(self):
        self.tab.device.room = self.tab.device.used + 300

    @rule()
    def set_the_clock_back(self):
        self.patch.setattr(time, "time_ns", lambda: 10**15)

    @invariant()
    def figures_equal_a_replay_of_the_events(self):
        history, table = self.tab.history, Table()
        for event in History().adding(*history.events.values()).live.values():
            table = replay.after(table, event, {})
        assert table == history.table

    def undoing_everything_gives_the_start(self):
        self.tab.device.room = 10**9
        self.other_tab.do("hush")
        self.tab.do("hush").hear()
        while self.tab.undo_name():
            self.tab.do("undo")
        assert self.tab.figures() == {}


TestPage = Page.TestCase
TestPage.settings = settings(max_examples=150, stateful_step_count=30)
