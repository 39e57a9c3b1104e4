from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from armor_roll.comparison import Spread
from armor_roll.dice import sums
from armor_roll.dice.exact import Odds
from armor_roll.jobs import finish
from armor_roll.links import read_link
from armor_roll.odds import attacks_to_reach, forecast
from armor_roll.printout import odds_json
from armor_roll.wording import percent
from tests.support.asking import advice, findings, harm_odds

RIFLE = "rules=aon&dmg=3D6&skill=1&wtl=5&a1.ar=9&a1.tl=7"

ways = st.dictionaries(st.integers(0, 150), st.integers(1, 10**30), min_size=1, max_size=60)


@given(ways, ways, st.integers(1, 9), st.booleans())
def test_packed_sums_equal_plain_ones(left, right, stride, squared):
    left = {value * stride: count for value, count in left.items()}
    right = left if squared else {value * stride + 5: count for value, count in right.items()}
    plain = Counter()
    for (a, a_ways), (b, b_ways) in product(left.items(), right.items()):
        plain[a + b] += a_ways * b_ways
    width = sums.digits(sum(plain.values()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sums, "_DIGITS_PER_STEP", 500)  # so that the sides are cut into blocks
        assert finish(sums._add_packed(left, right, sums.stride(left, right), width)) == plain
    assert finish(sums.add(left, right)) == plain


@given(st.dictionaries(st.integers(0, 400), st.integers(1, 10**22), min_size=1, max_size=4), st.integers(1, 2000))
def test_attacks_to_drop_equal_a_plain_count(ways, harm):
    die = icepool.Die(ways)
    plain = next((n for n in range(1, 21) if 2 * (n @ die).probability(">=", harm) >= 1), None)
    assert finish(attacks_to_reach(Odds(ways, sum(ways.values())), harm)) == plain


def test_exactly_even_odds_count_as_dropped():
    assert finish(attacks_to_reach(Odds({0: 3**50, 1000: 3**50}, 2 * 3**50), 1000)) == 1


def test_where_attacks_end():
    found = findings("rules=angle&dmg=10 cr&skill=10&defense=10&a1.dr=8&a1.kind=flexible&chinks=0")
    landed = Fraction(4, 216) + Fraction(104, 216) / 2
    assert found["Missed"] == Fraction(1, 2)
    assert found["Defended"] == Fraction(1, 2) - landed
    assert found["Penetrated"] == found["Blunt trauma"] == landed / 2
    assert found["Stopped by armor"] == 0


def test_no_damage_is_no_credit_to_armor():
    found = findings("rules=angle&dmg=1d-4 cr")
    assert (found["No damage rolled"], found["Stopped by armor"]) == (Fraction(2, 3), 0)


def test_wounds_of_several_shots():
    found = findings("rules=angle&dmg=1d cr&loc=hand&shots=2&hurt=3")
    assert found["Crippling"] == found["Major wound"] == Fraction(3, 4)
    assert found["Down to 0 HP"] == Fraction(15, 36)
    assert found["Attacks to drop, at even odds"] == "2"


@pytest.mark.parametrize(
    ("keys", "attacks"),
    [("hp=20", "20"), ("hp=21", "more than 20"), ("hurt=10", "already down"), ("hp=100000", "more than 20")],
)
def test_attacks_to_drop_in_words(keys, attacks):
    assert findings(f"rules=angle&dmg=1 cr&{keys}")["Attacks to drop, at even odds"] == attacks


def test_a_rifle_drops_cloth_298_times_as_often_under_the_house_rule():
    house, plain = findings(RIFLE), findings(f"{RIFLE}&book=1")
    assert house["Unconscious, or worse"] / plain["Unconscious, or worse"] == 298
    assert (house["Throw needed"], plain["Throw needed"]) == ("10+", "7+")
    assert (house["Missed"], house["Stopped by armor"]) == (Fraction(15, 36), Fraction(15, 36))
    assert plain["Penetrated"] == Fraction(197, 432)


def test_cepheus_attacks_to_drop_go_hit_by_hit():
    # Were the hits added up first, 11 points would do, and so 3 or 4 attacks.
    assert findings("rules=aon&dmg=1D6+99&dm=20")["Attacks to drop, at even odds"] == "1"
    assert findings("rules=aon&dmg=1D6&dm=20&effect=0&upp=AA1")["Attacks to drop, at even odds"] == "6"


@pytest.mark.parametrize(
    "keys",
    [
        "dmg=100dx10000 cut&loc=random",
        "dmg=20d+3 pi&shots=20&loc=random",
        "dmg=25d imp&shots=10&loc=random&skill=30&defense=9",
        "dmg=7dx9973 cut&shots=3&loc=random",
    ],
)
def test_the_limit_admits_what_is_promised(keys):
    link = read_link(f"rules=angle&a1.dr=13&a2.dr=5&a2.kind=flexible&{keys}")
    assert forecast(link.rules, link.scenario).limit == ""


def test_past_the_limit_come_the_mean_and_one_hit():
    answer = odds_json(read_link("rules=angle&dmg=100d cr&shots=100"))
    assert answer["mean"] == "35000"
    assert answer["one_hit"]["100"] == f"1/{6**100}"
    assert "limit is 12 million" in answer["limit"]
    assert "harm" not in answer


def test_fractions_may_be_longer_than_python_prints():
    answer = odds_json(read_link("rules=angle&dmg=100d-100 cr&shots=60&body=diffuse"))
    assert len(answer["harm"]["0"]) > 4300


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(1, 6**500), "<0.001%"),
        (1 - Fraction(1, 6**500), ">99.9%"),
        (Fraction(1, 7776), "0.013%"),
        (Fraction(1, 6), "16.7%"),
    ],
)
def test_an_uncertain_chance_never_reads_as_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


