from fractions import Fraction

import pytest

from armor_roll.dice.exact import Exact
from armor_roll.links import read_link
from armor_roll.rules.angle.breakdown import ladder
from armor_roll.rules.angle.slant import tenths
from tests.support import asking


def story(keys):
    return asking.story(f"rules=angle&{keys}")


def duties(keys):
    return " ".join(story(keys).duties)


def lines(keys):
    told = story(keys)
    return told.opening + [line for hit in told.hits for line in hit.lines]


def out_of_36(keys):
    odds = ladder(Exact(), read_link(f"rules=angle&dmg=1d cr&a1.dr=1&{keys}").scenario)
    return {Fraction(tenths(rung), 10): chance * 36 for rung, chance in odds.chances().items()}


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ("chinks=0", (0, 0, 12, 6, 6, 6, 6, 0, 0)),
        ("a1.kind=hard", (1, 1, 10, 6, 6, 6, 4, 1, 1)),
        ("a1.kind=soft", (1, 1, 16, 12, 4, 2, 0, 0, 0)),
        ("a1.kind=flexible", (0, 2, 16, 12, 4, 2, 0, 0, 0)),
    ],
)
def test_the_table_of_multipliers(keys, row):
    multipliers = map(Fraction, ("0.5", "0.7", "1", "1.5", "2", "3", "5", "7", "10"))
    assert out_of_36(keys) == {times: ways for times, ways in zip(multipliers, row, strict=True) if ways}


def test_the_ladder_has_no_end():
    assert [tenths(rung) // 10 for rung in (6, 9, 12, 17, 18)] == [10, 30, 100, 700, 1000]


@pytest.mark.parametrize(
    ("effect", "without", "with_"),
    [
        ("Arm crippled", "dmg=5 cr&loc=arm", "dmg=6 cr&loc=arm"),
        ("Leg crippled", "dmg=5 cr&loc=leg&hp=11", "dmg=6 cr&loc=leg&hp=11"),
        ("Hand crippled", "dmg=4 cr&loc=hand&hp=12", "dmg=5 cr&loc=hand&hp=12"),
        ("Eye crippled", "dmg=2 tox&loc=eye&hp=20", "dmg=3 tox&loc=eye&hp=20"),
        ("crippled", "dmg=2 cr&loc=hand&hp=3&body=diffuse", "dmg=2 cr&loc=hand&hp=3"),
        ("Arm destroyed", "dmg=11 cr&loc=arm", "dmg=12 cr&loc=arm"),
        ("Eye crippled", "dmg=9 imp&loc=face", "dmg=5 imp&loc=eye"),
        ("Major wound", "dmg=5 cr", "dmg=6 cr"),
        ("Major wound", "dmg=3 cr&loc=foot", "dmg=4 cr&loc=foot"),
        ("Major wound", "dmg=3 cr&shots=2", "dmg=6 cr&shots=2"),
        ("roll HT−5 (5 or less, 95.4% to fail)", "dmg=5 cr&loc=face", "dmg=6 cr&loc=face"),
        ("roll HT−5", "dmg=6 cr&loc=neck", "dmg=6 cr&loc=groin"),
        ("roll HT−10 (0 or less, 98.1% to fail)", "dmg=3 cr&loc=skull", "dmg=4 cr&loc=skull"),
        ("(20 or less, 1.9% to fail)", "dmg=6 cr&ht=15", "dmg=6 cr&ht=20"),
        ("head or vitals: roll HT (", "dmg=1 cr&loc=face&hp=20", "dmg=2 cr&loc=face&hp=20"),
        ("roll HT", "dmg=2 cr&loc=face&body=homogeneous", "dmg=2 cr&loc=face&body=unliving"),
        ("Major wound: roll HT (10", "dmg=9 cr&loc=skull", "dmg=9 cr&loc=skull&body=homogeneous"),
        ("Shock: −1", "dmg=1 cr&hp=20", "dmg=1 cr&hp=19"),
        ("Shock: −3", "dmg=8 cr&hp=39", "dmg=9 cr&hp=39"),
        ("Shock: −4", "dmg=3 cr", "dmg=9 cr"),
        ("doubled for a male", "dmg=2 cut&loc=groin", "dmg=2 cr&loc=groin"),
        ("Knocked back 1 yard", "dmg=7 cr", "dmg=8 cr"),
        ("Knocked back 1 yard", "dmg=9 cut&a1.dr=8&book=1", "dmg=9 cut&a1.dr=9&book=1"),
        ("Knocked back 2 yards", "dmg=8 cr", "dmg=8 cr dkb"),
        ("Knocked back", "dmg=8 cr nkb", "dmg=8 cr"),
        ("Knocked back 3 yards", "dmg=3 cr&st=0", "dmg=3 cr&st=2"),
        ("Knocked back 2 yards", "dmg=5 cr&st=0&hp=5", "dmg=6 cr&st=0&hp=5"),
        ("reeling", "dmg=8 cr&hp=12", "dmg=9 cr&hp=12"),
        ("stay conscious", "dmg=4 cr&hurt=5", "dmg=5 cr&hurt=5"),
        ("1 death check", "dmg=19 cr", "dmg=20 cr"),
        ("death check", "dmg=9 cr&hurt=20", "dmg=10 cr&hurt=20"),
        ("3 death checks", "dmg=39 cr", "dmg=40 cr"),
        ("dead", "dmg=59 cr", "dmg=60 cr"),
        ("HP left", "dmg=60 fat", "dmg=60 tox"),
    ],
)
def test_wound_effects_at_their_thresholds(effect, without, with_):
    assert effect not in duties(without)
    assert effect in duties(with_)


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ("dmg=5 cr", "The blow hits: 5 injury to the torso."),
        ("dmg=5 fat&target=Orc", "The blow hits Orc: 5 FP to the torso."),
        ("dmg=9 cr&a1.dr=4&dice=2", "The blow goes through the armor: 5 injury to the torso."),
        ("dmg=9 cr&a1.dr=4&dice=5", "The blow glances off the armor: no injury."),
        ("dmg=4 cr&a1.dr=4&dice=2", "The blow is stopped by the armor: no injury."),
        ("dmg=2 cr&a1.dr=4&dice=11", "The blow finds a chink in the armor, but is stopped: no injury."),
        (
            "dmg=4 imp&a1.dr=9&a1.gap=1&a1.name=plate&attacker=Ada&weapon=spear&target=Orc&dice=11",
            "Ada’s spear finds the gap in Orc’s plate: 8 injury to the torso.",
        ),
        ("dmg=10 cr&a1.dr=12&a1.kind=flexible&dice=2", "The blow bruises through the armor: 2 injury to the torso."),
        ("dmg=3 pi&attack=ranged&loc=random&dice=444", "The shot hits: 3 injury to the left arm."),
        ("dmg=3 cr&skill=9&target=Orc&dice=444", "The blow misses Orc."),
        ("dmg=3 cr&skill=9&dice=666", "The blow misses: a critical miss."),
        ("dmg=3 cr&skill=2", "The blow misses."),
        ("dmg=3 cr&skill=9&dice=111", "The blow, a critical hit, hits: 3 injury to the torso."),
        ("dmg=3 cr&skill=16&loc=face&dice=444", "The blow, just off its mark, hits: 3 injury to the torso."),
        ("dmg=3 cr&defense=9&target=Orc&dice=333", "The blow is defended by Orc."),
        ("dmg=5 pi&attack=ranged&shots=3&a1.dr=4&dice=255", "The burst hits 3 times, and 1 gets through: 1 injury."),
    ],
)
def test_the_sentence(keys, sentence):
    assert story(keys).sentence == sentence


