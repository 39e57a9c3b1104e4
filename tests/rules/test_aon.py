import pytest

from armor_roll.rules.cepheus import wounds
from armor_roll.rules.cepheus.keys import Attack
from armor_roll.rules.cepheus.notation import Physique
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
        ("weapon=Shotgun, flechettes at medium or long range&dice=11", "The Shotgun blast misses."),
        ("attacker=the pirate&weapon=SMG&burst=4&dice=11", "The pirate’s SMG burst misses."),
        ("dodge=2&target=Vo&dice=44", "The shot is dodged by Vo."),
        ("class=extended-reach&weapon=Cutlass&parry=2&dice=44", "The Cutlass is parried."),
        ("class=thrown&effect=0&evade=dodge&dice=441116", "The blast hits: no damage."),
    ],
)
def test_the_sentence(keys, sentence):
    assert story(keys).sentence == sentence


def test_the_ledger_builds_the_dm_line_by_line():
    ledger = story("skill=2&wkind=pistol&wtl=9&cap=5&a1.ar=20&a1.tl=7&dice=11").opening[0]
    assert ledger.ledger.entries == (
        ("skill", 2),
        ("armor 20 ÷ 3 dice (rounded down)", -6),
        ("capped at 5", 1),
        ("higher tech level", 1),
        ("poor penetration", -1),
    )
    assert ledger.meaning == "Hits on 11+"


def test_a_hopeless_shot_says_how_much_more_it_needs():
    assert story("a1.ar=18&dice=66").opening[0].meaning == "Hopeless without +2 more DM"


def test_duties():
    assert [duty.text for duty in story("dice=44555").duties] == ["STR 7 → 0, DEX 7 → 6, END 7 → 0.", "Unconscious."]
    assert story("secret=1&dice=44555").duties == ()


@pytest.mark.parametrize(
    ("keys", "entries"),
    [
        ("reactions=2&parry=1", (("reactions made", -2), ("parry", -1))),
        ("cover=1&stance=crouched", (("cover (crouched)", -2),)),
        ("cover=4&stance=prone", (("cover (prone)", -4),)),
        ("stance=prone&range=personal", (("target prone", 2),)),
        ("stance=prone&range=medium", (("target prone", -2),)),
    ],
)
def test_reactions_and_stance_are_lines_of_the_ledger(keys, entries):
    assert story(f"{keys}&dice=11").opening[0].ledger.entries == entries


@pytest.mark.parametrize(
    ("keys", "working", "meaning"),
    [
        ("dice=44222", "6, with nothing added or taken off", "6 damage"),
        ("evade=dive&dice=45223", "the dive halves 7, so 3 + 1 Effect = 4", "4 damage"),
        ("evade=dodge&dice=452234", "3 + 1 Effect = 4", "4 damage"),
        (
            "book=1&skill=2&a1.ar=20&dice=66111",
            "3 + 6 Effect − 20 armor = −11, but at least 1 with Effect 6 or more",
            "1 damage",
        ),
    ],
)
def test_the_harm_step(keys, working, meaning):
    step = story(keys).opening[-1]
    assert (step.working, step.meaning) == (working, meaning)


@pytest.mark.parametrize(("dm", "name"), [(0, "none"), (1, "half"), (2, "three quarters"), (4, "full")])
def test_cover_has_the_reference_documents_names(dm, name):
    assert Attack.cover.show(dm) == name
