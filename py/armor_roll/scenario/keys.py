"""The kinds of key. A key's name, type, range and default are declared once, with one of these."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from armor_roll.errors import InputError, quoted
from armor_roll.scenario import typed
from armor_roll.wording import figure, isolated, listed

T = TypeVar("T")

LONGEST_NAME = 80


class Key(Generic[T]):
    """A key, as an attribute of a `Keyed` class. On an instance the attribute is the key's value."""

    name = ""
    wanted = ""  # what to type, to follow "Type"

    def __init__(self, label: str, default: T | None = None) -> None:
        self.label = label
        self.default = default
        self.required = default is None
        self.follows = ""
        self.is_option = False

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute
        self.name = attribute.rstrip("_").replace("_", ".")

    if TYPE_CHECKING:

        @overload
        def __get__(self, instance: None, owner: type) -> Self: ...
        @overload
        def __get__(self, instance: object, owner: type) -> T: ...
        def __get__(self, instance: object, owner: type) -> Any: ...

    def optional(self) -> "Key[T | None]":
        """This key may be left out, and is then None."""
        key: Key[Any] = self
        key.required = False
        return key

    def defaults_to(self, attribute: str) -> Self:
        """Left out, this key has the value of an earlier one."""
        self.required, self.follows = False, attribute
        return self

    def table_option(self) -> Self:
        """This key is how a table plays, not what happens in one attack, so the page remembers it."""
        self.is_option = True
        return self

    def read(self, text: str) -> T:
        raise NotImplementedError

    def write(self, value: T) -> str:
        return str(value)

    def show(self, value: T) -> str:
        """The value in the table's words."""
        return self.write(value)

    def describe(self, value: T) -> str:
        return f"{self.label} {self.show(value)}"

    def refuse(self, text: str) -> InputError:
        return InputError(f"Type {self.wanted}, not {quoted(text)}.")


class Whole(Key[int]):
    """A whole number. `usual` is where a stepper starts when the key is left out."""

    def __init__(self, label: str, low: int, high: int, default: int | None = None, *, usual: int = 0) -> None:
        super().__init__(label, default)
        self.low, self.high, self.usual = low, high, usual
        self.wanted = f"a whole number from {figure(low)} to {figure(high)}"

    def read(self, text: str) -> int:
        number = typed.whole(text)
        if number is None or not self.low <= number <= self.high:
            raise self.refuse(text)
        return number

    def show(self, value: int) -> str:
        return figure(value)

    def stepped(self, text: str, by: int) -> str:
        """What a field that holds `text` holds after a tap on its stepper."""
        if not text.strip() and self.default is None:
            return str(self.usual)
        value = (self.read(text) if text.strip() else self.default or 0) + by
        if value < self.low and self.default is None and not self.required:
            return ""
        return str(min(max(value, self.low), self.high))


class Switch(Key[bool]):
    wanted = "1 for on or 0 for off"

    def __init__(self, label: str, default: bool = False) -> None:
        super().__init__(label, default)

    def read(self, text: str) -> bool:
        if (digit := typed.tidy(text)) not in ("0", "1"):
            raise self.refuse(text)
        return digit == "1"

    def write(self, value: bool) -> str:
        return str(int(value))

    def show(self, value: bool) -> str:
        return "on" if value else "off"

    def describe(self, value: bool) -> str:
        return self.label if value else f"{self.label} off"


class Choice(Key[T]):
    """One of a few words or numbers."""

    def __init__(self, label: str, choices: Iterable[T], default: T | None = None) -> None:
        super().__init__(label, default)
        self.choices = {str(choice): choice for choice in choices}
        self.wanted = listed(self.choices, "or")

    def read(self, text: str) -> T:
        word = typed.tidy(text).replace(" ", "-")
        if word not in self.choices:
            raise self.refuse(text)
        return self.choices[word]


class Several(Key[frozenset[str]]):
    """One or more of a few words, joined by commas."""

    def __init__(self, label: str, choices: Iterable[str], default: Iterable[str]) -> None:
        super().__init__(label, frozenset(default))
        self.choices = tuple(choices)
        self.wanted = f"one or more of {listed(self.choices)}, joined by commas"

    def read(self, text: str) -> frozenset[str]:
        words = frozenset(re.findall(r"[^, ]+", typed.tidy(text)))
        if not words:
            raise InputError(f"Choose at least one of {listed(self.choices)}.")
        if unknown := words.difference(self.choices):
            raise self.refuse(min(unknown))
        return words

    def write(self, value: frozenset[str]) -> str:
        return ",".join(choice for choice in self.choices if choice in value)

    def show(self, value: frozenset[str]) -> str:
        return self.write(value).replace(",", ", ")


class Amount(Key[Decimal]):
    """A decimal number, 0 or more, once what matches the pattern `unit` is taken out."""

    wanted = "a number, 0 or more, such as 12.5"

    def __init__(self, label: str, unit: str) -> None:
        super().__init__(label)
        self.unit = unit

    def read(self, text: str) -> Decimal:
        amount = typed.decimal(re.sub(self.unit, "", typed.tidy(text)))
        if amount is None:
            raise self.refuse(text)
        return amount

    def write(self, value: Decimal) -> str:
        return f"{value.normalize():f}"


class Name(Key[str]):
    wanted = "a name"

    def __init__(self, label: str, default: str | None = "") -> None:
        super().__init__(label, default)

    def read(self, text: str) -> str:
        name = unicodedata.normalize("NFC", " ".join(text.split()))
        if len(name) > LONGEST_NAME:
            raise InputError(f"Type a name of at most {LONGEST_NAME} characters; this has {len(name):,}.")
        if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", name):
            raise InputError("Type the name again: it holds a control character or a broken one.")
        return name

    def show(self, value: str) -> str:
        return isolated(value)

    def describe(self, value: str) -> str:
        return self.show(value)


class Notation(Key[T]):
    """A value with a reader of its own, written as its `str`."""

    def __init__(self, label: str, reader: Callable[[str], T], wanted: str, default: T | None = None) -> None:
        super().__init__(label, default)
        self.reader, self.wanted = reader, wanted

    def read(self, text: str) -> T:
        return self.reader(text)
