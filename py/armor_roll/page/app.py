"""Starting the page: the first odds as early as can be, and everything else after them."""

import asyncio
import json

from armor_roll.page import address
from armor_roll.page.browser import load, page, wants_stillness
from armor_roll.page.drawing import Drawing
from armor_roll.page.storage import BrowserStorage
from armor_roll.page.views.hit.first_odds import first_regions
from armor_roll.page.views.kit.answers import Answers
from armor_roll.page.views.kit.layouts import layout_of
from armor_roll.rules import FOLDERS
from armor_roll.session.session import Session
from armor_roll.session.state import HIT

_EVERYTHING = (*FOLDERS.values(), "rest")
_FRAME = 0.02


async def start() -> None:
    await page.canDraw
    drawing, answers = Drawing(), Answers()
    try:
        session = _opened()
    except ModuleNotFoundError:
        # boot.js sends ahead the game that it expects, and this address needs more.
        await load(*_EVERYTHING)
        session = _opened()
    if _draws_early(session, drawing, answers):
        page.ready()
        await asyncio.sleep(_FRAME)
    await load(*_EVERYTHING)

    from armor_roll.page.running import Page

    running = Page(session, drawing, answers)
    if not running.opens():
        # What this tab had kept cannot be shown, and would fail again at every reload.
        session.tab.forget()
        running = Page(_opened(), drawing, answers)
        running.opens()
    running.take_over()
    page.ready()


def _draws_early(session: Session, drawing: Drawing, answers: Answers) -> bool:
    """Only a head start. Whatever it cannot draw, such as a fold whose code has yet to arrive, waits for the rest."""
    if session.state.view != HIT or session.state.dialog:
        return False
    try:
        regions = first_regions(session.state, answers)
        drawing.draw(session.state, regions, reveal="chain" if session.has_opened_a_roll else "")
    except Exception:
        return False
    return True


def _opened() -> Session:
    mark = address.entry()
    session = Session(
        BrowserStorage("localStorage"), BrowserStorage("sessionStorage"), address.text(), mark.visit if mark else None
    )
    if chosen := page.chosenEarly():
        session.switch_early(chosen)
    for rules, name, text in json.loads(page.typedEarly()):
        session.typed_early(rules, name, text)
    if session.state.is_tumbling and wants_stillness():
        session.state = session.state._replace(is_tumbling=False)
    layout_of(session.state.rules)
    return session
