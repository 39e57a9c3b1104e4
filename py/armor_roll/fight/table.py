"""The saved combatants and what happens to them.

Every change reads its record afresh and writes only that one, so it builds on what another tab has saved.
"""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import count

from armor_roll.errors import InputError, Pairs
from armor_roll.fight import records
from armor_roll.fight.log import Log, roll_among
from armor_roll.fight.records import COMBATANT, UNEXPORTED, Combatant, Shelf, new_id
from armor_roll.rules.conduct import Condition, Wound
from armor_roll.scenario.keys import LONGEST_NAME

Undo = Callable[[], None]

BY_HAND = "by-hand"
"""Stands for a roll's id on wounds and healing that no roll dealt."""


class Table:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.log = Log(shelf)
        self._read: dict[str, tuple[str, Combatant]] = {}

    def find(self, id: str) -> Combatant | None:
        if (text := self.shelf.get(COMBATANT + id)) is None:
            self._read.pop(id, None)
            return None
        if id not in self._read or self._read[id][0] != text:
            try:
                self._read[id] = text, Combatant.read(id, text)
            except InputError:
                return None
        return self._read[id][1]

    def combatants(self, rules: str | None = None) -> list[Combatant]:
        found = (self.find(key.removeprefix(COMBATANT)) for key in self.shelf.keys(COMBATANT))
        return [each for each in found if each and rules in (None, each.rules)]

    def unreadable(self, prefix: str = "") -> dict[str, str]:
        """The records that this version cannot read, exactly as they are stored."""
        kept = {}
        for key in self.shelf.keys(prefix):
            text = self.shelf.get(key) or ""
            try:
                records.check(key, text)
            except InputError:
                kept[key] = text
        return kept

    @property
    def has_unexported_changes(self) -> bool:
        return self.shelf.get(UNEXPORTED) is not None

    def add(self, rules: str, pairs: Pairs, wounds: Mapping[str, Wound] = {}, id: str = "") -> Combatant:
        """Names are how the form and links point at a combatant, so one that is taken gets a number."""
        id = id or new_id()
        taken = {each.name for each in self.combatants(rules) if each.id != id}
        added = Combatant(id, rules, pairs | {"combatant": unused_name(pairs["combatant"], taken)}, wounds)
        self._put(added)
        return added

    def edit(self, opened: Combatant, pairs: Pairs) -> Combatant:
        """If another tab has changed the sheet since it was `opened`, this one is saved beside it."""
        stored = self.find(opened.id)
        if not stored or stored.pairs != opened.pairs:
            return self.add(opened.rules, pairs)
        return self.add(opened.rules, pairs, stored.wounds, opened.id)

    def duplicate(self, original: Combatant, in_all: int) -> Undo:
        copies = [self.add(original.rules, original.pairs) for _ in range(in_all - 1)]
        return lambda: self._remove(*copies)

    def delete(self, id: str) -> Undo:
        deleted = self.find(id)
        if deleted:
            self._remove(deleted)

        def undo() -> None:
            if deleted:
                self.add(deleted.rules, deleted.pairs, deleted.wounds, id)

        return undo

    def victim_of(self, roll: str) -> Combatant | None:
        return next((each for each in self.combatants() if roll in each.wounds), None)

    def applied_roll(self, link: str) -> str | None:
        """The id under which the roll in `link` was applied, if it was."""
        return roll_among((roll for each in self.combatants() for roll in each.wounds), link)

    def apply(self, roll: str, victim: str, wound: Wound) -> None:
        if earlier := self.victim_of(roll):
            raise InputError(f"This roll has already been applied to {earlier.name}.")
        self._rewound(victim, lambda wounds: wounds | {roll: wound})

    def unapply(self, roll: str) -> None:
        if victim := self.victim_of(roll):
            self._rewound(victim.id, lambda wounds: {id: each for id, each in wounds.items() if id != roll})

    def adjust(self, id: str, gauge: str, lost: int) -> None:
        """Wound or heal by hand."""

        def adjusted(wounds: dict[str, Wound]) -> dict[str, Wound]:
            losses = wounds.get(BY_HAND, Wound({})).losses
            return wounds | {BY_HAND: Wound(losses | {gauge: losses.get(gauge, 0) + lost})}

        self._rewound(id, adjusted)

    def has_attacked(self, id: str) -> None:
        self._rewound(id, lambda wounds: {roll: each._replace(fresh=False) for roll, each in wounds.items()})

    def heal(self, *ids: str) -> Undo:
        healed = {id: dict(found.wounds) for id in ids if (found := self.find(id)) and found.wounds}
        for id in healed:
            self._rewound(id, lambda wounds: {})

        def undo() -> None:
            for id, before in healed.items():
                self._rewound(id, before.__or__)

        return undo

    def new_fight(self) -> Undo:
        unheal = self.heal(*(each.id for each in self.combatants()))
        start = self.log.start_fight()

        def undo() -> None:
            unheal()
            self.log.remove(start)

        return undo

    def _rewound(self, id: str, change: Callable[[dict[str, Wound]], dict[str, Wound]]) -> None:
        if (stored := self.find(id)) and (wounds := change(dict(stored.wounds))) != stored.wounds:
            self._put(stored._replace(wounds=_without_spare_healing(wounds)))

    def _put(self, combatant: Combatant) -> None:
        records.save(self.shelf, COMBATANT + combatant.id, combatant.write())

    def _remove(self, *combatants: Combatant) -> None:
        for each in combatants:
            records.save(self.shelf, COMBATANT + each.id, None)


def _without_spare_healing(wounds: dict[str, Wound]) -> dict[str, Wound]:
    """Healing past full, or of a wound since undone, must not cancel the next wound."""
    if BY_HAND not in wounds:
        return wounds
    rolled = Condition.of(wound for roll, wound in wounds.items() if roll != BY_HAND).lost
    by_hand = {gauge: max(lost, -rolled[gauge]) for gauge, lost in wounds[BY_HAND].losses.items()}
    return wounds | {BY_HAND: Wound(by_hand)}


def unused_name(name: str, taken: Collection[str]) -> str:
    """`Orc`, or else `Orc 2`, `Orc 3` and so on."""
    if name not in taken:
        return name
    stem = re.sub(r" [0-9]{1,3}$", "", name)[: LONGEST_NAME - 5].rstrip()
    return next(numbered for number in count(2) if (numbered := f"{stem} {number}") not in taken)
