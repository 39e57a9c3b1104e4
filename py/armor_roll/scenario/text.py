"""The text of a link: `key=value` pairs joined by `&`."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

from armor_roll.errors import InputError, Problem, excerpt
from armor_roll.pairs import Pairs
from armor_roll.scenario.typed import tidy

LONGEST = 32_000
LONGEST_DICE = 400_000  # more than the longest chain there is
_LONGEST_ENCODED = 12 * LONGEST + 3 * LONGEST_DICE
_TOO_LONG = f"This scenario is longer than the limit of {LONGEST:,} characters."


def split_address(text: str) -> tuple[str, str]:
    """A whole link as its page and its scenario. A bare scenario has no page, and may hold a raw `#`."""
    text = text.lstrip("\ufeff").strip()
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1]
    page, mark, scenario = text.partition("#")
    if mark and (re.match(r"[a-zA-Z]+://", page) or "=" not in page.partition("?")[0]):
        return page, scenario
    return "", text


def read_pairs(text: str) -> tuple[Pairs, list[Problem]]:
    """The pairs that can be read, and a problem for each that cannot."""
    if len(text) > _LONGEST_ENCODED:
        raise InputError(_TOO_LONG)
    pairs: Pairs = {}
    problems = []
    written = split_address(text)[1].split("&")
    if len(text) > LONGEST and sum(len(unquote(pair)) + 1 for pair in written if not _is_dice(pair)) > LONGEST + 1:
        raise InputError(_TOO_LONG)
    for pair in written:
        name, value, problem = _read_pair(pair)
        if problem:
            problems.append(problem)
        elif value and name in pairs:
            problems.append(Problem(excerpt(name), "This key is given twice. Keep one."))
        elif value:
            pairs[name] = value
    if len(pairs.get("dice", "")) > LONGEST_DICE:
        raise InputError(Problem("dice", "There are more dice than any chain throws."))
    return pairs, problems


@lru_cache(maxsize=512)
def _read_pair(pair: str) -> tuple[str, str, Problem | None]:
    raw_name, equals, value = pair.partition("=")
    name = _name(raw_name)
    try:
        value = unquote(value, errors="strict").strip()
    except UnicodeDecodeError:
        return name, "", Problem(excerpt(name), "Its % codes are damaged. Is the link cut short?")
    if name and not equals:
        return name, "", Problem(excerpt(name), "This has no value. Write key=value, and %26 for & in a name.")
    if value and not name:
        return "", value, Problem("=" + excerpt(value), "This has no key. Write key=value.")
    return name, value, None


@lru_cache(maxsize=1024)
def _name(typed: str) -> str:
    return tidy(unquote(typed))


def _is_dice(pair: str) -> bool:
    return _name(pair.partition("=")[0]) == "dice"


def write_pairs(pairs: Pairs) -> str:
    """Encodes what a chat program would turn into formatting, or leave off the end of a link."""
    text = "&".join(f"{name}={quote(value, safe='+,', errors='replace')}" for name, value in pairs.items() if value)
    return re.sub(r"[_~]|[-+.,]$", lambda mark: f"%{ord(mark[0]):02X}", text)
