import json
from pathlib import Path

import pytest

from armor_roll.links import read_link
from armor_roll.printout import odds_json

CASES = Path(__file__).parents[1] / "cases"


def cases(name):
    return pytest.mark.parametrize("case", json.loads((CASES / name).read_text()), ids=lambda c: c["scenario"][:60])


@cases("rolls.json")
def test_roll(case):
    assert read_link(case["scenario"]).roll().harm == case["harm"]


@cases("odds.json")
def test_odds(case):
    assert odds_json(read_link(case["scenario"]))["harm"] == case["harm"]
