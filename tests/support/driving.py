"""What a user does on the page, in a word each."""

import json

from playwright.sync_api import expect

PLATE = "#v=1&rules=angle&dmg=2d+1%20cut&a1.dr=6"
RESULT = "[data-testid=result]"
ODDS = "[data-testid=odds]"


def wait_until_ready(page):
    page.wait_for_selector("html[data-state=ready]", state="attached", timeout=60_000)
    page.wait_for_function("() => armorRoll.isHandedOver")


def address(page):
    """Asked of the page itself, as `page.url` hears of a change a moment late."""
    return page.evaluate("location.href")


def field(page, name):
    return page.locator(f'form[data-rules]:not([hidden]) [name="{name}"]')


def tap(page, action, text=None):
    page.locator(f'[data-do="{action}"]:visible', has_text=text).first.click()


def unfold(page):
    """Open every fold, and wait for all that they work out."""
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    for advice in page.locator("[data-adviser]:visible").all():
        expect(advice.locator("[data-advice]").first).to_be_visible()
    expect(page.locator("[aria-busy]:visible")).to_have_count(0)


def roll(page):
    page.click("[data-testid=roll]")
    return int(page.locator(RESULT).get_attribute("data-harm"))


def throw(page, *dice):
    """Enter own dice: a number is one face, and a string is a total."""
    for each in dice:
        page.click(f'[data-do="{"total" if isinstance(each, str) else "face"}"][value="{each}"]')


def roll_by_hand(page, *dice):
    tap(page, "own-dice")
    throw(page, *dice)
    return int(page.locator(RESULT).get_attribute("data-harm"))


def go(page, fragment):
    """Change the address's # part, and wait until the page has followed it."""
    page.evaluate(
        """(to) => new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = to;
        })""",
        fragment,
    )


def copied(page, action):
    page.evaluate("navigator.clipboard.writeText('')")
    tap(page, action)
    page.wait_for_function("async () => navigator.clipboard.readText()")
    return page.evaluate("navigator.clipboard.readText()")


def choose_file(page, content, name="sheet.gcs"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def export(page, action="export"):
    with page.expect_download() as download:
        tap(page, action)
    return download.value.path().read_bytes()


def stored(page):
    return page.evaluate("({ ...localStorage })")


def store(page, records):
    """Put records in the browser's storage, and open the page afresh."""
    page.evaluate("(records) => Object.assign(localStorage, records)", records)
    page.reload()
    wait_until_ready(page)
