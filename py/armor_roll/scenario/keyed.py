"""Values whose attributes are keys: a scenario, a piece of armor, a combatant's sheet."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from armor_roll.errors import InputError, Problem, excerpt
from armor_roll.pairs import Pairs, prefixed
from armor_roll.scenario.keys import Key

Row = TypeVar("Row", bound="Keyed")
T = TypeVar("T")

Values = Mapping[str, Any]
"""Values by their keys' attributes."""


@lru_cache(maxsize=2048)
def row_key(name: str) -> tuple[str, int, str]:
    """`a2.vs.cr` as its list's letter, its row's number and the row's own key. Any other key has no letter."""
    found = re.fullmatch(r"([a-z])([1-9][0-9]{0,8})\.(.+)", name)
    return (found[1], int(found[2]), found[3]) if found else ("", 0, name)


@lru_cache(maxsize=2048)
def _value_of(key: Key[T], text: str) -> T:
    return key.read(text)


class Rows(Generic[Row]):
    """A numbered list of records, such as `a1.`, `a2.` for the pieces of armor."""

    def __init__(self, letter: str, row: type[Row], label: str, most: int) -> None:
        self.letter, self.row, self.label, self.most = letter, row, label, most

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute

    if TYPE_CHECKING:

        @overload
        def __get__(self, instance: None, owner: type) -> Self: ...
        @overload
        def __get__(self, instance: object, owner: type) -> tuple[Row, ...]: ...
        def __get__(self, instance: object, owner: type) -> Any: ...

    def split(self, pairs: Pairs) -> list[Pairs]:
        """This list's rows in order, each without its prefix."""
        rows: dict[int, Pairs] = {}
        for name, text in pairs.items():
            letter, number, own_name = row_key(name)
            if letter == self.letter:
                rows.setdefault(number, {})[own_name] = text
        return [row for _, row in sorted(rows.items())]

    def join(self, rows: Iterable[Pairs]) -> Pairs:
        numbered = (prefixed(f"{self.letter}{number}.", row) for number, row in enumerate(rows, 1))
        return {name: text for row in numbered for name, text in row.items()}

    def put(self, pairs: Pairs, rows: Iterable[Pairs]) -> Pairs:
        """`pairs`, with `rows` in place of this list's."""
        return {name: text for name, text in pairs.items() if row_key(name)[0] != self.letter} | self.join(rows)

    def read(self, numbered: dict[int, Pairs], problems: list[Problem]) -> tuple[Row, ...]:
        last = max(numbered)
        if len(numbered) > self.most:
            problems.append(Problem(f"{self.letter}{last}", f"There is room for at most {self.most}."))
            return ()
        if last > len(numbered):
            hole = next(number for number in range(1, last) if number not in numbered)
            message = f"This {self.label} is missing. Number them from 1, with no holes."
            problems.append(Problem(f"{self.letter}{hole}", message))
        rows = []
        for number in sorted(numbered):
            row, found = self.row.read_what_it_can(numbered[number])
            rows.append(row)
            for problem in found:
                problems.append(problem.under(f"{self.letter}{number}."))
        return tuple(rows)


