"""What users stored with a release must open whole in every later one. Never edit these fixtures; add a folder."""

import json
from pathlib import Path

import pytest

from armor_roll.fight import exchange, options
from armor_roll.fight.table import Table
from armor_roll.links import read_draft, read_link
from armor_roll.printout import odds_json
from armor_roll.rules.conduct import conduct
from tests.support.shelf import MemoryShelf

pytestmark = pytest.mark.parametrize(
    "release", sorted((Path(__file__).parent / "released").iterdir()), ids=lambda p: p.name
)


def fixture(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def contents(table):
    combatants = {
        each.name: {
            "sheet": each.sheet.pairs(),
            "left": {name: left for name, left, _ in each.conduct.gauges(each.sheet, each.condition)},
            "state": each.conduct.state(each.sheet, each.condition),
        }
        for each in table.combatants()
    }
    earlier, current = (
        [read_link(e.link).roll().harm for e in table.log.entries(ids) if e.link] for ids in table.log.ids()
    )
    return {"combatants": combatants, "earlier": earlier, "log": current, "options": options.recall(table.shelf, "aon")}


def test_a_stored_table(release):
    table = Table(
        MemoryShelf({key.removeprefix("armor-roll/"): text for key, text in fixture(release, "stored").items()})
    )
    assert table.unreadable() == {}
    assert contents(table) == fixture(release, "expected")["table"]


def test_an_export(release):
    table = Table(MemoryShelf())
    exchange.merge(table, fixture(release, "export"))
    assert contents(table) == fixture(release, "expected")["table"]


def test_links(release):
    links = fixture(release, "links")
    assert {text: read_link(text).roll().harm for text in links["rolls"]} == links["rolls"]
    assert {text: odds_json(read_link(text))["mean"] for text in links["means"]} == links["means"]
    for text, differences in links["comparisons"].items():
        link = read_link(text)
        assert len(list(link.pinned.differences(link.scenario))) == differences
    for text, name in links["combatants"].items():
        draft = read_draft(text)
        sheet = conduct(draft.rules.name).sheet.read(draft.pairs)
        assert sheet.pairs() == fixture(release, "expected")["table"]["combatants"][name]["sheet"]
