import re

from playwright.sync_api import expect

from armor_roll.links import read_link
from armor_roll.printout import odds_json
from tests.support.driving import ODDS, PLATE, RESULT, address, copied, field, roll, tap, unfold


def row(page, name):
    return page.locator("#odds tr", has=page.get_by_role("rowheader", name=name, exact=True)).locator("td")


def mean_of(page):
    return odds_json(read_link(address(page)))["mean"]


def test_the_odds_follow_typing_beside_the_plain_game(visit):
    page = visit(PLATE)
    expect(page.locator(ODDS)).to_contain_text("30.4% to hurt")
    expect(row(page, "Chance to hurt")).to_have_text(["30.4%", "72.2%"])
    expect(row(page, "×10")).to_have_text(["2.8%", "–"])
    field(page, "dmg").fill("40 cr")
    field(page, "a1.dr").fill("10")
    expect(page.locator(ODDS)).to_have_attribute("data-mean", mean_of(page))
    expect(row(page, "Stopped by armor")).to_have_text(["16.7%", "0%"])


def test_the_chart_reads_by_tap_key_and_table_and_marks_the_roll(visit):
    page = visit("#rules=angle&dmg=1d cr&a1.dr=2&chinks=0&dice=26")
    plot, readout = page.locator(".plot"), page.locator(".readout")
    expect(plot).to_contain_text("Rolled 4")
    plot.click(position={"x": plot.bounding_box()["width"] * 4.5 / 8, "y": 80})
    expect(readout).to_have_text("Harm 4:House rule 5.6%Plain game 16.7%")
    tap(page, "at-least")
    plot.press("ArrowLeft")
    expect(readout).to_have_text("Harm 3 or more:House rule 13.9%Plain game 33.3%")
    page.get_by_text("The chart as a table").click()
    expect(row(page, "1 or more")).to_have_text(["36.1%", "66.7%"])


def test_a_comparison_has_a_link_of_its_own(visit):
    page = visit(PLATE)
    tap(page, "pin")
    field(page, "a1.dr").fill("3")
    tap(page, "share-comparison")
    again = visit(copied(page, "copy-link"))
    expect(again.locator(".comparison li")).to_have_text(["Piece 1, DR: 6 → 3"])
    expect(row(again, "Chance to hurt").last).to_have_text("30.4%")
    tap(again, "unpin")
    assert "pin." not in address(again)


def test_best_tactic_ranks_both_ways_and_applies_with_a_tap(visit):
    page = visit("#rules=angle&dmg=2d imp&skill=15&defense=9&hp=24&a1.dr=6&a1.covers=torso,skull")
    expect(page.locator("[data-advice]")).to_have_count(0)
    unfold(page)
    attacker = page.locator("[data-adviser=tactics] table").first
    expect(attacker.locator("tbody th").first).to_contain_text("Groin")
    tap(page, "rank", "Drops")
    attacker.locator("[data-do=take]").first.click()
    assert "loc=eye" in address(page)
    field(page, "hp").fill("25")
    expect(page.locator("[data-do=undo]")).to_have_count(0)
    tap(page, "take", "Angling 2")
    assert "angling=2" in address(page)


def test_the_armor_shop(visit):
    page = visit(f"{PLATE}&a1.cost=1000&a1.weight=20")
    unfold(page)
    expect(page.locator("[data-adviser=shop] tr", has_text="Fluted, expert")).to_contain_text("$10,000 18.7 lb")
    tap(page, "take", "Fluted, expert")
    assert "a1.fluted=1&a1.tailoring=expert" in address(page)


def test_weapons_against_armor_load_a_pairing_and_print_on_one_page(visit):
    page = visit("#rules=aon&dmg=1D6&skill=1&cap=4")
    unfold(page)
    pairing = page.locator(".matrix tr", has_text="Laser Rifle").locator("[data-column=Reflec]")
    expect(pairing).to_have_text("−2 27.8%")
    pairing.click()
    assert re.search("weapon=Laser%20Rifle.*cap=4.*a1.laser=14", address(page))
    unfold(page)
    page.evaluate("() => { window.print = () => {} }")
    tap(page, "print")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


def test_heavy_odds_wait_for_a_pause_and_stale_work_is_dropped(visit):
    page = visit("#rules=angle&dmg=1d pi&shots=20&loc=random&a1.dr=9")
    state = """(damage) => {
      const field = document.querySelector("#angle [name=dmg]");
      field.value = damage;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      const get = (selector) => document.querySelector(selector);
      return [get("[data-testid=odds]").dataset.mean, get("#chart").ariaBusy, get("#odds progress").hidden];
    }"""
    assert page.evaluate(state, "20d pi") == [None, "true", False]
    page.wait_for_function("() => document.querySelector('#odds progress').value > 0")
    field(page, "dmg").fill("1 pi-")
    expect(page.locator("#odds [aria-busy]")).to_have_count(0)
    expect(page.locator(ODDS)).to_have_attribute("data-mean", "0")
    expect(page.locator(".readout")).to_contain_text("House rule 100%")


def test_past_the_limit_the_mean_and_one_hit_remain_and_so_does_rolling(visit):
    page = visit("#rules=angle&dmg=100d cr&shots=100")
    expect(page.locator(ODDS)).to_have_attribute("data-mean", "35000")
    expect(page.locator("#odds")).to_contain_text("the limit is 12 million")
    expect(page.locator("#chart")).to_contain_text("Harm from one hit")
    assert roll(page) >= 10_000
    expect(page.locator(RESULT)).to_contain_text("hits 100 times")
