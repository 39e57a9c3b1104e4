"""Reading JSON without going deeper than Pyodide can: past its stack it stops dead, with no error to catch."""

import json
import re
from itertools import accumulate
from typing import Any

from armor_roll.jobs import Job, finish

DEEPEST = 100

_PER_SLICE = 200_000
_LEVELS = {"[": 1, "{": 1, "]": -1, "}": -1}


class TooDeepError(ValueError):
    pass


def read_json(text: str) -> Any:
    """`json.loads`, or a `TooDeepError`."""
    return finish(reading_json(text)) if text.count("[") + text.count("{") > DEEPEST else json.loads(text)


def reading_json(text: str) -> Job[Any]:
    plain, depth, in_string = text.replace("\\\\", "").replace('\\"', ""), 0, 0
    for start in range(0, len(plain), _PER_SLICE):
        yield 0
        pieces = plain[start : start + _PER_SLICE].split('"')
        brackets = re.findall(r"[][{}]", "".join(pieces[in_string::2]))
        depths = list(accumulate(map(_LEVELS.__getitem__, brackets), initial=depth))
        if max(depths) > DEEPEST:
            raise TooDeepError
        depth, in_string = depths[-1], (in_string + len(pieces) - 1) % 2
    yield 0
    return json.loads(text)
