"""“Should I adopt it?” beside the same questions put to icepool."""

import random
import time

from armor_roll.jobs import finish
from armor_roll.links import Link, read_link
from armor_roll.odds.report.curve import Curve
from armor_roll.odds.report.party import Duels
from armor_roll.pairs import prefixed
from armor_roll.rules import NAMES, game_named
from armor_roll.rules.referee import Fighter, Matchup
from tests.support import with_icepool
from tests.support.with_icepool.dropping import attacks_to_drop

CURVES = {
    "angle": (
        "v=2&dmg=2d+1 cut&a1.dr=4",
        "v=2&dmg=1d+3 imp&skill=14&defense=9&loc=random&a1.dr=5&a1.kind=flexible",
        "v=2&dmg=5d pi&attack=ranged&skill=13&shots=3&rcl=2&defense=8&a1.dr=12&a1.slope=1",
    ),
    "aon": ("dmg=3D6&skill=1&wtl=5&a1.ar=9&a1.tl=7", "dmg=5D6&wkind=laser&skill=2&a1.ar=8", "dmg=10D6&a1.ar=18"),
}


def party(rng, game, title, size=10):
    """Named sheets, no two alike, each with two weapons and a piece of armor from the presets."""
    weapons, armor = (list(game.presets()[letter].items()) for letter in "wa")
    sheets = []
    for number in range(size):
        pairs = {"combatant": f"{title} {number}"} | prefixed("a1.", rng.choice(armor)[1])
        if game.name == "angle":
            pairs |= {"hp": str(9 + number), "dodge": str(rng.randint(7, 10))}
        else:
            pairs |= {"upp": f"{number % 5 + 5}{number // 5 + 7}{rng.randint(5, 9)}"}
        for row, (name, keys) in enumerate(rng.sample(weapons, 2), 1):
            skill = rng.randint(11, 16) if game.name == "angle" else rng.randint(0, 3)
            usable = {key: text for key, text in keys.items() if game.referee().sheet.key_named(f"w1.{key}")}
            pairs |= prefixed(f"w{row}.", usable | {"name": name, "skill": str(skill)})
        sheets.append((pairs["combatant"], game.referee().sheet.read(pairs)))
    return sheets


def duel_scenarios(game, attacker, target, rule):
    """One for each of the attacker's weapons."""
    referee = game.referee()
    first, second = (Fighter(name, sheet) for name, sheet in (attacker, target))
    weapons = first.sheet.rows(first.sheet.lists["w"])
    matchups = (Matchup(first, weapon, second, referee.usual_picks(weapon), {}) for weapon in weapons)
    return [referee.scenario(matchup).under(rule) for matchup in matchups]


def timed(work, *arguments):
    start = time.process_time()
    answer = work(*arguments)
    return time.process_time() - start, answer


def their_points(game, points):
    dice = (with_icepool.harm(Link(game, point.scenario)) for point in points)
    return [(die.mean(), die.probability(">", 0)) for die in dice]


def their_duels(game, attackers, targets):
    found = []
    for attacker in attackers:
        for target in targets:
            for rule in game.armor_rules[:2]:
                links = [Link(game, each) for each in duel_scenarios(game, attacker, target, rule)]
                link, die = max(((link, with_icepool.harm(link)) for link in links), key=lambda each: each[1].mean())
                found.append((die.mean(), die.probability(">", 0), attacks_to_drop(link, die)))
    return found


def curves(game):
    """icepool is asked only for the points that are drawn, and not for the curve's end or the break-even."""
    ours = theirs = 0
    for keys in CURVES[game.name]:
        seconds, curve = timed(finish, Curve(game, read_link(f"{keys}&rules={game.name}").scenario).work())
        points = [point for series in curve.series for point in series.points]
        their_seconds, figures = timed(their_points, game, points)
        assert figures == [(point.mean, point.chance_to_hurt) for point in points], keys
        ours, theirs = ours + seconds, theirs + their_seconds
    return f"{game.title}, the curve", ours, theirs


def ten_against_ten(game):
    rng = random.Random(10)
    attackers, targets = party(rng, game, "Hero"), party(rng, game, "Foe")
    ours, duels = timed(finish, Duels(game, game.armor_rules[0], {}, attackers, targets).work())
    theirs, figures = timed(their_duels, game, attackers, targets)
    results = [result for duel in duels.found.values() for result in (duel.house, duel.plain)]
    assert figures == [(each.mean, each.chance_to_hurt, each.attacks.most) for each in results]
    return f"{game.title}, ten against ten", ours, theirs


def measure():
    """Each view's name, our seconds and icepool's. The answers must agree."""
    return [view(game_named(name)) for name in NAMES for view in (curves, ten_against_ten)]
