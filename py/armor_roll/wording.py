"""Figures and lists as a reader wants to see them."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from math import gcd

Modifiers = tuple[tuple[str, int], ...]
"""Named amounts that add up to a total."""

UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX)

_SHORT_BITS = 14_000
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc]")


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def short(number: Fraction) -> str:
    """A multiplier or a price, to at most two decimals."""
    whole, hundredths = divmod(round(number * 100), 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def money(amount: Fraction) -> str:
    return f"${int(amount):,}" if amount.denominator == 1 else f"${float(amount):,.2f}"


def mean(number: Fraction) -> str:
    return "<0.01" if 0 < number < Fraction(1, 100) else f"{float(number):,.{2 if number < 100 else 0}f}"


def percent(chance: Fraction | float) -> str:
    """A chance that is not certain never reads 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    hundreds = float(chance) * 100
    if hundreds > 99.9:
        return ">99.9%"
    if hundreds < 0.001:
        return "<0.001%"
    return f"{hundreds:.1f}%" if hundreds >= 0.995 else f"{hundreds:.2g}%"


def all_digits(number: int) -> str:
    # str() refuses an int past 4,300 digits.
    return str(number) if number.bit_length() < _SHORT_BITS else str(_as_decimal(number))


def _as_decimal(number: int) -> Decimal:
    """By halves, as the time that `Decimal` itself takes grows with the square of the length."""
    if number.bit_length() < _SHORT_BITS:
        return Decimal(number)
    half = number.bit_length() // 2
    return UNROUNDED.fma(_as_decimal(number >> half), UNROUNDED.power(2, half), _as_decimal(number & (1 << half) - 1))


def lowest_terms(number: Fraction) -> str:
    return _over(number.numerator, number.denominator)


def ratio(top: int, bottom: int) -> str:
    """`top` over `bottom`, in lowest terms."""
    shared = gcd(top, bottom)
    return _over(top // shared, bottom // shared)


def _over(top: int, bottom: int) -> str:
    return all_digits(top) if bottom == 1 else f"{all_digits(top)}/{all_digits(bottom)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def joined(*words: str, by: str = " ") -> str:
    """The words that are not empty."""
    return by.join(filter(None, words))


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def added_up(start: str, modifiers: Modifiers, total: int) -> str:
    """Such as `6 − 2 + 1 fluting = 5`. Amounts of 0 are left out, and so is a sum of one term."""
    terms = "".join(
        f" {'+' if amount > 0 else '−'} {abs(amount):,} {name}".rstrip() for name, amount in modifiers if amount
    )
    return f"{start}{terms} = {figure(total)}" if terms else start


def isolated(name: str) -> str:
    """A user's name for something, fenced so that right-to-left text cannot reorder the words around it."""
    name = re.sub("[\u2066-\u2069]", "", name)
    return f"\u2068{name}\u2069" if _RIGHT_TO_LEFT.search(name) else name


def change(difference: Fraction, size: Callable[[Fraction], str]) -> str:
    if not difference:
        return "no change"
    return f"{size(abs(difference))} {'more' if difference > 0 else 'less'}"


def listed_at_most(items: Sequence[str], most: int) -> str:
    """Such as `Ann, Bob and 3 more`."""
    return (
        listed([*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else items) if items else ""
    )
