from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import sheets, tabs
from tests.support.driving import (
    PLATE,
    RESULT,
    as_saved_by,
    choose_files,
    control,
    field,
    go,
    line,
    paste,
    roll,
    roll_by_hand,
    settle,
    tap,
    throw,
    unfold,
)

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

MISFITS = """() => {
  const scope = document.querySelector("dialog[open]") ?? document.body, found = [];
  const name = (e) => e.outerHTML.slice(0, 90);
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  for (const e of scope.querySelectorAll(".sheet, .picks, .inputs")) {
    if (e.scrollWidth > e.clientWidth + 1) found.push(`scrolls sideways: ${name(e)}`);
  }
  for (const e of scope.querySelectorAll("button, input, select, textarea, summary, .entries a")) {
    if (!e.checkVisibility()) continue;
    const { width, height } = (e.closest(".button") ?? e).getBoundingClientRect();
    // A die is as large as it is drawn, and the line on saved armor is a shortcut to the editor.
    const least = e.matches(".changes, .armor-line") ? 24 : 43.5;
    if (Math.min(width, height) < least) found.push(`${width | 0} by ${height | 0}: ${name(e)}`);
    if (e.matches("input:not([type]), select, textarea") && parseFloat(getComputedStyle(e).fontSize) < 16) {
      found.push(`zooms on focus: ${name(e)}`);
    }
  }
  return found.slice(0, 5);
}"""


def every_view(page):
    """Brings each view up in turn, and yields its name."""
    yield "a fight"
    line(page, "Orc").locator(".who").click()
    tap(page, "Torso")
    yield "a menu"
    tap(page, "Face")
    roll_by_hand(page, "6", "17", 3, "9")
    yield "a hit in a fight"
    yield "a roll that is due"
    line(page, "Orc").locator(".health").click()
    yield "a combatant"
    tap(page, "edit-combatant", "open-row")
    unfold(page)
    yield "the editor"
    tap(page, "discard-draft")
    paste(page, sheets.STAT_BLOCKS)
    expect(page.locator("#sheet-review")).to_be_visible()
    unfold(page)
    yield "an import"
    tap(page, "save-review", "Table")
    choose_files(page, sheets.library(), name="gear.eqp")
    expect(page.locator("#files")).to_contain_text("Your library")
    yield "the table"
    tap(page, "One hit")
    yield "first screen"
    go(page, f"{PLATE}&skill=14&defense=5&shots=2&a1.cost=9&a2.dr=1&pin.dmg=9 cr&dice=3336662556111")
    expect(page.locator(".hit")).to_have_count(2)
    unfold(page)
    yield "Angle of Impact, unfolded"
    tap(page, "Should I adopt it?")
    unfold(page)
    yield "the report"
    tap(page, "One hit")
    field(page, "a1.dr").fill("4/2*")
    yield "a mistake"
    field(page, "a1.dr").fill("4")
    tap(page, "own-dice")
    throw(page, 3)
    yield "own dice"
    tap(page, "close")
    page.wait_for_timeout(100)
    go(page, "rules=aon&dmg=3D6&a1.ar=9&nonsense=1")
    yield "a damaged link"
    go(page, "rules=aon&dmg=3D6&skill=1&a1.ar=9&dice=66123")
    unfold(page)
    yield "All or Nothing, unfolded"
    tap(page, "Share", "qr")
    expect(page.locator(".qr")).to_be_visible()
    yield "share"


def problems(page, find):
    found = {}
    for view in every_view(page):
        settle(page)
        found[view] = page.evaluate(find)
    return "\n".join(f"{view}: {each}" for view, problems in found.items() for each in problems)


def saved_fight():
    return as_saved_by(tabs.fantasy_fight())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(visit, scheme):
    page = visit(color_scheme=scheme, script=saved_fight())
    page.evaluate(AXE.read_text("utf-8"))
    audit = """async () => (await axe.run({ preload: false })).violations
      .map((each) => [each.id, each.nodes[0].html.slice(0, 120), each.nodes[0].failureSummary])"""
    assert not (found := problems(page, audit)), found


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(320, 568, 100), (320, 568, 200), (568, 320, 200), (844, 390, 100), (768, 1024, 100), (1024, 768, 200)],
)
def test_everything_fits(visit, width, height, text):
    page = visit(viewport={"width": width, "height": height}, script=saved_fight())
    page.evaluate("(size) => document.documentElement.style.setProperty('font-size', size)", f"{text}%")
    assert not (found := problems(page, MISFITS)), found


def test_the_strip_never_hides_the_focused_field(visit):
    # About what an open keyboard leaves of a phone's screen, and with the strip at its tallest.
    page = visit(f"{PLATE}&dice=256", viewport={"width": 360, "height": 380})
    field(page, "dmg").fill("3d cut")
    unfold(page)
    hidden = """() => {
      const { top, bottom } = document.activeElement.getBoundingClientRect();
      return top < 0 || bottom > document.querySelector(".strip").getBoundingClientRect().top + 1;
    }"""
    page.locator("[data-do=try-example]:visible").last.focus()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.name") == "dmg"
    while page.evaluate("!!document.activeElement.closest('form')"):
        assert not page.evaluate(hidden), page.evaluate("document.activeElement.outerHTML")
        page.keyboard.press("Tab")


def test_each_field_has_the_right_keyboard(visit):
    page = visit()
    unfold(page)
    modes = {name: field(page, name).get_attribute("inputmode") for name in ("hp", "a1.cost", "dmg", "a1.dr")}
    # A phone's number pad has no minus sign, slash or star.
    assert modes == {"hp": "numeric", "a1.cost": "decimal", "dmg": None, "a1.dr": None}


def test_a_roll_from_the_keyboard_is_announced_once(visit):
    page = visit()
    field(page, "dmg").focus()
    page.keyboard.press("Control+a")
    page.keyboard.type("9 cr")
    page.keyboard.press("Enter")
    sentence = page.inner_text(f"{RESULT} .sentence")
    expect(page.locator("[aria-live], [role=status], [role=alert]").filter(has_text=sentence)).to_have_count(1)
    assert roll(page) <= 9


def test_a_keyboard_that_lies_over_the_page_hides_neither_the_strip_nor_a_dialogs_buttons(visit):
    page = visit()
    page.evaluate("""() => {
      Object.defineProperty(visualViewport, "height", { value: 400 });
      visualViewport.dispatchEvent(new Event("resize"));
    }""")

    def bottom_of(label):
        box = control(page, label).bounding_box()
        return box["y"] + box["height"]

    assert bottom_of("roll") <= 400
    tap(page, "Table", "new-combatant")
    assert bottom_of("save-draft") <= 400
