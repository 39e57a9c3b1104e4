"""A whole fight from `fight/` alone, with its dice and its ids passed in."""

import random
import subprocess
import sys
from itertools import count

import pytest

from armor_roll.dice.sources import Throw
from armor_roll.fight import turns
from armor_roll.fight.events import Added, Automated, Passed
from armor_roll.fight.lineup import Choice, line_up
from armor_roll.fight.resolving import automatic_checks, resolve
from armor_roll.fight.table import Combatant, Side, Table
from armor_roll.rules.referee import read_sheet

SHEETS = {
    "angle": {"hp": "12", "dodge": "8", "a1.dr": "2", "w1.name": "Axe", "w1.dmg": "2d cut", "w1.skill": "13"},
    "aon": {"upp": "888", "a1.ar": "3", "w1.name": "Rifle", "w1.dmg": "3D6", "w1.class": "rifle", "w1.skill": "1"},
}


def fought(rules, seed):
    """The table once one side is out, and the events that led to it."""
    rng, ids, table, events = random.Random(seed), map(str, count()), Table(rules), []

    def dice(call):
        return Throw.of(rng.randint(1, 6) for _ in range(call.dice))

    def happens(event):
        nonlocal table
        table = event.after(table)
        events.append(event)
        for check in automatic_checks(table, dice, ids):
            table = check.after(table)
            events.append(check)

    sides = {"Ann": Side.PARTY, "Bo": Side.PARTY, "Cy": Side.FOES, "Di": Side.FOES}
    everyone = [
        Combatant(name, read_sheet(rules, SHEETS[rules] | {"combatant": name}), side) for name, side in sides.items()
    ]
    happens(Added(next(ids), tuple(everyone), tuple(sides)))
    for side in Side:
        happens(Automated(next(ids), side, True))
    while len({side for name, side in sides.items() if not table.is_out(name)}) > 1:
        if not line_up(table, Choice(), {}).hitch:
            happens(resolve(table, Choice(), dice, next(ids)))
        happens(Passed(next(ids), turns.up(table), turns.next_turn(table)))
    return table, events


@pytest.mark.parametrize("rules", SHEETS)
@pytest.mark.parametrize("seed", range(5))
def test_a_fight_is_played_to_its_end_and_follows_from_its_dice(rules, seed):
    table, events = fought(rules, seed)
    assert 2 <= sum(map(table.is_out, table.roster)) < 4
    assert fought(rules, seed) == (table, events) != fought(rules, seed + 1)


def test_it_loads_nothing_of_the_page():
    program = "import sys, armor_roll.fight.resolving, armor_roll.fight.journal; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not any(f"armor_roll.{name}" in loaded for name in ("session", "page", "fight.saved"))
