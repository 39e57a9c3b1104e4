"""How a game runs a fight: what its combatants are, and what attacks, turns and wounds do to them.

A combatant is a *sheet*, which its owner writes, and a *status*, which the fight works out. What an attack did
travels as *facts*, which are plain JSON so that they can be saved.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from armor_roll.dice.rolled import Roll
from armor_roll.pairs import Pairs
from armor_roll.rules.game import Scenario
from armor_roll.scenario.keyed import Keyed, Values
from armor_roll.scenario.keys import Name

MOST_WEAPONS = 100

Facts = dict[str, Any]


class Sheet(Keyed):
    """A saved combatant's keys. Its armor is the list `a`, and its weapons are the list `w`."""

    combatant = Name("name", None)


class Weapon(Keyed):
    name = Name("name", None)


SheetT = TypeVar("SheetT", bound=Sheet)
StatusT = TypeVar("StatusT")


class Fighter(NamedTuple, Generic[SheetT, StatusT]):
    id: str
    name: str
    sheet: SheetT
    status: StatusT


class Gauge(NamedTuple):
    name: str
    left: int
    most: int


class Toggle(NamedTuple):
    """A condition that the GM can set or clear."""

    key: str
    label: str
    is_on: bool


class Option(NamedTuple):
    label: str
    changes: Pairs
    is_chosen: bool = False
    detail: str = ""


class Menu(NamedTuple):
    """One thing that changes from blow to blow. `shown` is its choice in a word or two, or empty for the usual one."""

    key: str
    title: str
    shown: str
    options: Sequence[Option]
    heading: str = ""
    """For its list of options, where `title` is the usual choice itself."""
    is_the_victims: bool = False
    """Whether each of several victims has its own."""


class Check(NamedTuple):
    """A roll that is due. `verdicts` are what the GM may say in place of dice, by their keys."""

    key: str
    title: str
    dice: int
    against: int | None
    chance: Fraction | None
    verdicts: Mapping[str, str]


class Matchup(NamedTuple, Generic[SheetT, StatusT]):
    """An attack in a fight: who, with what and on whom, and the GM's `picks` for this blow."""

    attacker: Fighter[SheetT, StatusT]
    weapon: Any
    target: Fighter[SheetT, StatusT]
    picks: Pairs
    options: Pairs
    distance: int | None = None
    """From the middle of an explosion, when there are several victims."""


