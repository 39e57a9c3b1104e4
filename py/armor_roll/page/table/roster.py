"""The list of saved combatants, and what can be done with each."""

from collections.abc import Callable
from contextlib import suppress

from armor_roll.errors import InputError
from armor_roll.fight.exchange import combatant_link
from armor_roll.fight.records import Combatant
from armor_roll.page.dom import Element, button, by_id, el, from_template, slot
from armor_roll.page.events import listen, on_tap
from armor_roll.page.share import Share, Shareable
from armor_roll.page.table.condition import condition
from armor_roll.page.table.editor import Editor
from armor_roll.page.table.seat import Seat
from armor_roll.rules.formula import MOST_POINTS
from armor_roll.scenario.keys import Whole
from armor_roll.wording import counted, figure, isolated


class Roster:
    def __init__(self, seat: Seat, editor: Editor, share: Share) -> None:
        self._seat, self._table = seat, seat.table
        self._list = slot(by_id("roster"), "cards")
        self._cards: dict[str, tuple[Combatant, Element]] = {}

        def on_card(act: Callable[[Combatant, Element], None]) -> Callable[[Element], None]:
            def handler(tapped: Element) -> None:
                found = self._table.find(tapped.closest("[data-id]").dataset.id)
                return act(found, tapped) if found else seat.refresh()

            return handler

        on_tap(
            edit_combatant=on_card(lambda who, _: editor.open("Edit combatant", who.rules, who.pairs, opened=who)),
            share_combatant=on_card(lambda who, _: share.offer(Shareable(who.name, combatant_link(who)))),
            heal=on_card(lambda who, _: seat.did(f"Healed {isolated(who.name)}.", self._table.heal(who.id))),
            delete_combatant=on_card(
                lambda who, _: seat.did(f"Deleted {isolated(who.name)}.", self._table.delete(who.id))
            ),
            duplicate=on_card(self._duplicate),
            adjust=on_card(self._adjust),
            new_fight=lambda tapped: self._new_fight(),
        )
        listen(self._list, "toggle", lambda event: self._unfold(event.target), capture=True)
        listen(self._list, "change", lambda event: on_card(self._set_gauge)(event.target))
        seat.changed.connect(self._draw)

    def _new_fight(self) -> None:
        desk = self._seat.desk
        desk.load(desk.form.read(), keepable=False)  # the last roll belongs to the old fight
        self._seat.did("New fight: everyone is healed.", self._table.new_fight())

    def _set_gauge(self, combatant: Combatant, field: Element) -> None:
        gauges = combatant.conduct.gauges(combatant.sheet, combatant.condition)
        name, left, most = next(gauge for gauge in gauges if gauge.name == field.dataset.gauge)
        self._table.adjust(combatant.id, name, left - Whole(name, -MOST_POINTS, most).read(field.value))
        self._seat.refresh()

    def _duplicate(self, original: Combatant, tapped: Element) -> None:
        undo = self._table.duplicate(original, int(tapped.value))
        self._seat.did(f"{isolated(original.name)} ×{tapped.value}.", undo)

    def _adjust(self, combatant: Combatant, tapped: Element) -> None:
        self._table.adjust(combatant.id, tapped.dataset.gauge, int(tapped.value))
        self._seat.refresh()

    def _draw(self) -> None:
        if not self._seat.is_open:
            return
        roster, earlier = self._seat.roster, self._cards
        self._cards = {}
        for each in roster:
            drawn, card = earlier.get(each.id) or (None, from_template("combatant"))
            # One that cannot be read is left out here, and offered as a download.
            with suppress(InputError):
                if each != drawn:
                    card.dataset.id = each.id
                    slot(card, "name").textContent = each.name
                    slot(card, "condition").replaceChildren(*condition(each))
                self._cards[each.id] = each, card
                if each != drawn:
                    self._unfold(card)
        if list(self._cards) != list(earlier):
            self._list.replaceChildren(*(card for _, card in self._cards.values()))
        hint = "" if roster else "Save combatants here, then pick attacker, weapon and target instead of typing them."
        if others := len(self._seat.everyone) - len(roster):
            hint += f" The other house rule has {counted(others, 'combatant')}."
        slot(by_id("roster"), "hint").textContent = hint.strip()
        change = self._seat.last_change
        slot(by_id("roster"), "undo").replaceChildren(
            *([button("undo-change", f"Undo “{change[0]}”")] if change else [])
        )

    def _unfold(self, card: Element) -> None:
        if not card.open or card.dataset.id not in self._cards:
            return
        combatant = self._cards[card.dataset.id][0]
        if not slot(card, "gauges"):
            slot(card, "actions").append(from_template("combatant-actions"))
        gauges = slot(card, "gauges")
        focused = gauges.querySelector(":focus")
        levels = combatant.conduct.gauges(combatant.sheet, combatant.condition)
        gauges.replaceChildren(*(_adjuster(name, left) for name, left, _ in levels))
        if focused:
            gauges.querySelector(f'[aria-label="{focused.getAttribute("aria-label")}"]').focus()


def _adjuster(gauge: str, left: int) -> Element:
    lose = button("adjust", "−", value=1, data_gauge=gauge, aria_label=f"Lose 1 {gauge}")
    regain = button("adjust", "+", value=-1, data_gauge=gauge, aria_label=f"Regain 1 {gauge}")
    level = el("input", value=figure(left), data_gauge=gauge, aria_label=f"{gauge} left")
    return el("div", "field stepper", el("span", "", gauge), lose, level, regain)
