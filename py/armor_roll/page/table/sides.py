"""Picking attacker, weapon and target into the form, and keeping the form in step with the table."""

from armor_roll.errors import InputError, Offer, Pairs
from armor_roll.fight.picking import Picks
from armor_roll.fight.records import Combatant
from armor_roll.page.dom import Element
from armor_roll.page.events import on_tap
from armor_roll.page.roller import Origin, Outcome, Roller
from armor_roll.page.table.fight_card import FightCard
from armor_roll.page.table.seat import Seat


class Sides:
    def __init__(self, seat: Seat, roller: Roller) -> None:
        self._seat, self._desk = seat, seat.desk
        self._card = FightCard()
        self._drawn: Picks | None = None
        self._last_weapons: dict[str, str] = {}
        self._has_spent_shock = False
        on_tap(
            attacker=lambda tapped: self._pick(attacker=seat.table.find(tapped.value)),
            target=lambda tapped: self._pick(target=seat.table.find(tapped.value)),
            weapon=self._pick_weapon,
            swap=lambda tapped: self._swap(),
            offer=lambda tapped: self._take(self._card.offers[int(tapped.value)]),
            next_attack=lambda tapped: self._card.visit(),
        )
        seat.changed.connect(self._follow_table)
        self._desk.changed.connect(lambda typing: self._draw())
        roller.starting.connect(self._before_roll)
        roller.rolled.connect(self._after_roll)

    def _picks(self) -> Picks:
        return Picks(self._desk.rules, self._seat.roster, self._desk.form.read())

    def _pick(self, attacker: Combatant | None = None, target: Combatant | None = None) -> None:
        picks = self._picks()
        if attacker:
            picks = picks.with_attacker(attacker, self._last_weapons.get(attacker.id, ""))
        if target:
            picks = picks.with_target(target)
            for figure in self._desk.form.element.querySelectorAll("[data-figure]"):
                figure.open = True
        # Other fighters make another attack, which is no occasion to keep the last one's dice.
        self._desk.load(picks.pairs, keepable=False)

    def _pick_weapon(self, tapped: Element) -> None:
        if attacker := self._picks().attacker:
            self._last_weapons[attacker.id] = tapped.value
            self._pick(attacker=attacker)

    def _swap(self) -> None:
        picks = self._picks()
        if not (picks.attacker and picks.target):
            raise InputError("Pick an attacker and a target first.")
        self._pick(attacker=picks.target, target=picks.attacker)

    def _take(self, offer: Offer) -> None:
        self._desk.load(self._picks().with_offer(offer).pairs)

    def against(self, target: Combatant) -> Pairs:
        """The form's attack, made against a saved combatant's armor and wounds."""
        return self._picks().wearing(target).pairs

    def catch_up(self) -> None:
        """Bring the target's wounds into the form."""
        if target := self._picks().target:
            self._desk.update(target.conduct.wounded(target.sheet, target.condition))

    def _before_roll(self, origin: Origin) -> None:
        attacker = self._picks().attacker if self._has_spent_shock and origin == "new" else None
        if attacker and not attacker.condition.freshly_lost:
            self._has_spent_shock = False
            self._desk.update(attacker.conduct.rested)

    def _after_roll(self, outcome: Outcome) -> None:
        attacker = self._seat.named(outcome.link.scenario.attacker)
        if attacker and outcome.origin != "link" and attacker.condition.freshly_lost:
            self._has_spent_shock = True
            self._seat.table.has_attacked(attacker.id)
            self._seat.refresh()

    def _follow_table(self) -> None:
        """When either side is wounded, healed or edited, the form and so the odds follow."""
        if (before := self._drawn) and before.rules is self._desk.rules:
            after, was_edited = before.at_table(self._seat.roster)
            if was_edited:
                self._desk.load(after.pairs, keepable=False)
            elif after.pairs != before.pairs:
                self._desk.update(after.pairs)
        self._draw()

    def _draw(self) -> None:
        self._drawn = self._picks() if self._seat.roster else None
        self._card.draw(self._drawn)
