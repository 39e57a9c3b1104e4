"""The log of this fight's rolls, newest first."""

from collections.abc import Awaitable

from pyscript import window

from armor_roll import chat
from armor_roll.errors import InputError
from armor_roll.fight.records import Entry
from armor_roll.page import notices
from armor_roll.page.dom import Element, button, by_id, el, slot
from armor_roll.page.events import on_tap
from armor_roll.page.share import Share, Shareable, copy
from armor_roll.page.table.seat import Seat
from armor_roll.wording import counted, isolated

_PAGE = 30


class LogView:
    def __init__(self, seat: Seat, share: Share) -> None:
        self._seat, self._log, self._share = seat, seat.table.log, share
        self._length = _PAGE
        self._with_earlier = False
        on_tap(
            replay=self._replay,
            share_entry=self._share_entry,
            copy_log=lambda tapped: self._copy(),
            longer_log=lambda tapped: self._lengthen(),
            forget_fights=lambda tapped: self._forget_earlier_fights(),
        )
        seat.changed.connect(self._draw)

    def _draw(self) -> None:
        place = slot(by_id("log"), "entries")
        if not self._seat.is_open:
            self._length, self._with_earlier = _PAGE, False
            place.replaceChildren()
            return
        earlier, current = self._log.ids()
        ids = earlier * self._with_earlier + current
        victims = {roll: each.name for each in self._seat.everyone for roll in each.wounds}
        items = [_item(entry, victims.get(entry.id)) for entry in self._log.entries(ids[: -self._length - 1 : -1])]
        buttons = []
        if len(ids) > self._length:
            buttons.append(button("longer-log", f"Show older ({len(ids) - self._length:,})"))
        elif earlier and not self._with_earlier:
            buttons.append(button("longer-log", "Show earlier fights"))
        if earlier:
            buttons.append(button("forget-fights", "Delete earlier fights"))
        listing = el("ol", "entries", *items) if items else el("p", "hint", "This fight’s rolls will be listed here.")
        place.replaceChildren(listing, el("div", "buttons", *buttons))

    def _lengthen(self) -> None:
        self._with_earlier |= self._length >= len(self._log.ids()[1])
        self._length += _PAGE
        self._draw()

    def _replay(self, link: Element) -> None:
        # Following a link to the address already shown is no navigation, and would replay nothing.
        if link.href == link.ownerDocument.location.href:
            self._seat.show(False)
            self._seat.desk.follow_address()

    def _share_entry(self, tapped: Element) -> None:
        self._share.offer(*(Shareable("This roll", e.link, e.sentence) for e in self._log.entries([tapped.value])))

    def _copy(self) -> Awaitable[None]:
        if not (entries := self._log.entries(self._log.ids()[1])):
            raise InputError("There are no rolls in this fight yet.")
        return copy("\n".join(chat.plain(entry.sentence) for entry in entries), notices.toast)

    def _forget_earlier_fights(self) -> None:
        entries = self._log.entries(self._log.ids()[0])
        self._log.remove(*(entry.id for entry in entries))
        rolls = counted(sum(bool(entry.link) for entry in entries), "roll")
        self._seat.did(f"Deleted {rolls}.", lambda: self._log.restore(entries))


def _item(entry: Entry, victim: str | None) -> Element:
    if not entry.link:
        return el("li", "", el("b", "hint", entry.sentence))
    when = window.Date.new(float(entry.moment)).toLocaleTimeString()
    detail = el("small", "", f"{when} · Replay" + (f" · applied to {isolated(victim)}" if victim else ""))
    replay = el("a", "", el("span", "", entry.sentence), detail, href=f"#{entry.link}", data_do="replay")
    return el("li", "", replay, button("share-entry", "Share", value=entry.id))
