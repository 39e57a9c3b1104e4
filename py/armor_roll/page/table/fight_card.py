"""The card on which sides are picked. Only the parts that change are redrawn, as a roster may be long."""

from typing import NamedTuple

from armor_roll.errors import Offer
from armor_roll.fight.picking import Picks
from armor_roll.fight.records import Combatant
from armor_roll.page.dom import by_id, chip, el, reveal, slot
from armor_roll.page.table.condition import brief, condition


class Chip(NamedTuple):
    value: str
    name: str
    chosen: bool = False
    detail: str = ""


class FightCard:
    def __init__(self) -> None:
        self.offers: list[Offer] = []
        self._card = by_id("fight")
        self._drawn: dict[str, object] = {}

    def visit(self) -> None:
        self._card.querySelector(".chip").focus(preventScroll=True)
        reveal(self._card)

    def draw(self, picks: Picks | None) -> None:
        self._card.hidden = not picks
        by_id("hit-view").classList.toggle("fighting", bool(picks))
        if not picks:
            return
        self._draw_side("attacker", picks.roster, picks.attacker)
        self._draw_side("target", picks.roster, picks.target)
        weapons = [Chip(each.name, each.name, each is picks.weapon, str(each.dmg)) for each in picks.weapons]
        self._draw_chips("weapons", "weapon", weapons)

        for_attack = picks.attack_offers()
        self.offers = for_attack + picks.defenses() + picks.unused_wounds()
        chips = [Chip(str(index), offer.label, picks.holds(offer)) for index, offer in enumerate(self.offers)]
        self._draw_chips("attack-offers", "offer", chips[: len(for_attack)])
        self._draw_chips("defenses", "offer", chips[len(for_attack) :])
        if self._is_new("state", picks.target):
            state = [el("p", "condition", *condition(picks.target))] if picks.target else []
            slot(self._card, "state").replaceChildren(*state)

    def _draw_side(self, side: str, roster: list[Combatant], picked: Combatant | None) -> None:
        group = slot(self._card, f"{side}s")
        if self._is_new(side, roster):
            self._draw_chips(f"{side}s", side, [Chip(each.id, each.name, detail=brief(each)) for each in roster])
        if pressed := group.querySelector("[aria-pressed=true]"):
            pressed.setAttribute("aria-pressed", "false")
        if picked:
            group.querySelector(f'[value="{picked.id}"]').setAttribute("aria-pressed", "true")

    def _draw_chips(self, where: str, action: str, chips: list[Chip]) -> None:
        if not self._is_new(where, chips):
            return
        group = slot(self._card, where)
        focused = group.querySelector(":focus")
        buttons = [
            chip(action, value, chosen, name, *([el("small", "", detail)] if detail else []))
            for value, name, chosen, detail in chips
        ]
        group.replaceChildren(*buttons)
        for button in buttons if focused else ():
            if button.value == focused.value:
                button.focus(preventScroll=True)

    def _is_new(self, part: str, content: object) -> bool:
        is_new, self._drawn[part] = self._drawn.get(part) != content, content
        return is_new
