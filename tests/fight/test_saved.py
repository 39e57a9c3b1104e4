"""The saved format, and saves and upgrades that are cut off."""

import json
import os
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from armor_roll import codec
from armor_roll.fight.events import Event
from armor_roll.fight.journal import Step
from armor_roll.fight.log import Page, Sealed
from armor_roll.fight.saved.keeper import Head
from armor_roll.rules import NAMES, game_named
from armor_roll.rules.effects import Condition
from tests.support.storage import MemoryStorage
from tests.support.tabs import ORC, Tab, fantasy_fight

SCHEMA = Path(__file__).with_name("schema.txt")
RELEASES = sorted((Path(__file__).parents[1] / "released").iterdir())


def named(kind, found):
    """A type in words. Each saved class within it is added to `found`."""
    if parts := get_args(kind):
        inner = ", ".join(named(each, found) for each in parts if each is not ...)
        return f"{getattr(kind, '__name__', 'either')}[{inner}]"
    if kind not in found and issubclass(kind, Enum):
        found[kind] = " ".join(codec.dumps(each) for each in kind)
    elif kind not in found and hasattr(kind, "__match_args__"):
        found[kind], hints = "", get_type_hints(kind)
        found[kind] = "; ".join(
            f"{name}: {named(hints[name], found)}{'' if usual is codec.REQUIRED else f' = {codec.dumps(usual)}'}"
            for name, usual in codec.defaults_of(kind).items()
        )
        for each in kind.__subclasses__():
            named(each, found)
    return kind.__name__


def test_what_is_saved_is_as_it_was_released():
    """See “A change of format” in docs/architecture.md."""
    found = {}
    for rules in NAMES:
        game_named(rules).referee()
    for kind in (Head, Step, Sealed, Page):
        named(kind, found)
    schema = "".join(sorted(f"{kind.__name__}({fields})\n" for kind, fields in found.items()))
    if os.environ.get("SCHEMA") == "write":
        SCHEMA.write_text(schema, "utf-8")
    assert schema == SCHEMA.read_text("utf-8")
    tagged = [kind.__name__ for kind in found if issubclass(kind, Event | Condition)]
    assert len(tagged) == len(set(tagged))


class ClosedError(BaseException):
    pass


class Closing(MemoryStorage):
    """Its tab is closed after so many writes."""

    def __init__(self, texts, writes, room=10**9):
        super().__init__(texts, room)
        self.writes = writes

    def put(self, key, text):
        self.writes -= 1
        if self.writes < 0:
            raise ClosedError
        return super().put(key, text)


def cut_off_at_each_write(texts, work, room=10**9):
    for writes in range(10**4):
        device = Closing(texts, writes, room)
        try:
            work(Tab(None, device))
        except ClosedError:
            yield Tab(None, MemoryStorage(device.texts, room))
        else:
            return


def contents(tab):
    journals = tab.state.desk.journals.values()
    return tab.figures(), [
        (each.table.fight, list(each.lines()), each.earlier, list(each.deleted)) for each in journals
    ]


def stored_by(release):
    records = json.loads((release / "stored.json").read_text("utf-8"))
    return {key.removeprefix("armor-roll/"): text for key, text in records.items()}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.parametrize("spare", [10**9, 3000], ids=["with room", "with little room"])
def test_an_upgrade_that_is_cut_off_loses_nothing(release, spare):
    stored = stored_by(release)
    whole, room = contents(Tab(None, MemoryStorage(stored))), MemoryStorage(stored).used + spare
    tabs = list(cut_off_at_each_write(stored, lambda tab: None, room))
    assert len(tabs) > 5
    for tab in tabs:
        assert tab.figures() == tab.beside().figures() == whole[0]
        assert contents(tab) == whole or (spare < 10**6 and tab.state.notices.keys() & {"room", "import"})


def test_a_save_that_is_cut_off_is_whole_or_absent():
    tab = fantasy_fight(1).hit("rules=angle&dmg=5 cr", "Orc").new_fight().hit("rules=angle&dmg=3 cr&book=1", "Orc")
    found = {
        (each.left("Orc")[0], len(each.log()), len(each.state.journal.earlier))
        for each in cut_off_at_each_write(tab.device.texts, Tab.new_fight)
    }
    assert found == {(9, 1, 1), (12, 0, 2)}


def test_what_an_older_page_saves_after_the_upgrade_is_offered_for_review():
    tab = Tab(None, MemoryStorage(stored_by(RELEASES[1])))
    id, before = tab.id("Brenna"), tab.left("Brenna")[0]
    event = {
        "v": 2,
        "kind": "lose",
        "rules": "angle",
        "fight": tab.table.fight.id,
        "data": {"id": id, "losses": {"HP": 2}},
    }
    tab.device.put("event/00001000aaaaaaaa", json.dumps(event))
    later = tab.beside().beside()
    assert (later.left("Brenna")[0], "older version" in later.text("notices")) == (before, True)
    assert later.do("merge-arrival").beside().left("Brenna")[0] == before - 2
    assert not later.beside().state.notices


def test_what_an_older_page_saves_is_not_offered_again_once_it_is_discarded():
    tab = Tab(None, MemoryStorage(stored_by(RELEASES[1])))
    event = {"v": 2, "kind": "heal", "rules": "angle", "fight": tab.table.fight.id, "data": {"id": tab.id("Orc")}}
    tab.device.put("event/00001000aaaaaaaa", json.dumps(event))
    assert "import" in tab.beside().state.notices
    assert not tab.beside().do("discard-arrival").beside().state.notices


def test_a_table_that_a_newer_version_has_saved_is_left_alone():
    tab = fantasy_fight(1)
    tab.device.put("table/angle", tab.device.get("table/angle").replace('"v":3', '"v":4'))
    before = dict(tab.device.texts)
    assert "newer version of Armor Roll has saved" in tab.add(ORC).text("notices")
    assert tab.device.texts == before


@pytest.mark.parametrize("folder", ["table/", "step/", "sealed/"])
def test_a_damaged_record_is_offered_as_a_download_and_stops_nothing(folder):
    device = fantasy_fight(1).do("roll").new_fight().next().device
    key = next(iter(device.items(folder)))
    device.put(key, "{")
    tab = Tab(None, device)
    assert (tab.session.keeping.unreadable[key], "could not be read" in tab.text("notices")) == ("{", True)
    assert "Imp" in tab.add("Imp").beside().names()
    assert "{" in device.texts.values()
