"""Undo, kept dice, drafts, two tabs and full storage."""

import json
import time

import pytest

from armor_roll.page.double_taps import Tap, is_slip
from armor_roll.session.fight.planning import turn_of
from armor_roll.session.roll.showing import offers_dice
from armor_roll.session.saving import arrivals
from tests.support.storage import MemoryStorage
from tests.support.tabs import ORC, Tab, fantasy_fight

BLOW = "rules=angle&dmg={} cr&book=1"


def wounded_orc(points=5):
    return Tab().add(ORC).hit(BLOW.format(points), "Orc")


def test_undo_goes_many_steps_deep_names_each_and_survives_a_reload():
    tab = wounded_orc().new_fight()
    tab = tab.do("delete", tab.id("Orc")).reloaded()
    assert (tab.names(), tab.undo_name()) == ([], "Delete Orc")
    assert (tab.do("undo").left("Orc"), tab.undo_name()) == ((12, 10), "New fight")
    tab = Tab(None, tab.device)
    assert (tab.do("undo").left("Orc"), tab.undo_name()) == ((7, 10), "Apply 5 to Orc")
    assert tab.reloaded().do("redo").left("Orc") == (12, 10)


def test_undo_takes_the_wound_and_not_the_duplicates():
    tab = Tab().add(ORC)
    tab.do("duplicate", tab.id("Orc"), 4).do("edit-combatant", tab.id("Orc 4"))
    tab.do("edit", tab.id("Orc 4"), "hp", "20").do("save-draft", tab.id("Orc 4")).hit(BLOW.format(5), "Orc 4").do(
        "undo"
    )
    assert (tab.names(), tab.left("Orc 4")) == (["Orc", "Orc 2", "Orc 3", "Orc 4"], (20, 10))


def test_a_new_step_ends_redo():
    tab = wounded_orc().do("undo")
    tab.do("adjust", tab.id("Orc"), "HP", -1).do("redo")
    assert tab.left("Orc") == (11, 10)


def test_set_ups_and_the_table_share_one_order():
    tab = Tab().add(ORC).do("show", "hit").do("remove-row", "setup", "a", 0)
    tab.do("heal", tab.id("Orc")).do("start-from", "setup", "w", 0, "Rifle")
    names = []
    while name := tab.undo_name():
        names.append(name)
        tab.do("undo")
    assert names == ["Start from Rifle", "Heal Orc", "Remove piece 1", "Add Orc"]
    assert tab.state.setup.pairs == {"dmg": "2d+1 cut", "a1.dr": "4"}
    for name in reversed(names):
        assert tab.do("redo").state.toast.text == f"Redone: {name}"
    assert (tab.scenario.weapon, tab.scenario.armor) == ("Rifle", ())
    assert [tab.do("undo").state.toast.text for _ in names] == [f"Undone: {name}" for name in names]


@pytest.mark.parametrize("action", ["new-fight", "heal", "remove-row", "change", "delete", "next-turn", "roll"])
def test_a_double_tap_does_it_once(action):
    first = Tap(action, 1000, spot="4 9")
    assert is_slip(Tap(action, 1150, True, "4 9"), first, False)
    assert is_slip(Tap("anything-that-moved-under-it", 1150, True, "4 9"), first, False)
    assert is_slip(Tap(action, 1150, False, "4 9"), first, True)
    assert not is_slip(Tap(action, 1600, False, "4 9"), first, False)


@pytest.mark.parametrize("action", ["face", "total", "step", "adjust", "step-back", "undo"])
def test_two_quick_taps_count_where_they_are_meant_to(action):
    assert not is_slip(Tap(action, 1150, True), Tap(action, 1000), False)


def test_a_new_fight_heals_one_games_combatants():
    tab = wounded_orc().do("switch", "aon").add("Vo").new_fight().do("switch", "angle")
    assert tab.left("Orc") == (7, 10)