class Referee(Generic[SheetT, StatusT]):
    sheet: type[SheetT]
    fresh: StatusT
    blow_keys: tuple[str, ...]
    """The scenario's keys that a GM may set for one blow."""
    weapon_picks: tuple[str, ...]
    """The picks that lapse with a new weapon."""
    attacker_picks: tuple[str, ...]
    """The only picks that outlast a new target. None outlasts the turn."""
    aim_pick: str
    """The pick that says how long the attacker has aimed."""
    victim_picks: tuple[str, ...]
    """The picks that each of several victims has its own of."""
    remembered: tuple[str, ...]
    """The picks that hold between one attacker and one target from turn to turn."""
    cost_shape: ClassVar[Mapping[str, Any]]
    harm_shape: ClassVar[Mapping[str, Any]]
    """What `costs` and `harm` give, for `fight/shapes.py`."""

    # A combatant as the roster shows it

    def gauges(self, sheet: SheetT, status: StatusT) -> list[Gauge]:
        raise NotImplementedError

    def health(self, sheet: SheetT, status: StatusT) -> Gauge:
        """The one gauge for a line of the roster."""
        return self.gauges(sheet, status)[0]

    def conditions(self, sheet: SheetT, status: StatusT) -> list[str]:
        """In a word or two each, worst first."""
        raise NotImplementedError

    def is_out(self, sheet: SheetT, status: StatusT) -> bool:
        """Whether it has no turn and no defense."""
        raise NotImplementedError

    def armor_in_words(self, scenario: Any) -> str:
        raise NotImplementedError

    # By hand

    def toggles(self, sheet: SheetT, status: StatusT) -> list[Toggle]:
        raise NotImplementedError

    def toggled(self, sheet: SheetT, status: StatusT, key: str, on: bool) -> StatusT:
        raise NotImplementedError

    def with_losses(self, sheet: SheetT, status: StatusT, losses: Mapping[str, int]) -> StatusT:
        """Points off its gauges, or back on them, with no other effect."""
        raise NotImplementedError

    def with_old_wound(
        self, sheet: SheetT, status: StatusT, losses: Mapping[str, int], marks: Sequence[str], fresh: int
    ) -> StatusT:
        """A wound from format 1. `fresh` is all the injury so far that still causes shock."""
        return self.with_losses(sheet, status, losses)

    def healed(self, status: StatusT) -> StatusT:
        return self.fresh

    def refitted(self, status: StatusT, pieces: Sequence[int]) -> StatusT:
        """After an edit. For each piece that it now wears, `pieces` has its number before, or 0."""
        return status

    # Turns

    def rank(self, sheet: SheetT, status: StatusT) -> tuple[Any, ...]:
        """The higher acts first."""
        raise NotImplementedError

    def rank_now(self, sheet: SheetT, status: StatusT) -> tuple[Any, ...]:
        """For this round only."""
        return self.rank(sheet, status)

    def round_starts(self, status: StatusT) -> StatusT:
        return status

    def turn_starts(self, sheet: SheetT, status: StatusT) -> StatusT:
        return status

    def turn_ends(self, status: StatusT) -> StatusT:
        return status

    def checks(self, sheet: SheetT, status: StatusT) -> list[Check]:
        raise NotImplementedError

    def checked(self, sheet: SheetT, status: StatusT, check: Check, result: int | str) -> tuple[StatusT, str]:
        """After a total, a verdict or `skip`: the new status, and what happened, to follow the combatant's name."""
        raise NotImplementedError

    # Attacks

    def target_values(self, sheet: SheetT, status: StatusT) -> Values:
        """Its statistics, armor and wounds, as a scenario's values."""
        raise NotImplementedError

    def why_idle(self, attacker: Fighter[SheetT, StatusT], weapon: Any) -> str:
        """Why it cannot attack now, if it cannot."""
        raise NotImplementedError

    def scenario(self, matchup: Matchup[SheetT, StatusT]) -> Scenario:
        raise NotImplementedError

    def draft(self, matchup: Matchup[SheetT, StatusT]) -> Scenario:
        """As far as the picks can be read, to lay out their fields."""
        raise NotImplementedError

    def menus(self, matchup: Matchup[SheetT, StatusT]) -> list[Menu]:
        raise NotImplementedError

    def defenses(self, matchup: Matchup[SheetT, StatusT]) -> list[Option]:
        raise NotImplementedError

    def distances(self, weapon: Any, picks: Pairs) -> Mapping[int, str]:
        """For an attack that can catch several victims, how far off each may be. Otherwise empty."""
        raise NotImplementedError

    def usual_picks(self, weapon: Any) -> Pairs:
        """How a weapon is used when it is used in earnest."""
        return {}

    def is_last_resort(self, weapon: Any) -> bool:
        """Fists, feet and teeth, which are folded away when there is anything better."""
        return False

    def costs(self, scenario: Any, roll: Roll, picks: Pairs) -> Facts:
        """What making and meeting an attack takes, whether or not its harm is ever applied."""
        raise NotImplementedError

    def attacked(self, sheet: SheetT, status: StatusT, costs: Facts) -> StatusT:
        return status

    def defended(self, status: StatusT, costs: Facts, attacker: str, has_acted: bool) -> StatusT:
        raise NotImplementedError

    def harm(self, scenario: Any, roll: Roll) -> Facts:
        """What applying the attack does. Empty if there is nothing to apply."""
        raise NotImplementedError

    def pinned_to(self, sheet: SheetT, status: StatusT, harm: Facts, fits: bool) -> Facts:
        """`harm` in terms of this sheet. The scenario `fits` it if its armor is the sheet's, as worn."""
        return harm

    def wears_armor(self, harm: Facts) -> bool:
        raise NotImplementedError

    def wounded(self, sheet: SheetT, status: StatusT, harm: Facts, cause: str) -> StatusT:
        """`cause` tells the checks that this harm calls for from all others."""
        raise NotImplementedError

    def shares(self, sheet: SheetT, status: StatusT, harm: Facts) -> dict[str, int]:
        """If the victim may share this harm out among its gauges, the share of each as things stand."""
        return {}


def options_for(key: str, labels: Mapping[Any, str], chosen: object) -> list[Option]:
    """An option for each value of one key."""
    return [Option(label, {key: str(value)}, str(value) == str(chosen)) for value, label in labels.items()]
