"""What each cause has taken from a combatant, so that two devices can tell which has seen what, and add up exactly."""

from collections.abc import Mapping
from itertools import dropwhile, islice
from typing import NamedTuple

MOST_ENTRIES = 80


class Entry(NamedTuple):
    """A correction, a take-back and a cure each raise its revision. `links` are digests of its roll's links."""

    lost: Mapping[str, int] = {}
    revision: int = 0
    links: tuple[str, ...] = ()


Ledger = Mapping[str, Entry]
"""By cause, oldest first."""


def plus(points: Mapping[str, int], more: Mapping[str, int], times: int = 1) -> dict[str, int]:
    """By gauge, without those that come to 0."""
    totals = {gauge: points.get(gauge, 0) + times * more.get(gauge, 0) for gauge in {**points, **more}}
    return {gauge: total for gauge, total in totals.items() if total}


def with_entries(ledger: Ledger, entries: Ledger) -> Ledger:
    whole = {**ledger, **entries}
    return dict(islice(whole.items(), len(whole) - MOST_ENTRIES, None)) if len(whole) > MOST_ENTRIES else whole


def noting(ledger: Ledger, cause: str, entry: Entry) -> Ledger:
    if was := ledger.get(cause):
        entry = Entry(plus(was.lost, entry.lost), was.revision + entry.revision + 1, entry.links)
    return with_entries(ledger, {cause: entry})


def cured(ledger: Ledger) -> Ledger:
    return {cause: Entry({}, each.revision + 1, each.links) if each.lost else each for cause, each in ledger.items()}


def differing(mine: Ledger, theirs: Ledger) -> dict[str, tuple[Entry | None, Entry | None]]:
    """By this side's causes. A roll that one made and the other applied as a link is one cause."""
    ours = {link: cause for cause, each in mine.items() if cause not in theirs for link in (cause, *each.links)}

    def as_known(cause: str, entry: Entry) -> str:
        return ours.get(cause) or next((link for link in entry.links if link in mine and link not in theirs), cause)

    theirs = {cause if cause in mine else as_known(cause, each): each for cause, each in theirs.items()}

    def since(ledger: Ledger, other: Ledger) -> list[str]:
        """Without what is so old that the other has forgotten it."""
        return [*(dropwhile(lambda each: each not in other, ledger) if len(other) == MOST_ENTRIES else ())] or [*ledger]

    pairs = {cause: (mine.get(cause), theirs.get(cause)) for cause in (*since(mine, theirs), *since(theirs, mine))}
    return {cause: (a, b) for cause, (a, b) in pairs.items() if not (a and b) or a[:2] != b[:2]}
