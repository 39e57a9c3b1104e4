import re
import shlex
from pathlib import Path

from armor_roll.cli import main
from armor_roll.rules import NAMES, rule_set

ROOT = Path(__file__).parents[1]


def test_the_readmes_example_is_what_the_command_prints(capsys):
    command, output = re.search(
        r"\$ armor-roll (.+?)\n(.+?)```", (ROOT / "README.md").read_text("utf-8"), re.S
    ).groups()
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == output


def test_every_key_is_documented():
    documented = set(re.findall(r"`([\w.]+)`", (ROOT / "docs/scenario.md").read_text("utf-8")))
    for scenario in (rule_set(name).scenario for name in NAMES):
        assert {*scenario.keys, *(f"aN.{key}" for key in scenario.lists["a"].row.keys)} <= documented
