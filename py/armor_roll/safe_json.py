"""Reading JSON without going deeper than Pyodide can: past its stack it stops dead, with no error to catch."""

import json
import re
from itertools import accumulate
from typing import Any

DEEPEST = 100

_NO_BRACKETS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^][{}"]+', re.DOTALL)
_LEVELS = {"[": 1, "{": 1, "]": -1, "}": -1}


class TooDeepError(ValueError):
    pass


def read_json(text: str) -> Any:
    """`json.loads`, or a `TooDeepError`."""
    if text.count("[") + text.count("{") > DEEPEST:
        depths = accumulate(map(_LEVELS.__getitem__, _NO_BRACKETS.sub("", text)))
        if max(depths, default=0) > DEEPEST:
            raise TooDeepError
    return json.loads(text)
