"""An imported character, with an account of what was read, guessed and skipped."""

import re
import unicodedata

from armor_roll.errors import Pairs
from armor_roll.links import write_link
from armor_roll.rules.conduct import Condition, Sheet, Wound, conduct
from armor_roll.scenario.keys import LONGEST_NAME


class Imported:
    sheet: Sheet

    def __init__(self, rules: str) -> None:
        self.rules = rules
        self.lost: dict[str, int] = {}
        self.read: list[str] = []
        self.guessed: list[str] = []
        self.skipped: list[str] = []

    def finish(self, stats: Pairs, armor: list[Pairs], weapons: list[Pairs]) -> "Imported":
        kind = conduct(self.rules).sheet
        self.sheet = kind.read(stats | kind.lists["a"].join(armor) | kind.lists["w"].join(weapons))
        self.guessed, self.skipped = list(dict.fromkeys(self.guessed)), list(dict.fromkeys(self.skipped))
        return self

    def as_target(self) -> str:
        """The character as a scenario's keys for the target."""
        armor = self.sheet.lists["a"]
        pairs = {"target": self.sheet.combatant} | conduct(self.rules).targeted(self.sheet)
        pairs |= armor.join([piece.pairs() for piece in self.sheet.rows(armor)])
        if self.lost:
            pairs |= conduct(self.rules).wounded(self.sheet, Condition.of([Wound(self.lost)]))
        return write_link(self.rules, pairs)


def one_line(text: object, longest: int = LONGEST_NAME) -> str:
    """A file's text, made fit to be a name."""
    line = " ".join(re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", str(text or "")).split())
    line = unicodedata.normalize("NFC", line)
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"
