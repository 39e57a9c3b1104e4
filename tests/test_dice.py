import os
from collections import Counter
from itertools import cycle, islice

import pytest

from armor_roll.dice.rolled import Roll
from armor_roll.dice.sources import Call, Written, fresh, keeping
from armor_roll.errors import InputError
from armor_roll.links import read_link

PLATE = "rules=angle&dmg=2d cr&a1.dr=4"


def test_fresh_dice_favor_no_face(monkeypatch):
    every_byte = cycle(range(256))
    monkeypatch.setattr(os, "urandom", lambda count: bytes(islice(every_byte, count)))
    assert Counter(fresh(Call(252 * 3, "damage")).faces) == dict.fromkeys(range(1, 7), 126)


@pytest.mark.parametrize(("dice", "written"), [("234", "234"), ("2t7", "2t7"), ("2 T7–", "2t7"), ("2, 3, 4", "234")])
def test_faces_and_totals(dice, written):
    roll = read_link(f"{PLATE}&dice={dice}").roll()
    assert (roll.harm, roll.dice) == (3, written)


@pytest.mark.parametrize(
    ("dice", "says"),
    [
        ("23", "run out"),
        ("2345", "left over"),
        ("2t13", "cannot make a total of 13"),
        ("2t1", "cannot make a total of 1"),
        ("237", "not a face"),
        ("23t4", "among the faces"),
        ("2t", "not a face"),
    ],
)
def test_dice_that_do_not_fit(dice, says):
    with pytest.raises(InputError, match=f"dice: .*{says}"):
        read_link(f"{PLATE}&dice={dice}").roll()


def test_an_unfinished_chain_names_its_next_throw():
    link = read_link(PLATE)
    assert Roll(link.rules.wiring(link.scenario), Written("6")).waiting == Call(1, "follow-up", hit=1)


@pytest.mark.parametrize(
    ("before", "after", "new", "dice"),
    [
        (f"{PLATE}&dice=234", f"{PLATE}&a2.dr=2", "", "234"),
        ("rules=angle&dmg=2d cr&dice=34", PLATE, "5", "534"),
        (f"{PLATE}&dice=534", f"{PLATE}&a1.fluted=1", "6", "5634"),
        (f"{PLATE}&dice=6134", f"{PLATE}&book=1", "", "34"),
        (f"{PLATE}&dice=234", f"{PLATE}&shots=2", "555", "234555"),
        (f"{PLATE}&dice=234", PLATE.replace("2d", "3d"), "6", "2346"),
        (f"{PLATE}&dice=234", PLATE.replace("2d", "1d"), "", "23"),
        (f"{PLATE}&dice=2t7", PLATE.replace("2d", "3d"), "6", "2t13"),
        (f"{PLATE}&dice=2t7", PLATE.replace("2d", "1d"), "6", "26"),
    ],
)
def test_keeping_dice_throws_only_what_is_new(before, after, new, dice):
    link, rest = read_link(after), Written(new)
    roll = Roll(link.rules.wiring(link.scenario), keeping(read_link(before).roll().thrown, rest))
    assert (roll.dice, roll.waiting, list(rest.left)) == (dice, None, [])