class Keyed:
    """An immutable value for each `Key` and `Rows` that its class declares. Records compare and hash by these."""

    keys: ClassVar[dict[str, Key[Any]]] = {}
    lists: ClassVar[dict[str, Rows[Any]]] = {}
    _defaults: ClassVar[dict[str, Any]]
    _unfilled: ClassVar[list[Key[Any]]]
    _all_values: ClassVar[Callable[[Values], Any]]

    def __init_subclass__(cls) -> None:
        declared = [each for base in reversed(cls.__mro__) for each in vars(base).values()]
        cls.keys = {each.name: each for each in declared if isinstance(each, Key)}
        cls.lists = {each.letter: each for each in declared if isinstance(each, Rows)}
        cls._defaults = {key.attribute: key.default for key in cls.keys.values()}
        cls._defaults |= {rows.attribute: () for rows in cls.lists.values()}
        cls._unfilled = [key for key in cls.keys.values() if key.required or key.follows]
        cls._all_values = itemgetter(*cls._defaults)

    @classmethod
    def read(cls, pairs: Pairs, start: Values | None = None) -> Self:
        """The record that `pairs` spell over the values in `start`, or an `InputError` with all that is wrong."""
        record, problems = cls.read_what_it_can(pairs, start)
        if problems:
            raise InputError(*problems)
        return record

    @classmethod
    def read_what_it_can(cls, pairs: Pairs, start: Values | None = None) -> tuple[Self, list[Problem]]:
        """With problems, the record has stand-ins for what could not be read, and is fit only to lay out a form."""
        values = cls._defaults | cls._known(start) if start else cls._defaults.copy()
        problems: list[Problem] = []
        rows: dict[str, dict[int, Pairs]] = {}
        keys = cls.keys
        for name, text in pairs.items():
            if not text or text.isspace():
                continue
            if key := keys.get(name):
                try:
                    values[key.attribute] = _value_of(key, text)
                except InputError as error:
                    problems += [problem._replace(key=name) for problem in error.problems]
                continue
            letter, number, own_name = row_key(name)
            if letter in cls.lists:
                rows.setdefault(letter, {}).setdefault(number, {})[own_name] = text
            else:
                problems.append(
                    Problem(excerpt(name), "There is no such key here. Check its spelling, or take it out.")
                )
        for key in cls._unfilled:
            if values[key.attribute] is not None:
                continue
            values[key.attribute] = values[key.follows] if key.follows else key.read(key.example)
            if key.required and not pairs.get(key.name, "").strip():
                problems.append(Problem(key.name, f"Type {key.wanted}."))
        for letter, numbered in rows.items():
            values[cls.lists[letter].attribute] = cls.lists[letter].read(numbered, problems)
        record = cls()
        object.__setattr__(record, "__dict__", values)
        return record, problems or list(record.conflicts())

    @classmethod
    def _known(cls, values: Values) -> dict[str, Any]:
        if unknown := values.keys() - cls._defaults.keys():
            raise TypeError(f"{cls.__name__} has no key {min(unknown)}")
        return dict(values)

    @classmethod
    def key_named(cls, name: str) -> Key[Any] | None:
        letter, _, own_name = row_key(name)
        if letter in cls.lists:
            row: type[Keyed] = cls.lists[letter].row
            return row.keys.get(own_name)
        return cls.keys.get(name)

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError(f"{type(self).__name__} is immutable: use replace()")

    def __eq__(self, other: object) -> bool:
        values = type(self)._all_values
        return type(other) is type(self) and values(vars(other)) == values(vars(self))

    def __hash__(self) -> int:
        return hash(type(self)._all_values(vars(self)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.pairs()})"

    def conflicts(self) -> Iterator[Problem]:
        """Values that are each in range, but do not go together."""
        return iter(())

    def default(self, key: Key[Any]) -> Any:
        return vars(self)[key.follows] if key.follows else key.default

    def value(self, key: Key[Any]) -> Any:
        return vars(self)[key.attribute]

    def values(self, shared: "type[Keyed]") -> dict[str, Any]:
        """The values that this record has from a class that it shares with another."""
        return {attribute: vars(self)[attribute] for attribute in shared._defaults}

    def rows(self, rows: Rows[Row]) -> tuple[Row, ...]:
        found: tuple[Row, ...] = vars(self)[rows.attribute]
        return found

    def in_use(self) -> dict[str, Key[Any]]:
        """This record's own keys that are not at their defaults."""
        return {name: key for name, key in self.keys.items() if self.value(key) != self.default(key)}

    def heeds(self, key: Key[Any]) -> bool:
        return key.counts is None or bool(key.counts(self))

    def applies(self, key: Key[Any]) -> bool:
        """Whether a form shows the key."""
        is_usual = key.is_usual is None or bool(key.is_usual(self))
        return self.heeds(key) and (is_usual or self.value(key) != self.default(key))

    def pairs(self) -> Pairs:
        """The record as text, without its defaults."""
        pairs = {name: key.write(self.value(key)) for name, key in self.in_use().items()}
        for rows in self.lists.values():
            pairs |= rows.join(row.pairs() for row in self.rows(rows))
        return pairs

    def replace(self, **changes: object) -> Self:
        """A copy with other values, which may conflict. A key that was following a changed one follows it still."""
        values = self.values(type(self))
        for key in self._unfilled:
            if key.follows in changes and values[key.attribute] == values[key.follows]:
                values[key.attribute] = changes[key.follows]
        copy = type(self)()
        object.__setattr__(copy, "__dict__", values | self._known(changes))
        return copy
