import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from armor_roll.links import read_link
from armor_roll.printout import odds_json
from armor_roll.rules import NAMES, rule_set
from armor_roll.scenario.keys import Choice, Several
from armor_roll.site.serve import TYPES
from tests.support.driving import (
    ODDS,
    PLATE,
    RESULT,
    address,
    copied,
    field,
    go,
    roll,
    roll_by_hand,
    tap,
    throw,
    unfold,
    wait_until_ready,
)
from tests.support.host import Host

ROOT = Path(__file__).parents[2]


def faces(page):
    return "".join(page.locator("#chain .die").evaluate_all("(dice) => dice.map((die) => die.dataset.face)"))


def test_fill_roll_and_replay_in_another_browser(visit):
    page = visit(viewport={"width": 360, "height": 640})
    for everyday in (field(page, "dmg"), field(page, "a1.dr"), field(page, "a1.kind").last):
        box = everyday.bounding_box()
        assert box["y"] + box["height"] < page.locator(".strip").bounding_box()["y"]
    field(page, "dmg").fill("3D6 + 2 Impaling")
    field(page, "a1.dr").fill("5")
    page.get_by_role("radio", name="Soft").check()
    harm = roll(page)
    link = read_link(address(page))
    assert "dmg=3d+2%20imp&a1.dr=5&a1.kind=soft&dice=" in address(page)
    assert (faces(page), harm) == (link.dice, link.roll().harm)
    expect(page.locator(RESULT)).to_be_in_viewport()

    again = visit(copied(page, "copy-roll"))
    expect(again.locator(RESULT)).to_have_attribute("data-harm", str(harm))
    assert again.inner_text("#chain") == page.inner_text("#chain")


def test_every_case_replays_and_has_its_odds_on_the_page(visit):
    page = visit()
    follow = """(scenario) => new Promise((done) => {
      const read = (hook, name) => document.querySelector(`[data-testid=${hook}]`)?.dataset[name];
      addEventListener("hashchange", () => done([read("result", "harm"), read("odds", "mean")]), { once: true });
      location.hash = scenario;
    })"""
    for case in json.loads((ROOT / "tests/cases/rolls.json").read_text()):
        mean = odds_json(read_link(case["scenario"]))["mean"]
        assert page.evaluate(follow, case["scenario"]) == [str(case["harm"]), mean], case["scenario"]
        page.wait_for_timeout(110)  # Chromium ignores more than 200 changes of address in 10 seconds


def test_the_outcome_waits_for_the_dice_and_a_tap_skips_them(visit):
    page = visit(PLATE, reduced_motion="no-preference")
    click = "(target) => (document.querySelector(target).click(), !!document.querySelector('[data-testid=result]'))"
    assert not page.evaluate(click, "[data-testid=roll]")
    ends = page.evaluate("document.getAnimations().map((each) => each.effect.getComputedTiming().endTime)")
    assert 500 < max(ends) <= 2000
    expect(page.locator(RESULT)).to_be_visible()
    assert not page.evaluate(click, "[data-testid=roll]")
    assert page.evaluate(click, "#chain")


def test_all_or_nothing_has_its_ledger_its_track_and_its_own_inputs(visit):
    page = visit(PLATE)
    page.check("[value=aon]")
    page.select_option("#aon [data-preset=weapon]", "Advanced Combat Rifle")
    assert roll_by_hand(page, 4, 5, "12") == 12
    expect(page.locator(".ledger")).to_have_text("Skill+1Armor 9 ÷ 3 dice−3Higher tech level+1Total DM−1")
    expect(page.locator(".track .at")).to_have_text("9")
    page.reload()
    wait_until_ready(page)
    page.check("[value=angle]")
    expect(field(page, "a1.dr")).to_have_value("6")


def test_many_hits_fold_into_lines_that_open(visit):
    page = visit("#rules=angle&dmg=9 pi&shots=3&a1.dr=4&dice=2511")
    expect(page.locator(".hit small")).to_have_text(
        ["Torso: 5 injury", "Torso: glanced", "Torso: 7 injury through a chink"]
    )
    page.locator(".hit summary").last.click()
    expect(page.locator(".hit").last).to_contain_text("A full chink: DR ×0.5")


def test_own_dice_can_step_back_and_take_totals(visit):
    page = visit(PLATE)
    tap(page, "own-dice")
    throw(page, 6)
    expect(page.locator(".pad")).to_contain_text("Throw a die for the follow-up")
    tap(page, "step-back")
    throw(page, 2)
    assert "dice=" not in address(page)
    throw(page, "11")
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "9")
    expect(page.locator(".die.total")).to_have_text("11")
    assert address(page).endswith("&dice=2t11")

    go(page, "rules=angle&dmg=9d cr")
    tap(page, "own-dice")
    page.fill("#total", "8")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("from 9 to 54")
    page.fill("#total", "31")
    page.keyboard.press("Enter")
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "31")


def test_an_edit_offers_to_keep_the_dice(visit):
    page = visit(f"{PLATE}&dice=256")
    tap(page, "row-add")
    page.keyboard.type("2")
    assert "dice=" not in address(page)
    expect(page.locator(RESULT)).to_have_count(0)
    tap(page, "keep")
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "6")
    assert address(page).endswith("a2.dr=2&dice=256")


def test_pieces_move_and_go_and_come_back(visit):
    page = visit(f"{PLATE}&a2.dr=2&a2.kind=flexible&a2.covers=arm")
    tap(page, "row-down")
    assert address(page).endswith("a1.dr=2&a1.kind=flexible&a1.covers=arm&a2.dr=6")
    tap(page, "row-remove")
    assert address(page).endswith("cut&a1.dr=6")
    tap(page, "undo")
    assert address(page).endswith("a1.covers=arm&a2.dr=6")


