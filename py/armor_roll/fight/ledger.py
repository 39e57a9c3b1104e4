"""What each cause has done to a combatant, so that two devices can tell which has seen what, and add up exactly."""

from collections.abc import Mapping
from typing import NamedTuple

from armor_roll.rules.effects import Effect, Status

MOST_ENTRIES = 80


class Entry(NamedTuple):
    """A correction, a take-back and healing each raise its `revision`. `at` counts the combatant's changes."""

    lost: Mapping[str, int] = {}
    effects: tuple[Effect, ...] = ()
    revision: int = 0
    at: int = 0
    links: tuple[str, ...] = ()
    """Digests of its roll's links."""

    @property
    def rank(self) -> tuple[int, bool, int, str]:
        """Of two versions, the higher holds, and it is the same one on every device."""
        return self.revision, bool(self.revision and not self.lost), self.at, repr((self.lost, self.effects))


Ledger = Mapping[str, Entry]
"""By cause."""

UNSEEN = Entry(revision=-1)


def plus(points: Mapping[str, int], more: Mapping[str, int], times: int = 1) -> dict[str, int]:
    """By gauge, without those that come to 0 or less."""
    totals = {gauge: points.get(gauge, 0) + times * more.get(gauge, 0) for gauge in sorted({*points, *more})}
    return {gauge: total for gauge, total in totals.items() if total > 0}


def latest(ledger: Ledger) -> int:
    return max((each.at for each in ledger.values()), default=0)


def with_entries(ledger: Ledger, entries: Ledger) -> Ledger:
    return dict(sorted({**ledger, **entries}.items(), key=lambda each: (each[1].at, each[0]))[-MOST_ENTRIES:])


def noting(ledger: Ledger, cause: str, entry: Entry, was: Status, now: Status) -> Ledger:
    """What has come goes into the cause's entry. What has gone comes out of the entries that had it, oldest first."""
    at, changed, healed = latest(ledger) + 1 + entry.revision, {}, plus(was.lost, now.lost, -1)
    ended = was.beyond(now)
    for id, each in ledger.items() if healed or ended else ():
        left = plus(each.lost, healed, -1), tuple(effect for effect in each.effects if effect not in ended)
        if left != each[:2]:
            changed[id], healed = Entry(*left, each.revision + 1, at, each.links), plus(healed, each.lost, -1)
    own = changed.get(cause) or ledger.get(cause, UNSEEN)
    lost, effects = plus(own.lost, plus(now.lost, was.lost, -1)), (*own.effects, *now.beyond(was))
    changed[cause] = Entry(lost, effects, own.revision + 1 + entry.revision, at, entry.links)
    return with_entries(ledger, changed)


def differing(mine: Ledger, theirs: Ledger) -> dict[str, tuple[Entry, Entry]]:
    """By this side's causes. A roll that one made and the other applied as a link is one cause."""
    ours = {link: cause for cause, each in mine.items() if cause not in theirs for link in (cause, *each.links)}
    as_link = {cause: link for cause, each in theirs.items() for link in each.links if ours.get(link) == link}
    theirs = {id if id in mine else ours.get(id) or as_link.get(id, id): each for id, each in theirs.items()}
    causes = *_fresh(mine, theirs), *_fresh(theirs, mine)
    pairs = {cause: (mine.get(cause, UNSEEN), theirs.get(cause, UNSEEN)) for cause in causes}
    return {cause: (a, b) for cause, (a, b) in pairs.items() if UNSEEN in (a, b) or a[:2] != b[:2]}


def _fresh(ledger: Ledger, other: Ledger) -> list[str]:
    """Without the causes that are so old that the other may have forgotten them."""
    oldest = min((each.at, cause) for cause, each in other.items()) if len(other) == MOST_ENTRIES else (0, "")
    return [cause for cause, each in ledger.items() if cause in other or (each.at, cause) > oldest]
