"""A roll in words and figures, ready for the timeline, the command or a chat message."""

from typing import Literal, NamedTuple

from armor_roll.dice.sources import Throw
from armor_roll.wording import Modifiers, isolated

End = Literal["missed", "defended", "glanced", "stopped", "bruised", "chink", "through"]


class Track(NamedTuple):
    """A row of marks with the one that came up. Those from `good_from` on succeed."""

    marks: tuple[str, ...]
    at: int
    good_from: int | None = None


class Ledger(NamedTuple):
    entries: Modifiers
    total_name: str


class Line(NamedTuple):
    """One step: its dice, its sum, and what that means."""

    title: str
    working: str
    meaning: str
    throw: Throw | None = None
    aside: str = ""
    figure: Track | Ledger | None = None


class Blow(NamedTuple):
    """What to draw. `surface` is the kind of armor, or empty for none; `slant` is in degrees off square."""

    end: End
    surface: str
    slant: int = 0
    caption: str = ""


class Hit(NamedTuple):
    summary: str
    lines: list[Line]
    blow: Blow | None


class Story(NamedTuple):
    """`sentence` gives away none of the target's figures. It and `duties` are empty until the chain ends."""

    opening: list[Line]
    hits: list[Hit]
    blow: Blow | None
    unit: str
    sentence: str = ""
    duties: tuple[str, ...] = ()


def owned(owner: str, thing: str, unnamed: str) -> str:
    """`Orc’s mail`, `Orc’s armor` or `the armor`, as far as the two have names."""
    thing = isolated(thing) or unnamed
    return f"{isolated(owner)}’s {thing}" if owner else f"the {thing}"


def subject(attacker: str, weapon: str, unnamed: str) -> str:
    """`owned`, to start a sentence. A user's own capitals stay as typed."""
    # A sword goes through armor, but of a rifle only the shot does.
    phrase = owned(attacker, weapon, unnamed) + f" {unnamed}" * bool(weapon and unnamed != "blow")
    return phrase if attacker else "T" + phrase[1:]
