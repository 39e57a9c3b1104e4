"""A whole link: its version, its rule set, its scenario, and perhaps dice and a pinned set-up."""

from typing import Any, NamedTuple

from armor_roll.dice.rolled import Roll, replay
from armor_roll.dice.sources import fresh
from armor_roll.errors import InputError, Pairs, Problem, prefixed, quoted
from armor_roll.rules import NAMES, rule_set
from armor_roll.rules.ruleset import RuleSet, Scenario
from armor_roll.scenario import typed
from armor_roll.scenario.text import read_pairs, write_pairs
from armor_roll.wording import listed

VERSION = 1
PIN = "pin."


class Link(NamedTuple):
    rules: RuleSet[Any]
    scenario: Scenario
    dice: str = ""
    pinned: Scenario | None = None

    def __str__(self) -> str:
        pinned = prefixed(PIN, self.pinned.pairs()) if self.pinned else {}
        return write_link(self.rules.name, self.scenario.pairs() | pinned | {"dice": self.dice})

    def roll(self) -> Roll:
        """The roll that the link records, or a fresh one if it has no dice."""
        wiring = self.rules.wiring(self.scenario)
        return replay(wiring, self.dice) if self.dice else Roll(wiring, fresh)


class Draft(NamedTuple):
    """As much of a link as could be read. Its keys are still unchecked text."""

    rules: RuleSet[Any]
    pairs: Pairs
    dice: str
    pinned: Pairs
    problems: list[Problem]

    def check(self) -> Link:
        problems = list(self.problems)

        def read(pairs: Pairs, prefix: str = "") -> Any:
            try:
                return self.rules.scenario.read(pairs)
            except InputError as error:
                problems.extend(problem.under(prefix) for problem in error.problems)

        link = Link(self.rules, read(self.pairs), self.dice, read(self.pinned, PIN) if self.pinned else None)
        if problems:
            raise InputError(*problems)
        return link


def read_draft(text: str, fallback: str = "") -> Draft:
    """With a `fallback` rule set, a link that names none is read as far as it goes."""
    pairs, problems = read_pairs(text)
    _check_version(pairs.pop("v", str(VERSION)))
    name = typed.tidy(pairs.pop("rules", ""))
    if name not in NAMES:
        choices = listed((f"rules={each}" for each in NAMES), "or")
        problems.append(Problem("rules", f"Type {choices}{f', not {quoted(name)}' if name else ''}."))
        if not fallback:
            raise InputError(*problems)
        name = fallback
    dice = pairs.pop("dice", "")
    pinned = {key.removeprefix(PIN): pairs.pop(key) for key in list(pairs) if key.startswith(PIN)}
    return Draft(rule_set(name), pairs, dice, pinned, problems)


def _check_version(text: str) -> None:
    version = typed.whole(text) or 0
    if version > VERSION:
        message = f"This link is version {version}, from a newer Armor Roll. This one reads version {VERSION}."
        raise InputError(Problem("v", message))
    if version < 1:
        raise InputError(Problem("v", f"Type v={VERSION}, not {quoted(text)}."))


def read_link(text: str) -> Link:
    return read_draft(text).check()


def write_link(rules: str, pairs: Pairs) -> str:
    """The part of an address after its `#`."""
    return write_pairs({"v": str(VERSION), "rules": rules} | pairs)