@pytest.mark.parametrize(
    "meanwhile",
    [lambda tab: tab, lambda tab: tab.do("switch", "aon").do("switch", "angle"), Tab.reloaded],
    ids=["nothing", "the other game", "a reload"],
)
@pytest.mark.parametrize("action", ["keep", "enter"])
def test_dice_stay_on_offer(meanwhile, action):
    tab = meanwhile(Tab("rules=angle&dmg=3d cr&dice=126").edit(dmg="3d+1 cr"))
    assert offers_dice(tab.state)
    assert tab.do(action).rolled.roll.dice == "126"


def test_a_die_that_was_not_needed_comes_back():
    tab = Tab("rules=angle&dmg=3d cr&dice=126")
    assert tab.edit(dmg="2d cr").do("keep").rolled.roll.dice == "12"
    assert tab.reloaded().edit(dmg="3d cr").do("keep").rolled.roll.dice == "126"


def test_a_pin_outlasts_a_switch_and_a_reload_and_comes_back_after_another():
    tab = Tab().do("pin").edit(a1_dr=9).do("switch", "aon").reloaded().do("switch", "angle")
    assert tab.state.setup.pinned["a1.dr"] == "4"
    assert tab.do("pin").do("undo").state.setup.pinned["a1.dr"] == "4"
    assert tab.do("swap-with-pin").scenario.armor[0].dr == 4


def test_a_draft_outlasts_back_and_a_reload():
    tab = Tab().do("show", "table").do("new-combatant").do("edit", "new-angle", "combatant", "Half a thought")
    tab = tab.do("show", "table").reloaded()
    assert "Half a thought has unsaved changes" in tab.text("combatants")
    assert tab.do("new-combatant").do("save-draft", "new-angle").names() == ["Half a thought"]


def test_the_page_reopens_on_the_game_last_used():
    assert Tab(None, Tab().do("switch", "aon").device).state.rules == "aon"


def test_an_export_counts_only_once_it_is_known_to_be_made():
    tab = wounded_orc()
    mark = arrivals.export_mark(tab.state)
    tab.export()
    assert arrivals.has_unexported_changes(tab.state)
    assert not arrivals.has_unexported_changes(tab.do("mark-exported", mark).reloaded().state)
    assert arrivals.has_unexported_changes(tab.new_fight().do("mark-exported", mark).state)


def test_old_log_lines_give_way_to_wounds_and_the_page_says_so():
    tab = Tab(device=MemoryStorage(room=40_000)).add(f"{ORC}&fp=999")
    for _ in range(150):
        tab.do("show", "hit").do("roll")
    tab.hit("rules=angle&dmg=1 fat&target=Orc", "Orc")
    for _ in range(9):
        tab.do("apply-again", tab.id("Orc"))
    assert "the oldest parts of the log made way" in tab.state.notices["room"].text
    assert "storage" not in tab.state.notices
    assert tab.beside().left("Orc") == (12, 989)


def test_the_library_and_earlier_fights_give_way_before_a_wound_is_lost():
    tab = Tab(device=MemoryStorage({"library": "x" * 5000}, room=14_000)).add(ORC)
    for fight in range(12):
        tab.new_fight()
        for _ in range(fight + 1):
            tab.do("adjust", tab.id("Orc"), "HP", -1)
    assert (tab.device.get("library"), "storage" in tab.state.notices) == (None, False)
    assert "equipment library" in tab.state.notices["room"].text
    assert tab.beside().left("Orc") == (0, 10)


def test_with_no_room_at_all_nothing_says_saved_and_it_is_saved_once_there_is():
    tab = Tab(device=MemoryStorage(room=30)).add(ORC)
    assert "not saved" in tab.do("duplicate", tab.id("Orc"), 2).state.toast.text
    assert tab.state.notices["storage"].offer.action == "export"
    tab.device.room = 10**6
    assert "storage" not in tab.do("hush").state.notices
    assert tab.beside().names() == ["Orc", "Orc 2"]


