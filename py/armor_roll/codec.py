"""Values as JSON and back, by their type annotations. The table, a tab's state and a tap's arguments all use it.

A NamedTuple is an object of the fields that are not at their defaults. So is a dataclass, with its class's name under
`is`, so that it can stand where its base class is wanted. A class with `to_json` and `from_json` speaks for itself.
"""

import json
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from armor_roll.errors import InputError
from armor_roll.safe_json import read_json

T = TypeVar("T")

Json = Any
Reader = Callable[[Json], Any]

REQUIRED = object()
"""Stands for the default of a field that has none."""


class DamagedError(InputError):
    def __init__(self) -> None:
        super().__init__("It is damaged, and cannot be read.")


def dumps(value: object) -> str:
    return json.dumps(to_json(value), separators=(",", ":"), ensure_ascii=False)


def loads(kind: type[T], text: str) -> T:
    try:
        return from_json(kind, read_json(text))
    except ValueError:
        raise DamagedError from None


def to_json(value: Any) -> Json:
    kind = type(value)
    if kind in (str, int, bool, NoneType):
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, dict):
        return {name: to_json(each) for name, each in value.items()}
    if hasattr(kind, "to_json"):
        return value.to_json()
    if hasattr(kind, "__match_args__"):
        fields = {"is": kind.__name__} if _is_dataclass(kind) else {}
        for name, default in defaults_of(kind).items():  # type: ignore[arg-type]
            if (each := getattr(value, name)) != default:
                fields[name] = to_json(each)
        return fields
    return [to_json(each) for each in (sorted(value) if kind is frozenset else value)]


def from_json(kind: type[T], data: Json) -> T:
    """Raises `InputError` unless all of `data` is of that kind."""
    value: T = _reader(kind)(data)  # type: ignore[arg-type]
    return value


@cache
def defaults_of(kind: Any) -> dict[str, object]:
    if _is_dataclass(kind):
        return {name: getattr(kind, name, REQUIRED) for name in kind.__match_args__}
    return {name: kind._field_defaults.get(name, REQUIRED) for name in kind._fields}


def family_of(kind: type) -> dict[str, type]:
    """A class and all that derive from it, by name."""
    children: list[type] = kind.__subclasses__()
    return {kind.__name__: kind} | {name: each for child in children for name, each in family_of(child).items()}


def _is_dataclass(kind: type) -> bool:
    return hasattr(kind, "__dataclass_fields__")


def _checked(kind: type[T], data: Json) -> T:
    if type(data) is not kind:
        raise DamagedError
    return data


def _text(data: Json) -> str:
    """JSON can spell half of a surrogate pair, which nothing can print."""
    if type(data) is str and (data.isascii() or data.encode(errors="replace").decode() == data):
        return data
    raise DamagedError


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), [_reader(each) for each in get_args(kind) if each is not ...]
    if kind is Json:
        return lambda data: data
    if kind is str:
        return _text
    if kind in (int, bool, NoneType):
        return lambda data: _checked(kind, data)
    if origin in (tuple, frozenset):
        (item,) = parts  # a tuple of mixed kinds wants field names
        return lambda data: origin(map(item, _checked(list, data)))
    if origin in (dict, Mapping):
        key, item = parts
        return lambda data: {key(name): item(each) for name, each in _checked(dict, data).items()}
    if origin in (UnionType, Union):
        return lambda data: _first_that_fits(parts, data)
    if issubclass(kind, Enum):
        return lambda data: _member(kind, data)
    if hasattr(kind, "from_json"):
        return kind.from_json  # type: ignore[no-any-return]
    return _family_reader(kind) if _is_dataclass(kind) else _fields_reader(kind)


def _first_that_fits(readers: list[Reader], data: Json) -> Any:
    for read in readers:
        try:
            return read(data)
        except DamagedError:
            continue
    raise DamagedError


def _member(kind: type[Enum], data: Json) -> Enum:
    try:
        return kind(data)
    except ValueError:
        raise DamagedError from None


def _family_reader(base: type) -> Reader:
    readers: dict[str, Reader] = {}

    def read(data: Json) -> Any:
        fields = dict(_checked(dict, data))
        name = _text(fields.pop("is", None))
        if name not in readers:
            if not (kind := family_of(base).get(name)):
                raise DamagedError
            readers[name] = _fields_reader(kind)
        return readers[name](fields)

    return read


def _fields_reader(kind: type) -> Reader:
    hints = get_type_hints(kind)
    readers = {name: _reader(hints[name]) for name in defaults_of(kind)}

    def read(data: Json) -> Any:
        try:
            return kind(**{name: readers[name](each) for name, each in _checked(dict, data).items()})
        except (KeyError, TypeError):  # a field too many or too few, or an abstract class
            raise DamagedError from None

    return read