@pytest.mark.parametrize("damage", ["1d-9 cr", "2d cut", "6dx1000 cr", "100d imp"])
def test_a_chart_keeps_every_chance_and_a_bin_for_no_harm(damage):
    odds = harm_odds(read_link(f"rules=angle&dmg={damage}&a1.dr=5"))
    spread = Spread([odds], 30)
    assert len(spread.bins) <= 30
    assert all(harm in spread.bins[spread.bin_of(harm)] for harm in odds.ways)
    assert spread.exactly[0][0] == odds.chance(lambda harm: not harm)
    assert sum(spread.exactly[0]) == spread.at_least[0][0] == 1


def names(table):
    return [row[0].text for row in table.rows]


def test_tactics_offer_only_what_the_books_allow():
    cut, _ = advice("tactics", "rules=angle&dmg=2d cut&skill=18&a1.dr=6&a1.gap=1")
    imp, _ = advice("tactics", "rules=angle&dmg=2d imp&skill=18&a1.dr=6&a1.gap=1")
    assert not [name for name in names(cut) if any(word in name for word in ("Vitals", "Eye", "chink", "gap"))]
    assert {"Eye", "Vitals, chink", "Torso, gap", "Torso, precision 3"} <= set(names(imp))
    assert "Torso, precision 4" not in names(imp)
    assert names(imp)[0] == "Eye"


def test_a_tactic_is_ranked_by_the_odds_that_it_loads():
    attacker, defender = advice("tactics", "rules=angle&dmg=2d imp&skill=14&defense=10&a1.dr=4")
    for table, best_first in ((attacker, True), (defender, False)):
        links = [read_link("rules=angle&" + "&".join(map("=".join, row[0].loads.items()))) for row in table.rows]
        means = [forecast(link.rules, link.scenario).mean for link in links]
        assert means == sorted(means, reverse=best_first) == [abs(row[1].rank) for row in table.rows]
    assert len({row[1].rank for row in defender.rows}) == len(defender.rows) > 3


def test_the_shop_prices_shaped_armor():
    (shelf,) = advice("shop", "rules=angle&dmg=40 cr&chinks=0&a1.dr=10&a1.cost=$1,000&a1.weight=20 lb")
    rows = {name.text: (price.text, price.detail, mean.text) for name, price, mean in shelf.rows}
    assert rows["Plain"] == ("$1,000", "20 lb", "19.17")
    assert rows["Fluted, expert"] == ("$10,000", "18.7 lb", "14.17")
    assert rows["Slope 2"] == ("$1,500", "30 lb", "19.17")
    assert rows["Masterful"][:2] == ("$30,000", "14 lb")


@pytest.mark.parametrize(("options", "rifle", "acr"), [("", "−3", "−2"), ("&tl=0", "−3", "−3"), ("&cap=2", "−2", "−1")])
def test_weapons_against_armor_follow_the_table_options(options, rifle, acr):
    (table,) = advice("matchups", RIFLE + options)
    against_cloth = {row[0].text: row[table.columns.index("Cloth")] for row in table.rows}
    assert (against_cloth["Rifle"].text, against_cloth["Advanced Combat Rifle"].text) == (rifle, acr)
    assert (len(table.rows), len(table.columns)) == (37, 10)
