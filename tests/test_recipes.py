"""Each recipe in docs/architecture.md, followed on a copy of the package, and what it makes, used."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from armor_roll.site.sources import PACKAGE
from tests.support.tabs import fantasy_fight

ROOT = Path(__file__).parents[1]
RECIPES = (ROOT / "docs/architecture.md").read_text("utf-8").split("\n## Recipes\n")[1].split("\n## ")[0]
STEPS = dict(re.findall(r"(?ms)^### (.+?)\n(.*?)(?=^### |\Z)", RECIPES))

USES = {
    "A key, such as a modifier": """
tab = fantasy_fight(1).do("open-dialog", "blow")
assert "higher ground" in tab.text("dialog").lower()
tab.do("edit", "blow", "above", "1").do("close").do("roll").do("land")
assert "higher ground" in tab.text("fight-steps").lower()
assert "above=1" in tab.log()[0].links[0] and 'name="above"' in Tab().drawn()["angle-card-0"]""",
    "An armor rule": """
tab = Tab().edit(dmg="3d cr", a1_dr=10)
assert "Coarse Dice" in tab.text("angle-options") + tab.text("headline")
assert len(tab.edit(coarse=1).do("roll").do("land").rolled.roll.dice) == 1
assert "Coarse Dice" in tab.text("headline") and tab.do("show", "report").text("verdict")""",
    "A condition": """
tab = fantasy_fight(1).toggle("Ilsabet", "Dazzled").next().reloaded()
assert (tab.conditions("Ilsabet"), tab.scenario.shock, tab.next().conditions("Ilsabet")) == (["dazzled"], 4, [])""",
    "An event": """
tab = fantasy_fight(1).toggle("Orc", "Prone")
assert "Rest" in tab.do("open-dialog", "combatant", tab.id("Orc")).text("dialog")
tab = tab.do("rest", tab.id("Orc")).reloaded()
assert (tab.conditions("Orc"), tab.do("undo").conditions("Orc")) == ([], ["prone"])""",
    "A change of format": """
stored, exported = json.load(sys.stdin)
tab = Tab(None, MemoryStorage(stored)).new_fight().beside()
assert (len(tab.names()), tab.export()["v"], tab.state.notices) == (5, 4, {})
assert Tab().merge(exported).names() == tab.names()""",
    "A game": """
tab = Tab().do("switch", "third").add(*CREW, side="party").add(PIRATE)
tab.do("check-all", "initiative").do("roll").do("land")
assert tab.log()[-1].links[0].endswith("rules=third") and tab.reloaded().figures() == tab.figures()
assert boarding_action().do("check-all", "initiative").reloaded().due() == []
assert tab.drawn() and tab.do("show", "hit").text("headline") and tab.do("show", "report").text("verdict")""",
}


def follow(steps, package):
    for name, lines in re.findall(r"(?m)^--- (\S+)\n((?:(?!--- )[ +-].*\n)+)", steps):
        old, new = ("\n".join(line[1:] for line in lines.splitlines() if line[0] in kept) for kept in (" -", " +"))
        text = (package / name).read_text("utf-8") if old else ""
        assert text.count(old) == 1, f"{name} has changed"
        (package / name).write_text(text.replace(old, new), "utf-8")


def copy_a_game(package):
    conditions = re.findall(
        r"class (\w+)\(Condition", (package / "rules/cepheus/fighting/conditions.py").read_text("utf-8")
    )
    for path in [
        each
        for each in package.rglob("*.py")
        if re.search(r"(rules/|odds/|layout_)cepheus", each.relative_to(package).as_posix())
    ]:
        copy = package / path.relative_to(package).as_posix().replace("cepheus", "third")
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(rf"\b({'|'.join(conditions)})\b", r"Third\1", path.read_text("utf-8"))
        copy.write_text(text.replace(".cepheus", ".third").replace('"aon"', '"third"'), "utf-8")
    games = package / "rules/__init__.py"
    games.write_text(games.read_text("utf-8").replace('"cepheus"}', '"cepheus", "third": "third"}'), "utf-8")


@pytest.mark.parametrize("recipe", STEPS)
def test_a_recipe_works_when_followed(recipe, tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "armor_roll", ignore=shutil.ignore_patterns("web"))
    copy_a_game(package) if recipe == "A game" else follow(STEPS[recipe], package)
    before = fantasy_fight(1).do("roll")
    done = subprocess.run(
        [sys.executable, "-c", f"import sys\nfrom tests.support.tabs import *{USES[recipe]}"],
        input=json.dumps([before.device.texts, before.export()]),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
