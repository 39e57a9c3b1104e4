"""Starting the page: the first odds as early as can be, and everything else after them."""

import asyncio

from pyscript import document, window

from armor_roll.page import controls, notices
from armor_roll.page.desk import Desk
from armor_roll.page.dom import Element, button, by_id
from armor_roll.page.events import guarded, listen, on_tap, tap
from armor_roll.page.odds_view import OddsView
from armor_roll.page.roller import Roller
from armor_roll.page.storage import BrowserShelf
from armor_roll.page.work import FRAME


async def start() -> None:
    shelf = BrowserShelf("localStorage", _report_storage)
    desk = Desk(shelf, document.querySelector("[name=rules]:checked").value)
    roller = Roller(desk)
    OddsView(desk, roller)
    desk.start()
    controls.attach()
    listen(window, "hashchange", lambda event: desk.follow_address())
    listen(document.querySelector(".rule-switch"), "input", lambda event: desk.switch(event.target.value))
    window.armorRoll.ready()

    await asyncio.sleep(FRAME)
    with guarded():
        _attach_the_rest(desk, roller, shelf)
    listen(document, "click", lambda event: tap(event.target))
    for early in window.armorRoll.handOver():
        # A link that turns out to be damaged does not roll, even for a tap made while it was opening.
        if desk.scenario or early.dataset.do != "roll":
            tap(early)


def _attach_the_rest(desk: Desk, roller: Roller, shelf: BrowserShelf) -> None:
    from armor_roll.page import advice_view, body_figure, table
    from armor_roll.page.share import Share

    on_tap(
        undo=lambda tapped: notices.undo(),
        dismiss=lambda tapped: tapped.parentElement.remove(),
        close=lambda tapped: tapped.closest("dialog").close(),
        reload=lambda tapped: window.location.reload(),
    )
    listen(window, "newbuild", _offer_new_build)
    advice_view.attach(desk)
    body_figure.attach(desk)
    table.attach(desk, roller, Share(desk, roller), shelf)
    if shelf.is_blocked:
        _report_storage(shelf)


def _offer_new_build(event: Element) -> None:
    text = "A new version of Armor Roll is ready. Reloading keeps your set-up and your saved table."
    notices.post("build", text, button("reload", "Reload"), trouble=False)


def _report_storage(shelf: BrowserShelf) -> None:
    if not (shelf.is_blocked or shelf.unsaved):
        notices.withdraw("storage")
    elif not by_id("notice-storage"):
        cause = "This browser blocks storage" if shelf.is_blocked else "This browser’s storage is full"
        text = f"{cause}, so changes to the table last only until the page closes. Export the table to keep them."
        notices.post("storage", text, button("export", "Export"))
        if not shelf.is_blocked:
            by_id("notice-storage").scrollIntoView(block="nearest")
            notices.toast(f"{cause}: that change is not saved.")
