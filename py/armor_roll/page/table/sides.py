"""Picking attacker, weapon and target. Who is picked is read off the names in the form."""

from contextlib import suppress
from typing import Any

from armor_roll.errors import InputError, Offer, Pairs
from armor_roll.fight.records import Combatant
from armor_roll.page.dom import Element, by_id, chip, el, reveal, slot
from armor_roll.page.events import on_tap
from armor_roll.page.roller import Origin, Outcome, Roller
from armor_roll.page.table.condition import brief, condition
from armor_roll.page.table.seat import Seat


class Sides:
    def __init__(self, seat: Seat, roller: Roller) -> None:
        self._seat, self._desk = seat, seat.desk
        self._card = by_id("fight")
        self._drawn: dict[str, object] = {}
        self._offers: list[Offer] = []
        self._last_weapons: dict[str, str] = {}
        self._target: Combatant | None = None
        self._is_rested = False
        on_tap(
            attacker=lambda tapped: self._pick(attacker=seat.table.find(tapped.value)),
            target=lambda tapped: self._pick(target=seat.table.find(tapped.value)),
            weapon=lambda tapped: self._pick(attacker=self._picked("attacker"), weapon=tapped.value),
            swap=lambda tapped: self._swap(),
            offer=self._take_offer,
            next_attack=lambda tapped: self._visit(),
        )
        seat.changed.connect(self._follow_table)
        self._desk.changed.connect(lambda typing: self._draw())
        roller.starting.connect(self._before_roll)
        roller.rolled.connect(self._after_roll)

    def _visit(self) -> None:
        self._card.querySelector(".chip").focus(preventScroll=True)
        reveal(self._card)

    def _picked(self, side: str) -> Combatant | None:
        combatant = self._seat.named(self._desk.form.field(side).value)
        with suppress(InputError):
            return combatant if combatant and combatant.sheet else None
        return None

    def _pick(self, attacker: Combatant | None = None, target: Combatant | None = None, weapon: str = "") -> None:
        pairs = self._desk.form.read()
        if attacker:
            if pairs["attacker"] != attacker.name:
                pairs |= attacker.conduct.rested
            weapon = self._last_weapons[attacker.id] = weapon or self._last_weapons.get(attacker.id, "")
            chosen = _weapon(attacker, weapon) or next(iter(_weapons(attacker)), None)
            pairs |= {"attacker": attacker.name, "weapon": chosen.name if chosen else ""}
            pairs |= attacker.conduct.attacking(attacker.sheet, chosen) if chosen else {}
        if target:
            pairs = _as_target(pairs, target)
            for figure in self._desk.form.element.querySelectorAll("[data-figure]"):
                figure.open = True
        if defender := target or self._picked("target"):
            pairs |= defender.conduct.defenses(defender.sheet, defender.condition, pairs)[0].changes
        self._desk.load(pairs)

    def _swap(self) -> None:
        attacker, target = self._picked("attacker"), self._picked("target")
        if not (attacker and target):
            raise InputError("Pick an attacker and a target first.")
        self._pick(attacker=target, target=attacker)

    def _take_offer(self, tapped: Element) -> None:
        pairs, changes = self._desk.form.read(), self._offers[int(tapped.value)].changes
        attacker = self._picked("attacker")
        weapon = attacker and _weapon(attacker, pairs["weapon"])
        if attacker and weapon and self._holds(pairs, changes):
            # A second tap takes an attacker's offer back.
            usual = attacker.conduct.attacking(attacker.sheet, weapon) | attacker.conduct.rested
            changes = {name: usual.get(name, text) for name, text in changes.items()}
        self._desk.load(pairs | changes)

    def _holds(self, pairs: Pairs, changes: Pairs) -> bool:
        def spelled(name: str, text: str) -> str:
            key = self._desk.rules.scenario.key_named(name)
            return text or (key.write(key.default) if key and key.default is not None else "")

        return all(spelled(name, pairs.get(name, "")) == spelled(name, text) for name, text in changes.items())

    def _before_roll(self, origin: Origin) -> None:
        attacker = self._picked("attacker") if self._is_rested and origin == "new" else None
        if attacker and not attacker.condition.freshly_lost:
            self._is_rested = False
            self._desk.update(attacker.conduct.rested)

    def _after_roll(self, outcome: Outcome) -> None:
        attacker = self._seat.named(outcome.link.scenario.attacker)
        if attacker and outcome.origin != "link" and attacker.condition.freshly_lost:
            self._is_rested = True
            self._seat.table.has_attacked(attacker.id)
            self._seat.refresh()

    def _follow_table(self) -> None:
        """When the target is wounded, healed or edited, the form and so the odds follow."""
        before = self._target
        after = next((each for each in self._seat.roster if before and each.id == before.id), None)
        if before and after and (after.pairs != before.pairs or after.condition.lost != before.condition.lost):
            pairs = self._desk.form.read()
            defenses = (each.conduct.defenses(each.sheet, each.condition, pairs) for each in (before, after))
            was, now = ({offer.label.split()[0]: offer.changes for offer in offers} for offers in defenses)
            # The defense in use stays in use, at its new level.
            defense = next((now.get(kind, {}) for kind in was if self._holds(pairs, was[kind])), {})
            if after.pairs != before.pairs:
                self._desk.load(_as_target(pairs, after) | defense)
            else:
                self._desk.update(after.conduct.wounded(after.sheet, after.condition) | defense)
        self._draw()

    def catch_up(self) -> None:
        """Bring the target's wounds into the form."""
        if target := self._picked("target"):
            self._desk.update(target.conduct.wounded(target.sheet, target.condition))

    def _draw(self) -> None:
        roster = self._seat.roster
        self._card.hidden = not roster
        by_id("hit-view").classList.toggle("fighting", bool(roster))
        if not roster:
            self._target = None
            return
        pairs = self._desk.form.read()
        attacker, target = self._picked("attacker"), self._picked("target")
        self._target = target
        for side, picked in (("attacker", attacker), ("target", target)):
            self._draw_side(side, roster, picked)
        weapons = _weapons(attacker) if attacker else ()
        self._draw_chips(
            "weapons", "weapon", [(w.name, w.name == pairs["weapon"], w.name, str(w.dmg)) for w in weapons]
        )

        weapon = attacker and _weapon(attacker, pairs["weapon"])
        for_attack = (
            attacker.conduct.attack_offers(attacker.sheet, weapon, attacker.condition) if attacker and weapon else []
        )
        for_defense = target.conduct.defenses(target.sheet, target.condition, pairs) if target else []
        if target and target.condition.lost:
            wounds = target.conduct.wounded(target.sheet, target.condition)
            for_defense += [] if self._holds(pairs, wounds) else [Offer("Use saved wounds", wounds)]
        self._offers = for_attack + for_defense
        chips = [(i, self._holds(pairs, offer.changes), offer.label, "") for i, offer in enumerate(self._offers)]
        self._draw_chips("attack-offers", "offer", chips[: len(for_attack)])
        self._draw_chips("defenses", "offer", chips[len(for_attack) :])
        if self._is_new("state", target):
            slot(self._card, "state").replaceChildren(*([el("p", "condition", *condition(target))] if target else []))

    def _draw_side(self, side: str, roster: list[Combatant], picked: Combatant | None) -> None:
        picks = slot(self._card, f"{side}s")
        if self._is_new(side, roster):
            self._draw_chips(f"{side}s", side, [(each.id, False, each.name, _brief(each)) for each in roster])
        if pressed := picks.querySelector("[aria-pressed=true]"):
            pressed.setAttribute("aria-pressed", "false")
        if picked:
            picks.querySelector(f'[value="{picked.id}"]').setAttribute("aria-pressed", "true")

    def _draw_chips(self, where: str, action: str, chips: list[tuple[Any, bool, str, str]]) -> None:
        """Each chip is its value, whether it is chosen, its name and its detail."""
        if not self._is_new(where, chips):
            return
        picks = slot(self._card, where)
        focused = picks.querySelector(":focus")
        picks.replaceChildren(
            *(
                chip(action, value, on, name, *([el("small", "", detail)] if detail else []))
                for value, on, name, detail in chips
            )
        )
        for each in picks.children if focused else ():
            if each.value == focused.value:
                each.focus(preventScroll=True)

    def _is_new(self, part: str, content: object) -> bool:
        is_new, self._drawn[part] = self._drawn.get(part) != content, content
        return is_new


def _brief(combatant: Combatant) -> str:
    try:
        return brief(combatant)
    except InputError:
        return "unreadable"


def _weapons(combatant: Combatant) -> tuple[Any, ...]:
    return combatant.sheet.rows(combatant.sheet.lists["w"])


def _weapon(combatant: Combatant, name: str) -> Any:
    return next((weapon for weapon in _weapons(combatant) if weapon.name == name), None)


def _as_target(pairs: Pairs, target: Combatant) -> Pairs:
    sheet, armor = target.sheet, target.sheet.lists["a"]
    pairs = armor.put(pairs, [piece.pairs() for piece in sheet.rows(armor)]) | {"target": target.name}
    return pairs | target.conduct.targeted(sheet) | target.conduct.wounded(sheet, target.condition)
