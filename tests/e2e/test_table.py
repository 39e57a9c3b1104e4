import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import sheets
from tests.support.driving import (
    PLATE,
    RESULT,
    address,
    choose_file,
    copied,
    export,
    field,
    go,
    roll,
    roll_by_hand,
    store,
    stored,
    tap,
    wait_until_ready,
)

RELEASED = Path(__file__).parents[1] / "released"


def add(page, sheet=None, name=None):
    choose_file(page, sheet or sheets.knight())
    if name:
        page.fill("#sheet [name=combatant]", name)
    tap(page, "save-combatant")


def table_with(visit, *names, **options):
    page = visit(**options)
    tap(page, "table")
    for name in names:
        add(page, name=name)
    return page


def conditions(page):
    return page.locator(".combatant .condition")


def assert_survives_export(visit, page):
    expect(page.locator("#files")).to_contain_text("changes that no export holds")
    file = export(page)
    expect(page.locator("#files")).to_contain_text("An export holds everything")
    fresh = table_with(visit)
    choose_file(fresh, file, "table.json")
    expect(conditions(fresh)).to_have_text(conditions(page).all_text_contents())
    assert fresh.inner_text("#log") == page.inner_text("#log")


def test_a_whole_fight_under_angle_of_impact(visit):
    page = visit(script="navigator.storage.persist = async () => (window.askedToPersist = true)")
    expect(page.locator("#fight")).to_be_hidden()
    tap(page, "table")
    choose_file(page, sheets.knight())
    expect(page.locator(".report")).to_contain_text("Mail Hauberk: flexible")
    expect(page.locator(".report")).to_contain_text("“Special” is not plain dice")
    assert stored(page) == {}
    tap(page, "save-combatant")
    page.wait_for_function("() => window.askedToPersist")
    add(page, name="Orc")
    page.locator(".combatant summary").last.click()
    tap(page, "duplicate", "×4")
    tap(page, "table")

    tap(page, "attacker", "Brenna")
    tap(page, "target", "Orc 3")
    expect(page.locator("[data-spot=skull]")).to_have_text("7")
    assert roll_by_hand(page, "10", "15", 2, "6") == 4
    tap(page, "apply")
    expect(page.locator("#fight .condition")).to_contain_text("HP 10/14")
    expect(field(page, "hurt")).to_have_value("4")
    tap(page, "unapply")
    expect(field(page, "hurt")).to_have_value("0")
    tap(page, "apply")

    page.reload()
    wait_until_ready(page)
    expect(page.locator(RESULT)).to_contain_text("Applied to Orc 3")
    expect(field(page, "hurt")).to_have_value("4")
    tap(page, "swap")
    expect(page.locator("#keep")).to_be_hidden()
    tap(page, "offer", "Shock −4")
    roll_by_hand(page, "11")
    expect(page.locator("#chain")).to_contain_text("− 4 shock = 10")
    roll(page)
    expect(page.locator("#chain")).not_to_contain_text("shock")

    tap(page, "table")
    expect(page.locator(".entries li")).to_have_count(3)
    assert copied(page, "copy-log").startswith("Brenna Holt’s Broadsword (swung) goes through Orc 3’s Mail Hauberk")
    assert_survives_export(visit, page)
    tap(page, "new-fight")
    expect(conditions(page).nth(3)).to_contain_text("HP 14/14")
    tap(page, "undo")
    expect(conditions(page).nth(3)).to_contain_text("HP 10/14")
    page.locator(".entries a").last.click()
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "4")


