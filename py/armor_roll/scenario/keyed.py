"""Records whose attributes are keys: a scenario, a piece of armor, a combatant's sheet."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from armor_roll.errors import InputError, Pairs, Problem, excerpt, prefixed
from armor_roll.scenario.keys import Key

Row = TypeVar("Row", bound="Keyed")

_ROW_KEY = re.compile(r"([a-z])([1-9][0-9]{0,8})\.(.+)")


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

    def split(self, pairs: Pairs) -> dict[int, Pairs]:
        """This list's pairs, by row number and without their prefix."""
        rows: dict[int, Pairs] = {}
        for name, text in pairs.items():
            if (found := _ROW_KEY.fullmatch(name)) and found[1] == self.letter:
                rows.setdefault(int(found[2]), {})[found[3]] = text
        return dict(sorted(rows.items()))

    def join(self, rows: list[Pairs]) -> Pairs:
        numbered = (prefixed(f"{self.letter}{number}.", row) for number, row in enumerate(rows, 1))
        return {name: text for row in numbered for name, text in row.items()}

    def put(self, pairs: Pairs, rows: list[Pairs]) -> Pairs:
        """`pairs`, with `rows` in place of this list's."""
        return {name: text for name, text in pairs.items() if not self.owns(name)} | self.join(rows)

    def owns(self, name: str) -> bool:
        return name[0] == self.letter and bool(_ROW_KEY.fullmatch(name))

    def read(self, pairs: Pairs, problems: list[Problem]) -> tuple[Row, ...]:
        numbered = self.split(pairs)
        if len(numbered) > self.most:
            last = f"{self.letter}{max(numbered)}"
            problems.append(Problem(last, f"There can be at most {self.most} {self.label}s."))
            return ()
        if hole := next((number for number in range(1, len(numbered) + 1) if number not in numbered), 0):
            message = f"This {self.label} is missing. Number the {self.label}s from 1, with no holes."
            problems.append(Problem(f"{self.letter}{hole}", message))
        rows = []
        for number, row in numbered.items():
            try:
                rows.append(self.row.read(row))
            except InputError as error:
                problems += [problem.under(f"{self.letter}{number}.") for problem in error.problems]
        return tuple(rows)


class Keyed:
    """Holds a value for each `Key` and `Rows` that its class declares. Treat it as immutable."""

    keys: ClassVar[dict[str, Key[Any]]] = {}
    lists: ClassVar[dict[str, Rows[Any]]] = {}

    def __init_subclass__(cls) -> None:
        declared = [each for base in reversed(cls.__mro__) for each in vars(base).values()]
        cls.keys = {each.name: each for each in declared if isinstance(each, Key)}
        cls.lists = {each.letter: each for each in declared if isinstance(each, Rows)}

    @classmethod
    def read(cls, pairs: Pairs) -> Self:
        """The record that `pairs` spell, or an `InputError` with everything that is wrong in them."""
        given = {name: text for name, text in pairs.items() if text.strip()}
        problems = [
            Problem(excerpt(name), "There is no such key here. Check its spelling, or take it out.")
            for name in given
            if name not in cls.keys and not any(rows.owns(name) for rows in cls.lists.values())
        ]
        record = cls()
        values = vars(record)
        for name, key in cls.keys.items():
            if name in given:
                try:
                    values[key.attribute] = key.read(given[name])
                except InputError as error:
                    problems += [problem._replace(key=name) for problem in error.problems]
            elif key.required:
                problems.append(Problem(name, f"Type {key.wanted}."))
            else:
                values[key.attribute] = record.default(key)
        for rows in cls.lists.values():
            values[rows.attribute] = rows.read(given, problems)
        if problems := problems or list(record.conflicts()):
            raise InputError(*problems)
        return record

    @classmethod
    def key_named(cls, name: str) -> Key[Any] | None:
        if (found := _ROW_KEY.fullmatch(name)) and found[1] in cls.lists:
            row: type[Keyed] = cls.lists[found[1]].row
            return row.keys.get(found[3])
        return cls.keys.get(name)

    def conflicts(self) -> Iterator[Problem]:
        """Values that are each in range, but do not go together."""
        return iter(())

    def default(self, key: Key[Any]) -> Any:
        return vars(self).get(key.follows) if key.follows else key.default

    def value(self, key: Key[Any]) -> Any:
        return vars(self)[key.attribute]

    def rows(self, rows: Rows[Row]) -> tuple[Row, ...]:
        found: tuple[Row, ...] = vars(self)[rows.attribute]
        return found

    def in_use(self) -> dict[str, Key[Any]]:
        """This record's own keys that are not at their defaults."""
        return {name: key for name, key in self.keys.items() if self.value(key) != self.default(key)}

    def pairs(self) -> Pairs:
        """The record as text, without its defaults."""
        pairs = {name: key.write(self.value(key)) for name, key in self.in_use().items()}
        for rows in self.lists.values():
            pairs |= rows.join([row.pairs() for row in self.rows(rows)])
        return pairs

    def replace(self, **values: object) -> Self:
        """A copy with other values, unchecked."""
        copy = type(self)()
        vars(copy).update(vars(self), **values)
        return copy

    def differences(self, other: Self) -> Iterator[str]:
        """What changes on the way from this record to `other`, in the table's words."""
        used = self.in_use() | other.in_use()
        for key in used.values():
            before, after = self.value(key), other.value(key)
            if before != after:
                shown = ("none" if value in (None, "") else key.show(value) for value in (before, after))
                yield f"{key.label}: {' → '.join(shown)}"
        for rows in self.lists.values():
            mine, theirs = self.rows(rows), other.rows(rows)
            for number, (before, after) in enumerate(zip(mine, theirs, strict=False), 1):
                yield from (f"{rows.label} {number}, {change}" for change in before.differences(after))
            for verb, longer, shared in (("removed", mine, len(theirs)), ("added", theirs, len(mine))):
                for number, row in enumerate(longer[shared:], shared + 1):
                    held = ", ".join(key.describe(row.value(key)) for key in row.in_use().values())
                    yield f"{rows.label} {number} {verb}: {held}"
