"""Large tables, made by playing them."""

import json
import random

from armor_roll.fight import turns
from armor_roll.rules import game_named
from armor_roll.scenario.text import write_pairs
from tests.bench.report import party
from tests.support.tabs import Tab

ARMED = "".join(f"&a{n}.dr={n}&a{n}.name=Piece {n}&w{n}.name=Weapon {n}&w{n}.dmg=2d cut" for n in range(1, 7))


def long_log(combatants, rolls):
    """Single rolls, of which some are applied."""
    tab = Tab().add(*(f"Orc {n}&hp=12&dodge=9{ARMED}" for n in range(combatants))).do("show", "hit")
    for n in range(rolls):
        tab.edit(dmg="2d+1 cut", attacker="Orc 1", target=f"Orc {n % combatants}", a1_dr=6).do("roll").do("land")
        if n % 17 == 0:
            tab.do("apply")
    return tab


def long_fight(combatants, events):
    """Everyone has so much HP that the fight goes on."""
    sheet = "hp=900&dodge=8&parry=9&a1.dr=3&a2.dr=1&a2.kind=flexible&w1.name=Axe&w1.dmg=2d cut&w1.skill=13"
    tab = Tab().add(*(f"Hero {n}&{sheet}" for n in range(combatants // 2)), side="party")
    tab.add(*(f"Orc {n}&{sheet}" for n in range(combatants // 2)))
    rng = random.Random(1)
    while len(tab.state.journal.events) < events:
        play_a_turn(tab, rng)
    return tab


def play_a_turn(tab, rng):
    tab.target(rng.choice([name for name in tab.names() if name != tab.up()[1]])).do("roll").do("land")
    for id, check in turns.checks_due(tab.table):
        tab.do("check", id, check.key, "made")
    tab.next()


def campaign(fights):
    """So many fights of ten combatants and 40 turns, and then one that is 20 turns old. One hit in two wears armor."""
    tab, rng = long_fight(10, 0), random.Random(1)
    for name in tab.names()[::2]:
        tab.rewrite(name, a1_wears="ablative")
    for turns_played in [40] * fights + [20]:
        tab.new_fight("party", "foes")
        for _ in range(turns_played):
            play_a_turn(tab, rng)
    return tab


def in_format_2(events, events_a_fight):
    """An export as 2.0.0 wrote them: rolls, each with its wound and the next turn."""
    tab, records, fight = long_fight(10, 0).do("roll"), {}, f"{1:08x}{0:08x}"
    ids, line = list(tab.table.roster), tab.log()[0]

    def write(kind, data, **more):
        id = f"{len(records) + 1:08x}{0:08x}"
        at = 1_798_900_000_000 + len(records) * 10_000
        records[f"event/{id}"] = {
            "v": 2,
            "kind": kind,
            "rules": "angle",
            "fight": fight,
            "data": data,
            "name": kind,
            "at": at,
        } | more
        return id

    write(
        "add",
        {
            "combatants": [
                {"id": id, "sheet": each.sheet.pairs(), "side": each.side} for id, each in tab.table.roster.items()
            ]
        },
    )
    for nth in range(events // 3):
        turn = nth % (events_a_fight // 3)
        if nth and not turn:
            fight = f"{len(records) + 1:08x}{0:08x}"
            write("fight", {"healed": ids, "members": ids})
        attacker, target = ids[turn % 10], ids[(turn + 1) % 10]
        told = {"links": [line.links[0].replace("Axe", f"Axe{nth}")], "sentence": line.text, "digests": [f"{nth:08x}"]}
        roll = write(
            "roll",
            told | {"attacker": attacker, "weapon": 0, "targets": [[target, {"defense": "parry"}]], "remember": {}},
        )
        write("apply", {"victims": [[target, {"hp": 1, "shock": 1}]]}, needs=roll)
        write("turn", {"to": target, "round": 1 + (turn + 1) // 10})
    return json.dumps({"kind": "armor-roll-table", "v": 2, "records": records}).encode()


def ten_against_ten(rules):
    tab, rng = Tab().do("switch", rules), random.Random(10)
    for title, side in (("Hero", "party"), ("Foe", "foes")):
        sheets = party(rng, game_named(rules), title)
        tab.add(*(write_pairs(sheet.pairs()).removeprefix("combatant=") for _, sheet in sheets), side=side)
    return tab
