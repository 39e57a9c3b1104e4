"""Adding up independent results, exactly and fast. Everything here is `{value: integer ways}`."""

import decimal
from collections import defaultdict
from decimal import Decimal
from functools import cache
from itertools import accumulate, product
from math import gcd

from armor_roll.jobs import Job, part

Ways = dict[int, int]

_UNROUNDED = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
_DIGITS_PER_PAIR = 3  # packing and multiplying this many digits takes as long as adding one pair of values
_PAIRS_PER_STEP = 50_000
_DIGITS_PER_STEP = 500_000


@cache
def dice_ways(count: int) -> tuple[tuple[int, int], ...]:
    """Each total of `count` six-sided dice, with its ways out of `6 ** count`."""
    ways = [1]
    for _ in range(count):
        running = list(accumulate([0] * 6 + ways + [0] * 5))
        ways = [high - low for low, high in zip(running, running[6:], strict=False)]
    return tuple(enumerate(ways, count))


def digits(number: int) -> int:
    """At least as many decimal digits as `number` has."""
    return number.bit_length() * 30103 // 100000 + 1


def stride(*results: Ways) -> int:
    """The step that all values of each result keep between them: 1,000 for `6dx1000`."""
    return gcd(*(value - low for ways in results for low in [min(ways)] for value in ways)) or 1


def capped(ways: Ways, cap: int | None) -> Ways:
    """`ways`, with everything from `cap` up counted as `cap`."""
    if cap is None or max(ways) <= cap:
        return ways
    below = {value: count for value, count in ways.items() if value < cap}
    return {**below, cap: sum(ways.values()) - sum(below.values())}


def add(left: Ways, right: Ways) -> Job[Ways]:
    """The ways of each sum of a value from `left` and a value from `right`."""
    pairs = len(left) * len(right)
    if pairs > 400:
        step = stride(left, right)
        slots = (max(left) - min(left) + max(right) - min(right)) // step + 1
        width = digits(sum(left.values()) * sum(right.values()))
        # Long counts slow the pairs down as well.
        if slots * width < pairs * (_DIGITS_PER_PAIR + width // 25):
            return _add_packed(left, right, step, width)
    return _add_pairs(left, right)


def _add_pairs(left: Ways, right: Ways) -> Job[Ways]:
    sums: Ways = defaultdict(int)
    few, many = sorted((list(left.items()), list(right.items())), key=len)
    rows_per_step = _PAIRS_PER_STEP // (len(many) + 1) + 1
    for row, (value, count) in enumerate(few, 1):
        for other, other_count in many:
            sums[value + other] += count * other_count
        if row % rows_per_step == 0:
            yield row / len(few)
    return dict(sums)


def _add_packed(left: Ways, right: Ways, step: int, width: int) -> Job[Ways]:
    """Write each side as one long number, `width` digits to a value: their product holds the sums' ways.

    `Decimal` multiplies long numbers by transform, which `int` does not. The sides are cut into a few
    blocks, so that no one multiplication holds the page up for long.
    """
    longest = max(max(left) - min(left), max(right) - min(right)) // step + 1
    block = min(longest, max(_DIGITS_PER_STEP // width, longest // 6) + 1)
    lefts = yield from part(_pack(left, step, width, block), 0, 0.1)
    rights = lefts if right is left else (yield from part(_pack(right, step, width, block), 0.1, 0.2))
    products: dict[int, Decimal] = defaultdict(Decimal)
    for done, ((i, one), (j, other)) in enumerate(product(lefts.items(), rights.items()), 1):
        if right is left and i > j:
            continue
        term = _UNROUNDED.multiply(one, other)
        mirrored = 2 if right is left and i < j else 1
        products[i + j] = _UNROUNDED.fma(term, mirrored, products[i + j])
        yield 0.2 + 0.6 * done / (len(lefts) * len(rights))

    sums: Ways = defaultdict(int)
    lowest = min(left) + min(right)
    for done, (index, packed) in enumerate(products.items(), 1):
        text = str(packed)
        for slot, end in enumerate(range(len(text), 0, -width), index * block):
            # By way of Decimal, as int() refuses text past 4,300 digits.
            if count := Decimal(text[max(end - width, 0) : end]):
                sums[lowest + slot * step] += int(count)
        yield 0.8 + 0.2 * done / len(products)
    return dict(sums)


def _pack(ways: Ways, step: int, width: int, block: int) -> Job[dict[int, Decimal]]:
    low, high = min(ways), max(ways)
    blocks = {}
    for index, start in enumerate(range(low, high + 1, block * step)):
        values = range(start, min(start + block * step, high + 1), step)
        blocks[index] = Decimal("".join([str(Decimal(ways.get(v, 0))).zfill(width) for v in values[::-1]]))
        yield (start - low) / (high - low + 1)
    return blocks


def add_hits(times: Ways, hit: Ways, cap: int | None = None) -> Job[Ways]:
    """The sum of a varying number of like hits, out of `sum(times) * sum(hit) ** max(times)` ways.

    The numbers of hits are split in halves that share the sum of the lower half, so twenty hits take a few
    large additions rather than twenty.
    """
    hit_total = sum(hit.values())
    sums_of = {0: {0: 1}, 1: capped(hit, cap)}

    def exactly(hits: int) -> Job[Ways]:
        if hits not in sums_of:
            lower = yield from part(exactly(hits // 2), 0, 0.2)
            upper = yield from part(exactly(hits - hits // 2), 0.2, 0.3)
            sums_of[hits] = capped((yield from part(add(lower, upper), 0.3, 1)), cap)
        return sums_of[hits]

    def mixed(times: Ways) -> Job[Ways]:
        most = max(times)
        if len(times) == 1:
            return {value: count * times[most] for value, count in (yield from exactly(most)).items()}
        half = (most + 1) // 2
        shared = yield from part(exactly(half), 0, 0.15)
        beyond = yield from part(mixed({n - half: w for n, w in times.items() if n >= half}), 0.15, 0.35)
        sums = capped((yield from part(add(shared, beyond), 0.35, 0.85)), cap)
        if fewer := {n: w for n, w in times.items() if n < half}:
            unthrown = hit_total ** (most - max(fewer))
            for value, count in (yield from part(mixed(fewer), 0.85, 1)).items():
                sums[value] = sums.get(value, 0) + count * unthrown
        return sums

    return mixed(times)
