"""What a user does on the page, in a word each."""

import json

from playwright.sync_api import expect

from armor_roll.page.double_taps import QUICK

PLATE = "#v=2&rules=angle&dmg=2d+1%20cut&a1.dr=6"
RESULT = "[data-testid=result]:visible"
ODDS = "[data-testid=odds]"
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage[`filler${n++}`] = "x".repeat(size) } catch { size /= 2 }
  }
}"""


def wait_until_ready(page):
    page.wait_for_selector("html[data-state=ready]", state="attached", timeout=60_000)
    page.wait_for_function("() => armorRoll.isHandedOver")


def address(page):
    """Asked of the page itself, as `page.url` hears of a change a moment late."""
    return page.evaluate("location.href")


def in_front(page):
    dialog = page.locator("dialog[open]")
    return dialog if dialog.count() else page


def field(page, name):
    return in_front(page).locator(f'[data-form] [name="{name}"]:visible')


def control(page, label):
    """The first button in front that says this, or whose action this is."""
    is_action = label[0].islower()
    selector = f'[data-do="{label}"]:visible' if is_action else "[data-do]:visible"
    return in_front(page).locator(selector, has_text=None if is_action else label).first


def tap(page, *labels):
    """Deliberately: the page takes two quick taps on one spot for one."""
    for label in labels:
        if getattr(page, "last_tapped", None) == label:
            page.wait_for_timeout(QUICK)
        page.last_tapped = label
        control(page, label).click()


def unfold(page):
    """Open every fold, and wait for all that they work out."""
    for _ in range(2):
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        page.wait_for_timeout(50)
    settle(page)


def settle(page):
    expect(page.locator("[aria-busy]:visible, #progress:visible")).to_have_count(0, timeout=60_000)


def harm(page):
    return int(page.locator(RESULT).get_attribute("data-harm"))


def roll(page):
    tap(page, "roll")
    return harm(page)


def key(page, each):
    """On the pad, a number is one face, and a string is a total."""
    return page.locator(f'dialog [data-do="{"total" if isinstance(each, str) else "face"}"][data-with="[{each}]"]')


def throw(page, *dice):
    for each in dice:
        key(page, each).click()


def roll_by_hand(page, *dice):
    tap(page, "own-dice")
    throw(page, *dice)
    expect(page.locator("dialog")).to_be_hidden()
    return harm(page)


def go(page, fragment):
    """Change the address's # part, and wait until the page has followed it."""
    page.evaluate(
        """(to) => new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = to;
        })""",
        fragment,
    )


def copied(page, label):
    page.evaluate("navigator.clipboard.writeText('')")
    tap(page, label)
    page.wait_for_function("async () => navigator.clipboard.readText()")
    return page.evaluate("navigator.clipboard.readText()")


def choose_files(page, *contents, name="sheet.gcs"):
    datas = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in contents]
    page.set_input_files(
        "#file", [{"name": name, "mimeType": "application/octet-stream", "buffer": each} for each in datas]
    )


def drop_file(page, name, content):
    drop = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, [name, json.dumps(content)])


def paste(page, text):
    tap(page, "Table", "Paste text")
    page.fill("dialog textarea", text)
    tap(page, "read-pasted")


def name_under_review(page):
    return page.locator("#sheet-review").get_by_label("Name")


def line(page, name):
    """A combatant's line in the roster."""
    return page.locator("#roster li", has=page.get_by_text(name, exact=True))


def stored(page):
    return page.evaluate("({ ...localStorage })")


def reload(page):
    page.reload()
    wait_until_ready(page)


def storing(records):
    """A script that gives an empty browser these records, by their whole keys."""
    return f"if (!localStorage.length) Object.assign(localStorage, JSON.parse({json.dumps(json.dumps(records))}))"


def as_saved_by(tab):
    return storing({f"armor-roll/{name}": text for name, text in tab.device.texts.items()})
