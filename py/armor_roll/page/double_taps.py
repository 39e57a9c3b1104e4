"""Telling a double tap from two taps."""

from typing import NamedTuple

from armor_roll.session.registry import REPEATABLE

QUICK = 400
"""In milliseconds."""


class Tap(NamedTuple):
    action: str
    at: float
    is_second: bool = False
    """Whether the browser took it for the second of a double tap: quick, and on the same spot."""
    spot: str = ""
    """Where it was, roughly."""


def is_slip(tap: Tap, last: Tap | None, is_rolling: bool) -> bool:
    """Whether to pass a tap over. The first of the two may have put another control under the finger."""
    if last is None or (tap.action == last.action and tap.action in REPEATABLE):
        return False
    if tap.is_second:
        return True
    is_same = (tap.action, tap.spot) == (last.action, last.spot) and tap.at - last.at < QUICK
    return is_same and (tap.action != "roll" or is_rolling)