def test_steppers_and_the_figure_change_the_blow(visit):
    page = visit("#rules=angle&dmg=2d(2) imp&a1.dr=9&a1.covers=torso,skull")
    unfold(page)
    for name in ("Raise Skill", "Raise Skill", "Lower Skill modifier"):
        page.get_by_role("button", name=name, exact=True).click()
    page.click("path[data-value=skull]")
    assert "skill=13&loc=skull&skillmod=-1" in address(page)
    expect(page.locator("#angle summary").first).to_have_text("This blow skill modifier −1")
    assert [page.inner_text(f"[data-spot={part}]") for part in ("skull", "vitals", "arm")] == ["5", "4", "0"]


def test_the_dr_field_takes_what_books_print(visit):
    page = visit(PLATE)
    field(page, "a1.dr").fill("4*")
    assert address(page).endswith("a1.dr=4&a1.kind=flexible")
    field(page, "a1.dr").fill("12/5*")
    tap(page, "fix", "against piercing and cutting")
    assert address(page).endswith("a1.dr=5&a1.kind=flexible&a1.vs.cut=12&a1.vs.pi=12")


def test_a_mistake_is_named_at_its_field_and_loses_nothing(visit):
    page = visit(PLATE)
    field(page, "dmg").fill("sw+2")
    page.click("[data-testid=roll]")
    expect(page.get_by_role("alert")).to_contain_text("Type the dice from the sheet")
    expect(field(page, "dmg")).to_be_focused()
    expect(page.locator(ODDS)).not_to_have_attribute("data-mean", re.compile(""))
    page.reload()
    wait_until_ready(page)
    expect(field(page, "dmg")).to_have_value("sw+2")
    expect(field(page, "a1.dr")).to_have_value("6")


def test_a_damaged_link_loads_what_it_can_and_does_not_roll(visit):
    page = visit()
    for number, (damage, named) in enumerate(
        [("&dice=23", "dice:"), ("&colour=red&dice=234", "colour:"), ("&loc=tail&dice=234", "loc:"), ("&hp=0", "hp:")],
        1,
    ):
        go(page, f"rules=angle&dmg=2d cut&a1.dr={number}{damage}")
        expect(page.get_by_role("alert")).to_contain_text(named)
        expect(field(page, "a1.dr")).to_have_value(str(number))
        expect(page.locator(RESULT)).to_have_count(0)
    go(page, "v=2&rules=angle&dmg=9d cr")
    expect(page.get_by_role("alert").first).to_contain_text("newer Armor Roll")
    expect(field(page, "dmg")).to_have_value("2d cut")


def test_back_never_wipes_the_form(visit):
    page = visit()
    field(page, "dmg").fill("5d burn")
    go(page, "rules=angle&dmg=12 cut")
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "18")
    page.go_back()
    expect(field(page, "dmg")).to_have_value("5d burn")
    go(page, "")
    expect(field(page, "dmg")).to_have_value("5d burn")


def test_the_address_catches_up_when_the_browser_rations_it(visit):
    page = visit(PLATE)
    page.evaluate("() => { history.replaceState = () => { delete history.replaceState; throw new Error('rationed') } }")
    field(page, "a1.dr").fill("9")
    expect(page).to_have_url(re.compile("a1.dr=9$"))


def test_table_options_are_remembered_but_a_link_means_what_it_says(visit):
    page = visit()
    unfold(page)
    field(page, "chinks").uncheck()
    assert "chinks=0" in address(visit(context=page.context))
    assert "chinks" not in address(visit(PLATE, context=page.context))


@pytest.mark.parametrize("name", NAMES)
def test_the_form_reaches_every_key_and_every_choice(visit, name):
    page, scenario = visit(f"#rules={name}"), rule_set(name).scenario
    tap(page, "row-add")
    keys = scenario.keys | {f"a1.{key}": each for key, each in scenario.lists["a"].row.keys.items()}
    offered = page.evaluate(
        """(id) => [...document.getElementById(id).elements]
          .flatMap((field) => [...(field.options ?? [field])].map((option) => [field.name, option.value]))""",
        name,
    )
    assert {key for key, _ in offered if key} == set(keys)
    for key, declared in keys.items():
        if isinstance(declared, Choice | Several):
            assert {value for each, value in offered if each == key and value} == set(declared.choices)


def test_the_unbuilt_checkout_rolls(browser):
    def from_npm(route):
        package, version, path = re.fullmatch(r"/npm/(.+)@([0-9.]+)/(.+)", urlsplit(route.request.url).path).groups()
        assert f'"{package}": "{version}"' in (ROOT / "package.json").read_text()
        file = ROOT / "node_modules" / package / path
        route.fulfill(path=file, content_type=TYPES.get(file.suffix), headers={"Access-Control-Allow-Origin": "*"})

    with Host(ROOT) as host, browser.new_context(reduced_motion="reduce") as context:
        context.route(lambda url: urlsplit(url).hostname == "cdn.jsdelivr.net", from_npm)
        page = context.new_page()
        page.goto(host.url + PLATE)
        wait_until_ready(page)
        assert roll(page) == read_link(address(page)).roll().harm
        tap(page, "share")
        tap(page, "qr")
        expect(page.locator(".qr")).to_be_visible()
        tap(page, "close")
        tap(page, "table")
        page.set_input_files("#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Vo 777777 Age 30"})
        expect(page.locator("#sheet [name=combatant]")).to_have_value("Vo")
