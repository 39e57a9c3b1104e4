"""Checking that JSON has the shape that the code expects, before any of it is used.

A shape is a type; `[shape]` for a list; `(shape, …)` for a list of just those; `{str: shape}` for a mapping;
`{"name": shape}` for a record, where a name that ends in `?` may be missing; or a set of types, for any one of them.
"""

from collections.abc import Callable
from typing import Any

Test = Callable[[Any], bool]

_LARGEST = 10**15


def test_for(shape: Any) -> Test:
    if shape is int:
        return lambda value: type(value) is int and -_LARGEST < value < _LARGEST
    if shape is str:
        return _is_text
    if isinstance(shape, type):
        return lambda value: type(value) is shape
    if isinstance(shape, set):
        alternatives = list(map(test_for, shape))
        return lambda value: any(test(value) for test in alternatives)
    if isinstance(shape, list):
        each = test_for(shape[0])
        return lambda value: type(value) is list and all(map(each, value))
    if isinstance(shape, tuple):
        parts = list(map(test_for, shape))
        return lambda value: (
            type(value) is list
            and len(value) == len(parts)
            and all(test(part) for test, part in zip(parts, value, strict=True))
        )
    if str in shape:
        each = test_for(shape[str])
        return lambda value: type(value) is dict and all(map(_is_text, value)) and all(map(each, value.values()))
    return _test_for_record(shape)


def _is_text(value: Any) -> bool:
    """JSON can spell half of a surrogate pair, which nothing can print."""
    return type(value) is str and (value.isascii() or value.encode(errors="replace").decode() == value)


def _test_for_record(shape: dict[str, Any]) -> Test:
    fields = {name.rstrip("?"): test_for(each) for name, each in shape.items()}
    required = {name for name in shape if not name.endswith("?")}

    def test(value: Any) -> bool:
        if type(value) is not dict or not required <= value.keys() <= fields.keys():
            return False
        return all([fields[name](each) for name, each in value.items()])  # noqa: C419 - a list is faster at this size

    return test