def test_a_whole_fight_under_all_or_nothing(visit):
    page = table_with(visit)
    page.get_by_text("Paste a Cepheus character").click()
    for name in ("Ines Calloway", "Bo Rask"):
        page.fill("#pasted", sheets.CEPHEUS.replace("Ines Calloway", name))
        tap(page, "paste")
        tap(page, "save-combatant")
    tap(page, "table")
    tap(page, "attacker", "Ines")
    tap(page, "target", "Bo")
    assert roll_by_hand(page, "8", 1, 1, 1, 1, 1) == 5
    tap(page, "apply")
    expect(page.locator("#fight .condition")).to_have_text("STR 8/8DEX 10/10END 2/7Ablat 7/8")
    tap(page, "unapply")
    tap(page, "apply")

    tap(page, "weapon", "Auto Rifle")
    assert roll_by_hand(page, "6", "3") == 3
    page.get_by_text("Share it out").click()
    page.get_by_role("button", name="More off DEX").click()
    expect(page.locator("#tally")).to_have_text("4 of 3 shared out")
    tap(page, "apply")
    expect(page.locator("#toast")).to_contain_text("Share out exactly 3")
    page.get_by_role("button", name="Less off END").click()
    tap(page, "apply")
    page.reload()
    wait_until_ready(page)
    expect(field(page, "now")).to_have_value("881")
    tap(page, "swap")
    tap(page, "offer", "Wounded: DM 0")
    expect(field(page, "stat")).to_have_value("0")
    tap(page, "table")
    assert_survives_export(visit, page)


def test_a_players_roll_applies_once_and_opening_it_saves_nothing(visit):
    page = table_with(visit, "Orc")
    before = stored(page)
    link = f"{PLATE}&chinks=0&dice=266"
    go(page, link)
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "10")
    assert stored(page) == before
    tap(page, "choose-victim")
    tap(page, "victim", "Orc")
    tap(page, "rework")
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "13")
    tap(page, "apply")
    again = visit(link, context=page.context)
    expect(again.locator(RESULT)).to_contain_text("Applied to Orc")
    expect(again.locator("[data-do=apply]")).to_have_count(0)


def test_keeping_the_dice_of_an_applied_roll_wounds_once(visit):
    page = table_with(visit, "Orc")
    tap(page, "table")
    tap(page, "target")
    roll_by_hand(page, "18", 2, "5")
    tap(page, "apply")
    field(page, "dmg").fill("2d+1x2 cut")
    tap(page, "keep")
    expect(page.locator("#toast")).to_contain_text("taken off Orc")
    tap(page, "apply")
    expect(page.locator("#fight .condition")).to_contain_text("HP 2/14")
    tap(page, "table")
    expect(page.locator(".entries li")).to_have_count(1)


def test_write_edit_delete_and_send_a_combatant(visit):
    page = table_with(visit)
    tap(page, "new-combatant")
    page.locator("#sheet [data-list=w]").click()
    tap(page, "save-combatant")
    expect(page.locator("#sheet [name=combatant]")).to_be_focused()
    page.keyboard.type("Guard")
    page.select_option("#sheet [data-preset=weapon]", "Spear")
    page.locator("#sheet [data-list=a]").click()
    page.keyboard.type("3*")
    page.keyboard.press("Escape")
    tap(page, "undo")
    tap(page, "save-combatant")
    page.click(".combatant summary")
    page.get_by_label("HP left").fill("4")
    page.get_by_label("HP left").press("Enter")
    tap(page, "edit-combatant")
    page.fill("#sheet [name=hp]", "12")
    tap(page, "save-combatant")
    expect(conditions(page)).to_contain_text("HP 6/12")

    tap(page, "share-combatant")
    other = visit(copied(page, "copy-link"))
    expect(other.locator("#sheet [name='w1.dmg']")).to_have_value("1d+3 imp")
    expect(other.locator("#sheet [name='a1.kind'][value=flexible]")).to_be_checked()
    assert stored(other) == {}
    tap(other, "save-combatant")
    expect(other.locator("[data-do=target]")).to_have_text("Guard")

    tap(page, "close")
    tap(page, "delete-combatant")
    tap(page, "table")
    tap(page, "table")
    tap(page, "undo-change")
    expect(conditions(page)).to_contain_text("HP 6/12")