def test_a_change_that_waits_for_room_and_another_tabs_edit_are_both_kept():
    one = Tab().add(ORC)
    other, id = one.beside(), one.id("Orc")
    one.device.room = one.device.used
    one.do("adjust", id, "HP", -3)
    one.device.room = 10**6
    other.do("edit-combatant", id).do("edit", id, "hp", "20").do("save-draft", id)
    one.hear().do("show", "hit").do("roll")
    assert one.left("Orc") == other.hear().left("Orc") == (17, 10)


def test_two_tabs_tap_at_once():
    one = Tab().add(ORC)
    other = one.beside()
    for tab in (one, other):
        tab.do("adjust", tab.id("Orc"), "HP", -1)
    assert one.hear().left("Orc") == other.hear().left("Orc") == (10, 10)


def test_two_tabs_that_edit_one_sheet_keep_both_versions():
    one = Tab().add(ORC)
    other, id = one.beside(), one.id("Orc")
    for tab, hp in ((one, "20"), (other, "30")):
        tab.do("edit-combatant", id).do("edit", id, "hp", hp)
    one.do("save-draft", id)
    assert "both versions are kept" in other.hear().do("save-draft", id).state.toast.text
    assert [one.hear().left(name)[0] for name in ("Orc", "Orc 2")] == [20, 30]


def test_two_tabs_that_pass_the_turn_at_once_pass_it_once():
    one = fantasy_fight()
    other = one.beside()
    turn = turn_of(one.table)
    one.do("next-turn", turn)
    assert other.do("next-turn", turn).hear().up() == (1, "Ilsabet")


def test_an_export_with_a_later_fight_leaves_this_fight_and_heals_only_what_it_had_seen():
    here = wounded_orc()
    there = Tab().merge(here.export()).new_fight()
    here.hit(BLOW.format(2), "Orc").merge(there.export())
    assert (len(here.log()), here.left("Orc")) == (2, (10, 10))


def test_a_device_that_has_done_nothing_since_follows_the_export():
    here = wounded_orc()
    there = Tab().merge(here.export()).new_fight().hit(BLOW.format(1), "Orc")
    assert here.merge(there.export()).left("Orc") == (11, 10)
    assert here.do("undo").left("Orc") == (7, 10)
    assert there.merge(here.export()).left("Orc") == (11, 10)
    assert here.merge(there.export()).beside().left("Orc") == (11, 10)


def test_a_clock_that_is_set_back_changes_nothing(monkeypatch):
    tab = wounded_orc().new_fight()
    monkeypatch.setattr(time, "time", lambda: 10**6)
    tab.new_fight().hit(BLOW.format(2), "Orc")
    assert (len(tab.beside().log()), tab.beside().left("Orc")) == (1, (10, 10))


def test_a_deleted_combatant_can_be_restored_long_after():
    tab = wounded_orc().add("Troll")
    tab.do("delete", id := tab.id("Orc"))
    tab.new_fight().new_fight().new_fight().do("show", "table")
    assert "Deleted (1)" in tab.text("combatants")
    assert tab.reloaded().do("restore", id).left("Orc") == (7, 10)


def test_an_export_holds_the_whole_fight():
    tab = fantasy_fight().next().do("roll").do("land")
    copy = Tab().merge(json.loads(json.dumps(tab.export())))
    assert (copy.figures(), copy.up(), copy.order()) == (tab.figures(), tab.up(), tab.order())
    assert [each.text for each in copy.log()] == [each.text for each in tab.log()]
    assert not arrivals.has_unexported_changes(copy.state)


def test_undoing_an_import_never_takes_another_tabs_work_along():
    first = fantasy_fight(1)
    second = first.beside()
    first.hit(BLOW.format(2), "Orc")
    second.merge(Tab().merge(first.export()).add("Imp").export()).do("undo")
    assert first.reloaded().figures() == first.figures()
