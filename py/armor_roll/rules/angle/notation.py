"""GURPS damage, as sheets print it and people type it."""

import re
from fractions import Fraction
from typing import NamedTuple

from armor_roll.errors import InputError, quoted
from armor_roll.rules.formula import Formula, read_formula
from armor_roll.scenario.typed import tidy
from armor_roll.wording import listed, short

TYPES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi-": "small piercing",
    "pi": "piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}
FAMILIES = tuple(kind for kind in TYPES if kind.isalpha())
MODIFIERS = ("tbb", "dkb", "nkb", "ex", "inc", "sur")
WANTED = "dice and a damage type, such as 2d+1 cut"

_SPELLINGS = {name: kind for kind, name in TYPES.items()} | {"tight beam": "tbb", "tight-beam": "tbb"}
_WORD = re.compile(r"(?:small|large|huge) piercing|tight[ -]beam|pi(?![a-z])(?: ?[+-])*|[a-z]+|[^ ,]+")
_DIVISOR = re.compile(r"\( ?(∞|inf|[0-9.,]+) ?\)")
_FRAGMENTS = re.compile(r"\[([^][]*)\]")


class Damage(NamedTuple):
    """`divisor` is None for ∞."""

    formula: Formula
    kind: str
    divisor: Fraction | None = Fraction(1)
    modifiers: tuple[str, ...] = ()
    fragments: str = ""

    @property
    def family(self) -> str:
        return self.kind.rstrip("+-")

    @property
    def is_pinpoint(self) -> bool:
        """Whether the books let it aim at the vitals, an eye, a chink or a gap."""
        return self.family in ("imp", "pi") or "tbb" in self.modifiers

    @property
    def has_side_effects(self) -> bool:
        return bool(self.fragments or {"ex", "inc", "sur"}.intersection(self.modifiers))

    def __str__(self) -> str:
        divisor = "inf" if self.divisor is None else short(self.divisor).replace(",", "")
        words = [self.formula.write("d") + f"({divisor})" * (self.divisor != 1), self.kind, *self.modifiers]
        return " ".join(words + [f"[{self.fragments}]"] * bool(self.fragments))


def read_damage(typed: str) -> Damage:
    text = tidy(typed)
    if re.match(r"(sw|thr)", text):
        raise InputError("Swing and thrust depend on ST. Type the dice from the sheet, such as 2d+1 cut.")
    fragments = _FRAGMENTS.findall(text)
    text = _FRAGMENTS.sub(" ", text)
    divisors = _DIVISOR.findall(text)
    start = read_formula(tidy(_DIVISOR.sub(" ", text)))
    if not start:
        raise InputError(f"Type {WANTED}, not {quoted(typed)}.")
    if len(divisors) > 1 or len(fragments) > 1:
        raise InputError("Type at most one divisor and one set of fragments, such as 6d(2) cr ex [2d].")
    formula, rest = start
    kind, modifiers = _read_words(rest, formula)
    divisor = _read_divisor(divisors[0]) if divisors else Fraction(1)
    return Damage(formula, kind, divisor, modifiers, _read_fragments(fragments[0]) if fragments else "")


def _read_words(text: str, formula: Formula) -> tuple[str, tuple[str, ...]]:
    words = [_SPELLINGS.get(word, word.replace(" ", "")) for word in _WORD.findall(text)]
    types = listed(TYPES, "or")
    if unknown := [word for word in words if word not in TYPES and word not in MODIFIERS]:
        raise InputError(f"{quoted(unknown[0])} is not a damage type. Type dice and then one of {types}.")
    kinds = [word for word in words if word in TYPES]
    if len(kinds) != 1:
        raise InputError(f"Type one damage type after the dice, such as {formula.write('d')} cut: {types}.")
    if "dkb" in words and "nkb" in words:
        raise InputError("Type dkb for double knockback or nkb for none, not both.")
    if "tbb" in words and kinds != ["burn"]:
        raise InputError("Only burning damage can be a tight beam. Type burn tbb, or leave out tbb.")
    return kinds[0], tuple(word for word in MODIFIERS if word in words)


def _read_divisor(text: str) -> Fraction | None:
    if text in ("∞", "inf"):
        return None
    if re.fullmatch(r"[0-9]{1,4}|[0-9]{0,4}[.,][0-9]{1,2}", text):
        divisor = Fraction(text.replace(",", "."))
        if 0 < divisor <= 1000:
            return divisor
    raise InputError(f"Type a divisor of ∞ or 0.01 to 1000, with at most two decimals, not {quoted(text)}.")


def _read_fragments(text: str) -> str:
    """Fragments are not resolved, so they are checked and then kept as text."""
    has_type = re.search(r"[a-ce-wyz]", text)
    try:
        fragments = str(read_damage(text if has_type else f"{text} cut"))
    except InputError:
        raise InputError(f"Type fragments as dice, such as [2d] or [2d cut], not {quoted(text)}.") from None
    return fragments if has_type else fragments.removesuffix(" cut")
