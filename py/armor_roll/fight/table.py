"""One game's table as it stands: its combatants with their wounds, and the order of turns."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from armor_roll.pairs import Pairs
from armor_roll.rules import game_named
from armor_roll.rules.effects import Status
from armor_roll.rules.presenter import AnyPresenter
from armor_roll.rules.referee import AnyReferee, Fighter, Sheet

T = TypeVar("T")

MOST_CHANGES = 60
"""How many of its changes a combatant remembers from earlier fights."""


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"
    OTHERS = "others"


class Change(NamedTuple):
    """A change to a sheet or to wounds, by which two devices can tell which has seen what."""

    id: str
    lost: Mapping[str, int] = {}
    link: str = ""
    """The digest of its roll's link, which is the id that it has wherever that link is applied."""
    drops: tuple[str, ...] = ()
    """For the GM's answer in an import, the changes that it left out."""


class Combatant(NamedTuple):
    id: str
    sheet: Sheet
    side: Side = Side.FOES
    status: Status = Status()
    edits: tuple[Change, ...] = ()
    hurts: tuple[Change, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.combatant

    @property
    def fighter(self) -> Fighter[Sheet]:
        return Fighter(self.id, self.sheet, self.status)


class Habit(NamedTuple):
    """What a combatant attacked with last, and whom."""

    weapon: int
    target: str


class Fight(NamedTuple):
    """Until it `is_ordered`, members go by rank. Until one is given the turn, the first who is waiting is up."""

    id: str = ""
    members: tuple[str, ...] = ()
    is_ordered: bool = False
    round: int = 1
    given: str = ""
    begun: Mapping[str, int] = {}
    """The turns that have been begun and not ended, with the attacks made in each."""
    done: frozenset[str] = frozenset()
    delayed: frozenset[str] = frozenset()
    newcomers: frozenset[str] = frozenset()
    habits: Mapping[str, Habit] = {}
    between: Mapping[str, Pairs] = {}
    """The picks that are remembered, by `pairing`."""
    prologue: str = ""
    """A sealed log that this one goes on from, when the fight has come from elsewhere."""


class Table(NamedTuple):
    rules: str
    roster: Mapping[str, Combatant] = {}
    fight: Fight = Fight()
    deleted: tuple[Combatant, ...] = ()
    """During this fight. They are sealed with its log."""
    earlier: tuple[str, ...] = ()
    """The ids of the sealed logs."""
    automatic: frozenset[Side] = frozenset()
    """The sides whose checks roll by themselves."""

    @property
    def referee(self) -> AnyReferee:
        return game_named(self.rules).referee()

    @property
    def presenter(self) -> AnyPresenter:
        return game_named(self.rules).presenter()

    def named(self, name: str) -> Combatant | None:
        return next((each for each in self.roster.values() if each.name == name), None)

    def is_out(self, id: str) -> bool:
        return self.referee.is_out(self.roster[id].sheet, self.roster[id].status)

    def with_(self, *combatants: Combatant) -> "Table":
        return self._replace(roster={**self.roster, **{each.id: each for each in combatants}})

    def with_status(self, id: str, status: Status, cause: str = "", link: str = "") -> "Table":
        """With a `cause`, a change to its wounds is remembered under that id."""
        was = self.roster[id]
        if status == was.status:
            return self
        hurts = was.hurts
        if cause and status.wounds != was.status.wounds:
            hurts += (Change(cause, less(status.lost, was.status.lost), link),)
        return self.with_(was._replace(status=status, hurts=hurts))


def less(points: Mapping[str, int], others: Mapping[str, int]) -> dict[str, int]:
    """By gauge, without those that come to 0."""
    return {gauge: left for gauge in {**points, **others} if (left := points.get(gauge, 0) - others.get(gauge, 0))}


def beyond(items: Iterable[T], others: Iterable[T]) -> tuple[T, ...]:
    """What is left of `items` once each of `others` has cancelled one that equals it."""
    left = list(items)
    for each in others:
        if each in left:
            left.remove(each)
    return tuple(left)


def unseen(changes: Sequence[Change], others: Sequence[Change]) -> list[Change]:
    """Those of `changes` that are not among `others`, and not so old that `others` has forgotten them."""
    rolled_as = {each.link: each.id for each in (*changes, *others) if each.link not in ("", each.id)}

    def keys(each: Change) -> tuple[str, ...]:
        return rolled_as.get(each.id, each.id), *sorted(f"{gauge} {lost}" for gauge, lost in each.lost.items())

    if len(others) >= MOST_CHANGES and others[0] in changes:
        changes = changes[changes.index(others[0]) :]
    seen, found = Counter(map(keys, others)), []
    for each in changes:
        seen[keys(each)] -= 1
        found += [each] if seen[keys(each)] < 0 else []
    return found


def pairing(attacker: str, target: str, is_melee: bool) -> str:
    return f"{attacker} {'strikes' if is_melee else 'shoots'} {target}"
