import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.driving import PLATE, address, copied, tap

SENTENCE = "The blow finds a chink in the armor: 7 injury to the torso."


def test_every_way_to_share_a_roll(visit, host):
    page = visit(f"{PLATE}&dice=1235", script="navigator.share = async (what) => { window.shared = what }")
    link = f"{host.url}{PLATE}&dice=1235"
    assert len(link) < 200
    tap(page, "share")
    expect(page.locator("#share")).to_contain_text("the foe’s HP and DR too")
    assert copied(page, "copy-link") == link
    assert copied(page, "copy-text") == f"{SENTENCE}\n{link}"
    assert copied(page, "copy-markdown") == f"**{SENTENCE}** [Replay](<{link}>)"
    assert copied(page, "copy-outcome") == SENTENCE
    tap(page, "share-sheet")
    assert page.evaluate("shared") == {"text": SENTENCE, "url": link}
    tap(page, "share-choice", "The set-up")
    assert copied(page, "copy-link") == host.url + PLATE
    expect(page.locator("[data-do=copy-outcome]")).to_be_hidden()


def test_the_qr_code_decodes_to_the_link(visit):
    page = visit(f"{PLATE}&target=אורק 🐗&dice=1235", color_scheme="dark")
    tap(page, "share")
    tap(page, "qr")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(".qr").screenshot())))
    assert code.text == address(page)


def test_a_link_too_long_for_a_code_says_so(visit):
    page = visit(PLATE + "".join(f"&a{n}.dr=1&a{n}.name={'x' * 80}" for n in range(2, 40)))
    tap(page, "share")
    tap(page, "qr")
    expect(page.locator("#share [role=status]")).to_contain_text("A QR code holds 2,953 characters")
