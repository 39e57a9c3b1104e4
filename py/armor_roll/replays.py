"""A link's roll, and its story, for showing it."""

from functools import lru_cache
from typing import NamedTuple

from armor_roll.dice.rolled import Roll, replay
from armor_roll.links import Link, read_link
from armor_roll.rules.story import Story


class Replay(NamedTuple):
    link: Link
    roll: Roll
    story: Story


@lru_cache(maxsize=32)
def replayed(text: str) -> Replay:
    link = read_link(text)
    roll = replay(link.game.wiring(link.scenario), link.dice)
    return Replay(link, roll, link.game.tell(link.scenario, roll))
