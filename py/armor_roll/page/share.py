"""The Share dialog: the system's sheet, the link, chat messages, and a QR code."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from pyodide.ffi import JsException
from pyscript import document, js_import, window

from armor_roll import chat
from armor_roll.page import notices
from armor_roll.page.address import whole_link
from armor_roll.page.desk import Desk
from armor_roll.page.dom import Element, by_id, chip, el, slot
from armor_roll.page.events import on_tap
from armor_roll.page.roller import Roller

_LONGEST_QR = 2953  # bytes in the largest code there is
_QUIET_ZONE = 4
_SVG = "http://www.w3.org/2000/svg"


class Shareable(NamedTuple):
    name: str
    link: str
    sentence: str = ""


class Share:
    def __init__(self, desk: Desk, roller: Roller) -> None:
        self._desk, self._roller = desk, roller
        self._dialog = by_id("share")
        self._choices: list[Shareable] = []
        self._link = self._sentence = ""
        on_tap(
            share=lambda tapped: self.offer(*self._on_show()),
            share_comparison=lambda tapped: self.offer(*self._on_show(), first="The comparison"),
            share_choice=self._switch,
            share_sheet=lambda tapped: self._send(),
            copy_roll=lambda tapped: copy(whole_link(self._on_show()[0].link), notices.toast),
            copy_link=lambda tapped: copy(self._link, self._say),
            copy_text=lambda tapped: copy(chat.plain(self._sentence, self._link), self._say),
            copy_markdown=lambda tapped: copy(chat.markdown(self._sentence, self._link), self._say),
            copy_outcome=lambda tapped: copy(chat.plain(self._sentence), self._say),
            qr=lambda tapped: self._draw_qr(),
        )

    def _on_show(self) -> list[Shareable]:
        outcome, link, pinned = self._roller.outcome, self._desk.ready_to_roll(), self._desk.pinned
        choices = [Shareable("This roll", str(outcome.link), outcome.story.sentence)] if outcome else []
        choices += [Shareable("The set-up", str(link))] if link else []
        return choices + ([Shareable("The comparison", str(link._replace(pinned=pinned)))] if link and pinned else [])

    def offer(self, *choices: Shareable, first: str = "") -> None:
        if not choices:
            notices.toast("Mend the set-up first, and then it can be shared.")
            return
        self._choices = list(choices)
        self._choose(next((choice for choice in choices if choice.name == first), choices[0]))
        self._dialog.querySelector("[data-do=share-sheet]").hidden = not hasattr(window.navigator, "share")
        self._dialog.showModal()

    def _switch(self, tapped: Element) -> None:
        self._choose(self._choices[int(tapped.value)])
        self._dialog.querySelector("[aria-pressed=true]").focus()

    def _choose(self, chosen: Shareable) -> None:
        self._link, self._sentence = whole_link(chosen.link), chosen.sentence
        chips = (chip("share-choice", i, each is chosen, each.name) for i, each in enumerate(self._choices))
        slot(self._dialog, "choices").replaceChildren(*chips)
        slot(self._dialog, "sentence").textContent = chosen.sentence
        slot(self._dialog, "link").value = self._link
        secret = " To keep them secret, copy the outcome only." * bool(chosen.sentence)
        slot(self._dialog, "warning").textContent = f"A link shows every figure, the foe’s HP and DR too.{secret}"
        for needs_outcome in self._dialog.querySelectorAll("[data-outcome]"):
            needs_outcome.hidden = not chosen.sentence
        slot(self._dialog, "qr").replaceChildren()
        slot(self._dialog, "status").replaceChildren()

    def _say(self, text: str) -> None:
        slot(self._dialog, "status").replaceChildren(el("p", "notice", text))
        slot(self._dialog, "status").scrollIntoView(block="nearest")

    def _send(self) -> Awaitable[None]:
        text = chat.plain(self._sentence) if self._sentence else "Armor Roll"
        sending = window.navigator.share(text=text, url=self._link)

        async def finish() -> None:
            with suppress(JsException):  # closing the sheet counts as an error
                await sending

        return finish()

    async def _draw_qr(self) -> None:
        if len(self._link) > _LONGEST_QR:
            self._say(f"A QR code holds {_LONGEST_QR:,} characters, and this link has {len(self._link):,}.")
            return
        try:
            (library,) = await js_import(window.URL.new(_library_path(), window.location.href).href)
        except JsException:
            self._say("The QR code’s library did not load. Check the connection, and reload the page.")
            return
        code = library.default(0, "L")
        code.addData(self._link)
        code.make()
        slot(self._dialog, "qr").replaceChildren(_picture(code))
        slot(self._dialog, "qr").scrollIntoView(block="nearest")


def _library_path() -> str:
    return str(document.querySelector("meta[name=qr-library]").content)


def _picture(code: Any) -> Element:
    size, is_dark = code.getModuleCount(), code.isDark
    path = document.createElementNS(_SVG, "path")
    path.setAttribute("d", "".join(f"M{x} {y}h1v1h-1z" for y in range(size) for x in range(size) if is_dark(y, x)))
    picture = document.createElementNS(_SVG, "svg")
    view = f"-{_QUIET_ZONE} -{_QUIET_ZONE} {size + 2 * _QUIET_ZONE} {size + 2 * _QUIET_ZONE}"
    for name, value in {
        "class": "qr",
        "role": "img",
        "aria-label": "QR code of the link",
        "viewBox": view,
    }.items():
        picture.setAttribute(name, value)
    picture.append(path)
    return picture


def copy(text: str, say: Callable[[str], None]) -> Awaitable[None]:
    """Starts at once and is awaited later, because Safari allows the clipboard only within the tap."""
    writing = window.navigator.clipboard.writeText(text)

    async def finish() -> None:
        try:
            await writing
        except JsException:
            say("The browser would not allow copying. Select the link under Share, and copy it by hand.")
        else:
            say("Copied.")

    return finish()
