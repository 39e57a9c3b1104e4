from fractions import Fraction

import pytest

from armor_roll.errors import InputError
from armor_roll.rules.angle.notation import TYPES, read_damage
from armor_roll.rules.aon import notation as aon


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2d+1 cut", "2d+1 cut"),
        ("2d6+1 cutting", "2d+1 cut"),
        ("  2 D 6 + 1CUT ", "2d+1 cut"),
        ("d+2 imp", "1d+2 imp"),
        ("1d-2 cr", "1d-2 cr"),
        ("1d–2 cr", "1d-2 cr"),
        ("1d−2\u00a0cr", "1d-2 cr"),
        ("6dx2(2) pi++", "6dx2(2) pi++"),
        ("5d (0.5) pi", "5d(0.5) pi"),
        ("5d (0,5) pi", "5d(0.5) pi"),
        ("5d(.5) pi", "5d(0.5) pi"),
        ("3d pi (2)", "3d(2) pi"),
        ("3d pi –", "3d pi-"),
        ("3d+1×2 cr", "3d+1x2 cr"),
        ("(3d+1) x 2 cr", "3d+1x2 cr"),
        ("6d*3+18 cr", "6dx3+18 cr"),
        ("6dx1,000 cr", "6dx1000 cr"),
        ("1d-2+3 cr", "1d+1 cr"),
        ("4d(∞) burn", "4d(inf) burn"),
        ("4d(INF) burn", "4d(inf) burn"),
        ("12 cut", "12 cut"),
        ("12x2 cut", "12x2 cut"),
        ("3d burn tbb", "3d burn tbb"),
        ("2d dkb cr", "2d cr dkb"),
        ("2d cr nkb", "2d cr nkb"),
        ("5d cr ex inc sur [2d]", "5d cr ex inc sur [2d]"),
        ("5d [2d cut] cr ex", "5d cr ex [2d cut]"),
        ("6dx2 cr ex [3d×2]", "6dx2 cr ex [3dx2]"),
        ("100dx10000(1000) cr", "100dx10000(1000) cr"),
        *((f"2d {name}", f"2d {kind}") for kind, name in TYPES.items()),
    ],
)
def test_gurps_damage(typed, written):
    assert str(read_damage(typed)) == written
    assert read_damage(written) == read_damage(typed)


def test_adds_fall_on_their_own_side_of_the_multiplier():
    assert read_damage("3d+1×2 cr").formula.value(10) == 22
    assert read_damage("6d*3+18 cr").formula.value(10) == 48
    assert read_damage("6dx10 cr").formula.value(10, modifier=2) == 120
    assert read_damage("1d(0.07) cr").divisor == Fraction(7, 100)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("2d+1", "such as 2d+1 cut"),
        ("sw+2 cut", "from the sheet"),
        ("thr", "from the sheet"),
        ("2d8 cut", "six-sided"),
        ("2d 1 cut", "Put + or - before an add"),
        ("1 2 cut", "not a damage type"),
        ("2d cut imp", "one damage type"),
        ("2d pi+++", "not a damage type"),
        ("1d burn/point", "not a damage type"),
        ("2d cr dkb nkb", "not both"),
        ("2d cut tbb", "burning"),
        ("0d cr", "from 1 to 100"),
        ("101d cr", "from 1 to 100"),
        ("2dx10001 cr", "from 1 to 10,000"),
        ("2d+1000001 cr", "to 1,000,000"),
        ("1000001 cr", "to 1,000,000"),
        ("9" * 5000 + "d cr", "from 1 to 100"),
        ("2d(0) cr", "divisor"),
        ("2d(0.125) cr", "two decimals"),
        ("2d(1001) cr", "divisor"),
        ("2d(2)(3) cr", "one divisor"),
        ("2d cr [lots]", "fragments"),
    ],
    ids=lambda text: text[:20],
)
def test_gurps_damage_refused(typed, says):
    with pytest.raises(InputError) as error:
        read_damage(typed)
    assert says in str(error.value)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("3D6", "3D6"),
        ("3d", "3D6"),
        ("3 d 6 – 3", "3D6-3"),
        ("2D+3", "2D6+3"),
        ("2D6x20", "2D6x20"),
        ("1DD", "1D6x10"),
        ("2dd+3", "2D6x10+3"),
        ("2DDx2", "2D6x20"),
    ],
)
def test_cepheus_damage(typed, written):
    assert str(aon.read_damage(typed)) == written


@pytest.mark.parametrize(("typed", "says"), [("12", "bare number"), ("3D6 cut", "such as 3D6"), ("2D10", "six-sided")])
def test_cepheus_damage_refused(typed, says):
    with pytest.raises(InputError, match=says):
        aon.read_damage(typed)


def test_profile_digits_skip_i_and_o():
    assert aon.read_profile("hjz").physique == (17, 18, 33)
    with pytest.raises(InputError, match="without I and O"):
        aon.read_profile("7I7")
