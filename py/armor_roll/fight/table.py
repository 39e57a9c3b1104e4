"""A table as it stands after some events: its combatants, and each fight's order, turn and statuses."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from armor_roll.pairs import Pairs
from armor_roll.rules import game_named
from armor_roll.rules.referee import Fighter, Referee, Sheet
from armor_roll.scenario.names import Names


class Combatant(NamedTuple):
    id: str
    rules: str
    sheet: Sheet
    side: str
    version: str
    """The event that wrote its sheet."""
    home: str
    """The last fight that touched it, whose status it brings to any other."""
    is_imported: bool = False


class Habit(NamedTuple):
    """What a combatant did last."""

    weapon: int = 0
    target: str = ""
    aim: Pairs = {}  # noqa: RUF012 - never changed in place
    """If it spent its last turn aiming that weapon at that target, the picks that it made."""


class Fight(NamedTuple):
    """Until it is under way, `members` are in no order and nobody is `up`."""

    id: str
    rules: str
    members: tuple[str, ...] = ()
    statuses: Mapping[str, Any] = {}
    is_under_way: bool = False
    round: int = 1
    up: str = ""
    has_attacked: bool = False
    """Whoever is up, in this turn."""
    acted: frozenset[str] = frozenset()
    unfinished: frozenset[str] = frozenset()
    """Those whose turn has started, and will go on later in this round."""
    delayed: frozenset[str] = frozenset()
    habits: Mapping[str, Habit] = {}
    between: Mapping[tuple[str, str], Pairs] = {}
    """The picks that are remembered for an attacker and a target."""

    @property
    def referee(self) -> Referee[Any, Any]:
        return game_named(self.rules).referee()


class Roster:
    """Every saved combatant, by id. Names are how links point at combatants, so no two in a game share one."""

    def __init__(self, combatants: Mapping[str, Combatant]) -> None:
        self.by_id = combatants

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roster) and self.by_id == other.by_id

    def with_(self, *combatants: Combatant) -> "Roster":
        return Roster({**self.by_id, **{each.id: each for each in combatants}})

    def of(self, rules: str) -> list[Combatant]:
        return [each for each in self.by_id.values() if each.rules == rules]

    @cached_property
    def names(self) -> dict[str, str]:
        """Where two tables that were merged both had an Orc, this device's own keeps the name, and no other shifts."""
        names: dict[str, str] = {}
        for rules in {each.rules for each in self.by_id.values()}:
            combatants = sorted(self.of(rules), key=lambda each: each.is_imported)
            first = {each.sheet.combatant: each.id for each in reversed(combatants)}
            unused = Names(first)
            for each in combatants:
                name = each.sheet.combatant
                names[each.id] = name if first[name] == each.id else unused.claim(name)
        return names

    def named(self, rules: str, name: str) -> Combatant | None:
        return self._by_name.get((rules, name))

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Combatant]:
        return {(each.rules, self.names[each.id]): each for each in self.by_id.values()}


class Table(NamedTuple):
    roster: Roster = Roster({})
    fights: Mapping[tuple[str, str], Fight] = {}
    """By game and id."""
    current: Mapping[str, str] = {}
    """Each game's fight: the one that its latest event belongs to."""
    automatic: frozenset[tuple[str, str]] = frozenset()
    """The games and sides whose checks roll by themselves."""
    forgotten: frozenset[str] = frozenset()
    """The fights that are left out of the log."""

    def fight(self, rules: str, id: str | None = None) -> Fight:
        id = self.current.get(rules, "") if id is None else id
        return self.fights.get((rules, id)) or Fight(id, rules)

    def with_fight(self, fight: Fight) -> "Table":
        fights = {**self.fights, (fight.rules, fight.id): fight}
        return Table(self.roster, fights, self.current, self.automatic, self.forgotten)

    def status(self, fight: Fight, id: str) -> Any:
        if id in fight.statuses:
            return fight.statuses[id]
        return self.fight(fight.rules, self.roster.by_id[id].home).statuses.get(id, fight.referee.fresh)

    def fighter(self, fight: Fight, id: str) -> Fighter[Any, Any]:
        return Fighter(id, self.roster.names[id], self.roster.by_id[id].sheet, self.status(fight, id))

    def has(self, fight: Fight, id: str) -> bool:
        return id in self.roster.by_id and self.roster.by_id[id].rules == fight.rules


def with_status(fight: Fight, id: str, status: Any) -> Fight:
    if fight.statuses.get(id) is status:
        return fight
    return fight._replace(statuses={**fight.statuses, id: status})
