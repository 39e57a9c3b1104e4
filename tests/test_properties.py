import random
from collections import Counter
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from armor_roll.dice.rolled import Roll
from armor_roll.dice.sources import Throw, Written, write_dice
from armor_roll.dice.sums import dice_ways
from armor_roll.errors import InputError
from armor_roll.jobs import finish
from armor_roll.links import read_link
from armor_roll.odds import forecast
from armor_roll.printout import odds_json, roll_json
from armor_roll.rules import NAMES, rule_set
from tests.support import with_icepool
from tests.support.asking import harm_odds
from tests.support.strategies import links


def seeded(seed, totals=False):
    chance = random.Random(seed)

    def source(call):
        throw = Throw.of(chance.choices(range(1, 7), k=call.dice))
        return Throw(throw.total) if totals and call.dice > 1 and chance.random() < 0.5 else throw

    return source


@given(links())
def test_a_scenario_survives_writing_and_reading(link):
    again = read_link(f"https://example.org/armor-roll/#{link}")
    assert list(link.scenario.differences(again.scenario)) == []
    assert str(again) == str(link)
    assert set(str(link)) <= set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%&=+,.-")
    assert str(link)[-1].isalnum()


@given(links(), st.integers())
def test_a_rolls_link_replays_the_same_chain(link, seed):
    roll = Roll(link.rules.wiring(link.scenario), seeded(seed, totals=True))
    again = read_link(str(link._replace(dice=roll.dice)))
    replayed = again.roll()
    assert (replayed.harm, replayed.thrown) == (roll.harm, roll.thrown)
    assert again.rules.tell(again.scenario, replayed) == link.rules.tell(link.scenario, roll)


KEYS = sorted({"v", "dice", "pin.dmg", "a2.dr", *(key for name in NAMES for key in rule_set(name).scenario.keys)})
KEYS += sorted({f"a1.{key}" for name in NAMES for key in rule_set(name).scenario.lists["a"].row.keys})
near_misses = st.text("0123456789dDx+-−.,()[]∞ %&=#*/tcurimp", max_size=12) | st.text(max_size=6)
damaged = st.builds(
    lambda link, edits: "&".join(map("=".join, ({"rules": link.rules.name} | link.scenario.pairs() | edits).items())),
    links(),
    st.dictionaries(st.sampled_from([*KEYS, *["dmg", "dice"] * 20]), near_misses, max_size=2),
)


@settings(max_examples=400)
@given(st.text() | damaged)
def test_any_text_gives_a_result_or_our_own_error(text):
    try:
        assert roll_json(read_link(text), "")["harm"] >= 0
    except InputError as error:
        message = str(error)
    else:
        message = "none"
    assert len(message.splitlines()) == 1


@settings(max_examples=300)
@given(links())
def test_the_odds_equal_a_second_writing_of_the_rules(link):
    die = with_icepool.harm(link)
    assert harm_odds(link).chances() == {harm: Fraction(ways, die.denominator()) for harm, ways in die.items() if ways}


@given(links())
def test_chances_sum_to_one_and_agree_with_the_headline(link):
    answer = odds_json(link)
    chances = {int(harm): Fraction(chance) for harm, chance in answer["harm"].items()}
    assert sum(chances.values()) == 1
    assert all(chances.values())
    assert Fraction(answer["mean"]) == sum(harm * chance for harm, chance in chances.items())
    assert Fraction(answer["chance_to_hurt"]) == 1 - chances.get(0, 0)
    for section in finish(link.rules.breakdown(link.scenario, harm_odds(link))):
        if section.title in ("Where attacks end", "The DR ladder"):
            assert sum(section.rows.values()) == 1
            assert min(section.rows.values()) >= 0


def every_replay(wiring, throws=(), chance=Fraction(1)):
    roll = Roll(wiring, Written(write_dice(throws)))
    if not roll.waiting:
        yield roll.harm, chance
        return
    for total, ways in dice_ways(roll.waiting.dice):
        yield from every_replay(wiring, (*throws, Throw(total)), chance * Fraction(ways, 6**roll.waiting.dice))


def assert_odds_equal_every_replay(link):
    replayed = Counter()
    for harm, chance in every_replay(link.rules.wiring(link.scenario)):
        replayed[harm] += chance
    assert replayed == harm_odds(link).chances()


@settings(max_examples=40)
@given(links(most_dice=1, shots="1", defense="", loc="vitals"))
def test_small_odds_equal_a_replay_of_every_sequence_of_dice(link):
    assert_odds_equal_every_replay(link)


def test_shots_defenses_and_locations_equal_a_replay_of_every_sequence_too():
    assert_odds_equal_every_replay(read_link("rules=angle&dmg=1d cut&shots=2&skill=9&defense=8&rcl=2"))
    assert_odds_equal_every_replay(read_link("rules=angle&dmg=1d+2 imp&loc=random&a1.dr=2&a1.covers=torso,skull"))


@settings(max_examples=15)
@given(links())
def test_a_seeded_sample_of_rolls_fits_the_odds(link):
    wiring, source, size = link.rules.wiring(link.scenario), seeded(7), 1500
    sample = Counter(Roll(wiring, source).harm for _ in range(size))
    chances = harm_odds(link).chances()
    assert set(sample) <= set(chances)
    gap = 0
    for harm in sorted(chances):
        gap += sample[harm] / size - chances[harm]
        # Kolmogorov and Smirnov's bound, which a fair sample passes 9,999 times in 10,000.
        assert abs(gap) < 2.23 / size**0.5


@given(links(), st.integers(1, 40))
def test_capping_a_sum_keeps_the_chance_to_reach_the_cap(link, cap):
    hits = forecast(link.rules, link.scenario).hits
    assert finish(hits.add_up(cap)).chances() == hits.map(lambda harm: min(harm, cap)).chances()
