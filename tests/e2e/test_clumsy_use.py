"""Double taps, Back, reloads and second tabs."""

import pytest
from playwright.sync_api import expect

from tests.support import tabs
from tests.support.driving import (
    PLATE,
    RESULT,
    address,
    as_saved_by,
    control,
    field,
    go,
    harm,
    key,
    line,
    reload,
    tap,
    unfold,
)

PLACES = """() => [...document.querySelectorAll("dialog button:not(.slots *), dialog input")].map((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const isInView = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
  const isOnTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return isInView && isOnTop ? [x, y, width, height] : null;
})"""


def double_tap(page, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(400)


def wounded_orc():
    return as_saved_by(tabs.fantasy_fight(2).hit("rules=angle&dmg=5 cr&target=Orc", "Orc").do("show", "fight"))


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844), (720, 340), (1024, 768)])
def test_no_control_of_the_pad_moves_between_taps(visit, width, height):
    page = visit(f"{PLATE}&skill=14&defense=5&loc=random&shots=2", viewport={"width": width, "height": height})
    tap(page, "own-dice")
    places = page.evaluate(PLACES)
    assert None not in places
    for each in (3, 3, 3, "17", "10", 6, 6, "step-back", "step-back", 2, 6, 6, "11"):
        (control(page, each) if each == "step-back" else key(page, each)).click()
        assert page.evaluate(PLACES) == places


def test_two_quick_taps_on_six_are_two_sixes(visit):
    page = visit("#rules=angle&dmg=2d cr")
    tap(page, "own-dice")
    double_tap(page, key(page, 6))
    assert harm(page) == 12


def test_a_double_tap_removes_one_piece(visit):
    page = visit(f"{PLATE}&a2.dr=2&a3.dr=1")
    unfold(page)
    double_tap(page, control(page, "remove-row"))
    assert "a1.dr=2&a2.dr=1&" in address(page)


def test_a_double_tap_on_roll_is_one_attack(visit):
    page = visit(PLATE, reduced_motion="no-preference")
    double_tap(page, control(page, "roll"))
    expect(page.locator(RESULT)).to_be_visible()
    tap(page, "Table")
    expect(page.locator("#log li")).to_have_count(1)


def test_an_impatient_tap_on_roll_in_a_fight_only_lands_the_dice(visit):
    page = visit(script=as_saved_by(tabs.fantasy_fight(1)), reduced_motion="no-preference")
    tap(page, "roll", "roll")
    expect(page.locator(RESULT)).to_be_visible()
    tap(page, "Table")
    expect(page.locator("#log li")).to_have_count(1)


def test_a_double_tap_on_new_fight_is_one_undo_even_after_a_reload(visit):
    page = visit(script=wounded_orc())
    tap(page, "Table", "New fight")
    double_tap(page, control(page, "Heal only the foes"))
    reload(page)
    tap(page, "Undo")
    expect(control(page, "undo")).to_contain_text("New fight")
    tap(page, "undo", "close", "Fight")
    expect(line(page, "Orc")).to_contain_text("7/12")


def test_a_tap_on_plus_counts_straight_after_typing(visit):
    page = visit(script=wounded_orc())
    line(page, "Orc").locator(".health").click()
    page.locator("dialog input").first.fill("3")
    page.locator("dialog [data-do=adjust]").nth(1).tap()
    expect(page.locator("dialog input").first).to_have_value("4")


def test_back_goes_through_dialogs_and_views_and_keeps_the_draft(visit):
    page = visit(PLATE)
    tap(page, "Table", "new-combatant")
    field(page, "combatant").fill("Half-written")
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    page.go_back()
    expect(field(page, "a1.dr")).to_have_value("6")
    page.go_forward()
    reload(page)
    tap(page, "new-combatant")
    expect(field(page, "combatant")).to_have_value("Half-written")


def test_a_dialog_that_was_closed_leaves_no_step_for_back(visit):
    page = visit(PLATE)
    tap(page, "Table", "Share", "close")
    page.wait_for_function("() => !JSON.parse(history.state).dialog")
    page.go_back()
    expect(field(page, "dmg")).to_be_visible()


def test_back_from_a_link_brings_the_form_back(visit):
    page = visit()
    field(page, "dmg").fill("5d burn")
    go(page, "rules=angle&dmg=12 cut")
    assert harm(page) == 18
    page.go_back()
    expect(field(page, "dmg")).to_have_value("5d burn")


def test_a_reload_halfway_through_own_dice_keeps_them(visit):
    page = visit(PLATE)
    tap(page, "own-dice")
    for each in (2, 5):
        key(page, each).click()
    reload(page)
    key(page, 6).click()
    assert harm(page) == 9


def test_two_tabs_show_and_keep_each_others_changes(visit):
    first = visit(script=wounded_orc())
    second = visit(context=first.context)
    for page in (first, second):
        line(page, "Orc").locator(".health").click()
    for page in (first, second):
        page.locator("dialog [data-do=adjust]").first.click()
    for page in (first, second):
        expect(line(page, "Orc")).to_contain_text("5/12")
