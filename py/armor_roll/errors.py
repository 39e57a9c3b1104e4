"""The one error that users ever see."""

from typing import NamedTuple

from armor_roll.pairs import Pairs, prefixed


class Edit(NamedTuple):
    """A change that one tap makes. An empty value returns its key to the default."""

    label: str
    changes: Pairs


class Guess(NamedTuple):
    """`choices` are all the readings, the chosen one first, as changes to the sheet's pairs."""

    text: str
    choices: tuple[Edit, ...] = ()
    needs_a_look: bool = False


class Problem(NamedTuple):
    """What is wrong and what to type instead. `key` is empty when no one key is at fault.

    A problem that `is_obvious` has one fix, which a form can make without asking.
    """

    key: str
    message: str
    fixes: tuple[Edit, ...] = ()
    is_obvious: bool = False

    def __str__(self) -> str:
        return f"{self.key}: {self.message}" if self.key else self.message

    def under(self, prefix: str) -> "Problem":
        """The same problem, with its keys named from further out."""
        fixes = tuple(Edit(label, prefixed(prefix, changes)) for label, changes in self.fixes)
        return self._replace(key=prefix + self.key, fixes=fixes)


class InputError(Exception):
    """Input that cannot be used, with every problem found in it. Reads as one line."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem("", each) if isinstance(each, str) else each for each in problems]
        super().__init__(" ".join(map(str, self.problems)))


def printable(text: str) -> str:
    """`text` with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else "?" for letter in text)


def excerpt(text: str) -> str:
    """Enough of a user's text to recognize it, safe to print on one line."""
    return printable(text if len(text) <= 40 else text[:40] + "…")


def quoted(text: str) -> str:
    return f"“{excerpt(text)}”"
