import pytest

from armor_roll.rules.aon import wounds
from armor_roll.rules.aon.notation import Physique
from tests.support import asking

FRESH = Physique(7, 7, 7)


def story(keys):
    return asking.story(f"rules=aon&dmg=3D6&{keys}")


@pytest.mark.parametrize(
    ("now", "harm", "left"),
    [(FRESH, 7, (7, 7, 0)), (FRESH, 9, (5, 7, 0)), (Physique(5, 8, 2), 4, (5, 6, 0)), (FRESH, 99, (0, 0, 0))],
)
def test_harm_comes_off_end_then_the_higher(now, harm, left):
    assert wounds.take(now, harm) == left


@pytest.mark.parametrize(("harm", "state"), [(13, ""), (14, "unconscious"), (20, "unconscious"), (21, "dead")])
def test_a_fresh_777(harm, state):
    assert wounds.state(FRESH, wounds.take(FRESH, harm)) == state


def test_seriously_wounded_needs_all_three_below_their_maximum():
    assert wounds.state(FRESH, Physique(6, 7, 0)) == ""
    assert wounds.state(FRESH, Physique(6, 6, 6)) == "seriously wounded"


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ("a1.ar=9&dice=34", "The shot misses."),
        ("weapon=rifle&dice=11", "The rifle shot misses."),
        ("a1.ar=9&dice=44", "The shot is stopped by the armor: no damage."),
        ("a1.ar=9&a1.name=Cloth&target=Vo&dice=56222", "The shot goes through Vo’s Cloth: 6 damage."),
        ("a1.ar=9&book=1&dice=44222", "The shot is stopped by the armor: no damage."),
        ("class=close-quarters&attacker=Vo&dice=44222", "Vo’s blow hits: 6 damage."),
    ],
)
def test_the_sentence(keys, sentence):
    assert story(keys).sentence == sentence


def test_the_ledger_builds_the_dm_line_by_line():
    ledger = story("skill=2&wkind=pistol&wtl=9&cap=5&a1.ar=20&a1.tl=7&dice=11").opening[0]
    assert ledger.figure.entries == (
        ("Skill", 2),
        ("Armor 20 ÷ 3 dice, rounded down", -6),
        ("Capped at 5", 1),
        ("Higher tech level", 1),
        ("Poor penetration", -1),
    )
    assert ledger.meaning == "Hits on 11+"


def test_a_hopeless_shot_says_how_much_more_it_needs():
    assert story("a1.ar=18&dice=66").opening[0].meaning == "Hopeless without +2 more DM"


def test_duties():
    assert story("dice=44555").duties == ("STR 7 → 0, DEX 7 → 6, END 7 → 0.", "Unconscious.")
