"""The rule sets. Each is a folder that exports `RULES`, and knows no browser."""

from importlib import import_module
from typing import Any

from armor_roll.rules.ruleset import RuleSet

NAMES = ("angle", "aon")


def rule_set(name: str) -> RuleSet[Any]:
    """Imported on first use, so that a page starts with only the rules that it shows."""
    rules: RuleSet[Any] = import_module(f"{__name__}.{name}").RULES
    return rules