@pytest.mark.parametrize(
    ("skill", "dice", "meaning"),
    [
        (14, "122", "A hit"),
        (15, "122", "A critical hit, with no defense"),
        (15, "222", "A hit"),
        (16, "222", "A critical hit, with no defense"),
        (15, "566", "A critical miss"),
        (16, "566", "A miss"),
        (5, "455", "A miss"),
        (5, "555", "A critical miss"),
    ],
)
def test_criticals(skill, dice, meaning):
    assert lines(f"dmg=1 cr&skill={skill}&dice={dice}")[0].meaning == meaning


def test_the_armor_step_shows_each_layers_share():
    step = lines("dmg=1(2) cr&loc=skull&a1.dr=5&a1.hardened=1&a2.dr=2&a2.name=coif&a2.kind=flexible&dice=3")[1]
    assert step.working == "5 × 1.5 (piece 1, Hardened) + 2 ÷ 2 (coif) + 2 ÷ 2 (skull)"
    assert step.meaning == "DR 9 at the skull"


def test_a_step_names_every_modifier():
    step = lines("dmg=1 cr&a1.dr=1&a1.fluted=1&dice=61")[0]
    assert (step.working, step.meaning) == ("6 − 2 + 1 fluting = 5", "DR ×7, and it may glance")
    step = lines("dmg=1 cr&skill=18&loc=arm&skillmod=1&shock=2&precision=1&dice=666")[0]
    assert step.working == "18 against skill 18 + 1 modifier − 2 shock − 2 arm − 4 precision = 11"


@pytest.mark.parametrize(
    ("keys", "remark"),
    [
        ("dmg=5 cut&loc=vitals", "GM’s leave"),
        ("dmg=5 cut&loc=vitals&skill=12&dice=334", "GM’s leave"),
        ("dmg=5 cr&aim=chink&a1.dr=1", "GM’s leave"),
        ("dmg=5 pi&attack=ranged&angling=1&a1.dr=1&dice=2", "Enhanced Time Sense"),
        ("dmg=5 pi&attack=ranged&angling=1&defense=12&dice=222", "Enhanced Time Sense"),
        ("dmg=5 cr ex", "direct hit only"),
        ("dmg=5 cr&a1.dr=1&a2.dr=1&a2.fluted=1&dice=2", "not those of piece 2"),
    ],
)
def test_remarks_are_made_once(keys, remark):
    assert sum(remark in line.aside for line in lines(keys)) == 1


def test_no_remark_without_cause():
    assert not any(line.aside for line in lines("dmg=5 imp&loc=vitals&angling=1&a1.dr=1&dice=2"))