def test_two_tabs_keep_each_others_changes(visit):
    one = table_with(visit, "Orc")
    two = table_with(visit, context=one.context)
    add(one, name="Troll")
    add(two, name="Goblin")
    for page in (one, two):
        expect(page.locator(".combatant [data-slot=name]")).to_have_text(["Orc", "Troll", "Goblin"])


def test_unreadable_and_newer_data_is_kept_and_offered(visit):
    page = visit()
    kept = {"armor-roll/combatant/a": "{broken", "armor-roll/combatant/b": '{"v":2}', "another-project": "theirs"}
    store(page, kept)
    expect(page.locator("#notices")).to_contain_text("2 saved records cannot be read")
    assert json.loads(export(page, "rescue")) == {"combatant/a": "{broken", "combatant/b": '{"v":2}'}
    tap(page, "table")
    add(page)
    tap(page, "new-fight")
    assert kept.items() <= stored(page).items()


def test_full_storage_is_reported_at_once_and_the_table_works_on(visit):
    page = table_with(visit)
    page.evaluate("""() => {
      for (let size = 1 << 22, n = 0; size; ) try { localStorage[n++] = "x".repeat(size) } catch { size >>= 1 }
    }""")
    add(page)
    expect(page.locator("#notices")).to_contain_text("storage is full")
    assert "Brenna Holt" in export(page).decode()
    page.evaluate("localStorage.clear()")
    add(page, name="Orc")
    expect(page.locator("#notices")).to_be_empty()
    assert "Brenna Holt" in str(stored(page))


def test_a_bad_file_names_its_cause_and_changes_nothing(visit):
    page = table_with(visit, "Orc")
    before = stored(page)
    for content, cause in (
        (b'<?xml version="1.0"?><character/>', "newer GCS"),
        (json.dumps(sheets.knight()).encode()[:300], "cut short"),
        (b"\x89PNG\xff", "not UTF-8"),
        (b" " * (20 * 2**20 + 1), "20 MB"),
        ({"kind": "armor-roll-table", "v": 2}, "newer Armor Roll"),
    ):
        choose_file(page, content)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    assert stored(page) == before


def test_a_dropped_file_is_imported(visit):
    page = visit()
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Ogre.gcs"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, json.dumps(sheets.character(profile={})))
    expect(page.locator("#sheet [name=combatant]")).to_have_value("Ogre")


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "=1+1", "@everyone", "🐗👩‍👩‍👧", "אורק גדול"])
def test_names_stay_text_everywhere(visit, name):
    arms = [sheets.item(name, sheets.bonus(1, "torso"), weapons=[sheets.weapon("9 cr", level=0)])]
    page = table_with(visit)
    add(page, sheets.character(profile={"name": name}, equipment=arms))
    expect(page.locator(".combatant")).to_contain_text(name)
    tap(page, "table")
    for side in ("attacker", "weapon", "target"):
        tap(page, side, name)
    roll_by_hand(page, "18", 2)
    tap(page, "apply")
    assert page.inner_text(f"{RESULT} .sentence").count(name) == 4
    tap(page, "share")
    messages = [copied(page, action) for action in ("copy-text", "copy-markdown", "copy-outcome")]
    tap(page, "close")
    expect(field(visit(address(page)), "a1.name")).to_have_value(name)
    tap(page, "table")
    expect(page.locator(".entries")).to_contain_text(name)
    for message in (*messages, copied(page, "copy-log")):
        assert not message.startswith("=")
        assert "@everyone" not in message
        assert "<img" not in message.replace("\\<", "")
    assert json.dumps(name) in export(page).decode()
    expect(page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def test_a_released_table_opens_in_the_browser(visit, release):
    page = visit()
    store(page, json.loads((release / "stored.json").read_text("utf-8")))
    tap(page, "table")
    expect(conditions(page)).to_have_text(json.loads((release / "expected.json").read_text("utf-8"))["on_page"])
    expect(page.locator("#notices")).to_be_empty()
