"""Saved combatants as the two sides of a scenario."""

from contextlib import suppress
from typing import Any

from armor_roll.errors import InputError, Offer, Pairs
from armor_roll.fight.records import Combatant
from armor_roll.rules.ruleset import RuleSet, Scenario


class Picks:
    """A scenario's pairs, with the combatants and the weapon that its names point at.

    Nothing but the names says who is picked, so a reload or a player's link picks them too.
    """

    def __init__(self, rules: RuleSet[Any], roster: list[Combatant], pairs: Pairs) -> None:
        self.rules, self.roster, self.pairs = rules, roster, pairs
        self.attacker, self.target = self._named("attacker"), self._named("target")
        self.weapons = _weapons(self.attacker) if self.attacker else ()
        self.weapon = next((each for each in self.weapons if each.name == pairs.get("weapon")), None)

    def _named(self, side: str) -> Combatant | None:
        with suppress(InputError):
            return next((each for each in self.roster if each.name == self.pairs.get(side) and each.sheet), None)
        return None

    def _with(self, changes: Pairs) -> "Picks":
        return Picks(self.rules, self.roster, self.pairs | changes)

    def holds(self, offer: Offer) -> bool:
        def spelled(name: str, text: str) -> str:
            key = self.rules.scenario.key_named(name)
            return text or (key.write(key.default) if key and key.default is not None else "")

        return all(
            spelled(name, self.pairs.get(name, "")) == spelled(name, text) for name, text in offer.changes.items()
        )

    def attack_offers(self) -> list[Offer]:
        if not (self.attacker and self.weapon):
            return []
        return self.attacker.conduct.attack_offers(self.attacker.sheet, self.weapon, self.attacker.condition)

    def defenses(self) -> list[Offer]:
        return self.target.conduct.defenses(self.target.sheet, self.target.condition, self.pairs) if self.target else []

    def unused_wounds(self) -> list[Offer]:
        """For a target whose saved wounds the scenario does not have, as when it came in a link."""
        if not (self.target and self.target.condition.lost):
            return []
        offer = Offer("Use saved wounds", self.target.conduct.wounded(self.target.sheet, self.target.condition))
        return [] if self.holds(offer) else [offer]

    def with_attacker(self, attacker: Combatant, weapon_name: str) -> "Picks":
        """Another attacker starts without the last one's modifiers. The same one keeps the offers taken."""
        is_same = attacker.name == self.pairs.get("attacker")
        weapons = _weapons(attacker)
        weapon = next((each for each in weapons if each.name == weapon_name), weapons[0] if weapons else None)
        changes = {"attacker": attacker.name, "weapon": weapon.name if weapon else ""}
        changes |= attacker.conduct.attacking(attacker.sheet, weapon) if weapon else {}
        picks = self._with(changes | ({} if is_same else dict.fromkeys(attacker.conduct.blow_keys, "")))
        if is_same:
            picks = picks._with(self._carried_over(self.attack_offers(), picks.attack_offers()))
        return picks._with_usual_defense()

    def with_target(self, target: Combatant) -> "Picks":
        is_same = target.name == self.pairs.get("target")
        stance = {} if is_same else dict.fromkeys(target.conduct.stance_keys, "")
        return self.wearing(target)._with(stance)._with_usual_defense()

    def wearing(self, target: Combatant) -> "Picks":
        """With the target's name, statistics, armor and wounds, and all else as it is."""
        sheet, armor = target.sheet, target.sheet.lists["a"]
        pairs = armor.put(self.pairs, [piece.pairs() for piece in sheet.rows(armor)]) | {"target": target.name}
        pairs |= target.conduct.targeted(sheet) | target.conduct.wounded(sheet, target.condition)
        return Picks(self.rules, self.roster, pairs)

    def with_offer(self, offer: Offer) -> "Picks":
        """An attacker's offer that is already taken is given back."""
        return self._with(self._undone(offer) if offer in self.attack_offers() and self.holds(offer) else offer.changes)

    def at_table(self, roster: list[Combatant]) -> tuple["Picks", bool]:
        """These picks once the table has changed, and whether a picked sheet was edited."""
        by_id = {each.id: each for each in roster}
        attacker, target = (by_id.get(side.id) if side else None for side in (self.attacker, self.target))
        picks, was_edited = Picks(self.rules, roster, self.pairs), False
        if self.attacker and attacker and attacker.pairs != self.attacker.pairs:
            renamed = picks._with({"attacker": attacker.name})
            picks, was_edited = renamed.with_attacker(attacker, self.pairs["weapon"]), True
        elif self.attacker and attacker and attacker.condition.lost != self.attacker.condition.lost:
            taken = [offer for offer in self.attack_offers() if self.holds(offer)]
            undone = {name: text for offer in taken for name, text in self._undone(offer).items()}
            picks = picks._with(undone | self._carried_over(taken, picks.attack_offers()))
        if (
            self.target
            and target
            and (target.pairs, target.condition.lost) != (self.target.pairs, self.target.condition.lost)
        ):
            if target.pairs != self.target.pairs:
                picks, was_edited = picks.wearing(target), True
            picks = picks._with(target.conduct.wounded(target.sheet, target.condition))
            # The defense in use stays in use at its new level, unless it is no longer to be had.
            if any(map(self.holds, self.defenses())):
                picks = picks._with_usual_defense()._with(self._carried_over(self.defenses(), picks.defenses()))
        return picks, was_edited

    def _with_usual_defense(self) -> "Picks":
        return self._with(self.defenses()[0].changes) if self.target else self

    def _undone(self, offer: Offer) -> Pairs:
        usual = self.attacker.conduct.attacking(self.attacker.sheet, self.weapon) if self.attacker else {}
        return {name: usual.get(name, "") for name in offer.changes}

    def _carried_over(self, before: list[Offer], after: list[Offer]) -> Pairs:
        """The offers in `after` that are like those taken from `before`: `Dodge 5` is like `Dodge 9`."""
        taken = {_sort_of(offer) for offer in before if self.holds(offer)}
        return {name: text for offer in after if _sort_of(offer) in taken for name, text in offer.changes.items()}


def is_made_against(scenario: Scenario, target: Combatant) -> bool:
    """Whether the scenario has this combatant's statistics, armor and wounds, whatever it calls them."""
    sheet, armor = target.sheet, target.sheet.lists["a"]
    saved = target.conduct.targeted(sheet) | target.conduct.wounded(sheet, target.condition)
    pieces = [dict(vars(piece)) for piece in sheet.rows(armor)]
    for number, wear in armor.split(saved).items():
        pieces[number - 1] |= {
            armor.row.keys[name].attribute: armor.row.keys[name].read(text) for name, text in wear.items()
        }
    return pieces == [vars(piece) for piece in scenario.rows(armor)] and all(
        scenario.value(key) == (key.read(saved[name]) if saved[name] else scenario.default(key))
        for name, key in scenario.keys.items()
        if name in saved
    )


def _sort_of(offer: Offer) -> str:
    """Its label without the figure at the end."""
    return offer.label.rstrip("0123456789+− ")


def _weapons(combatant: Combatant) -> tuple[Any, ...]:
    return combatant.sheet.rows(combatant.sheet.lists["w"])
