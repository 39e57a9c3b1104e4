"""A form's text as a value, with whatever is wrong in it."""

from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from armor_roll.errors import Problem
from armor_roll.pairs import Pairs, changed
from armor_roll.scenario.keyed import Keyed

K = TypeVar("K", bound=Keyed)


class Reading(NamedTuple, Generic[K]):
    """With problems, `record` has stand-ins, and serves only to say which fields apply."""

    record: K
    problems: tuple[Problem, ...]

    @property
    def value(self) -> K | None:
        return None if self.problems else self.record


def read_form(kind: type[K], pairs: Pairs) -> Reading[K]:
    return _read(kind, tuple(pairs.items()))  # type: ignore[arg-type]


@lru_cache(maxsize=128)
def _read(kind: type[K], items: tuple[tuple[str, str], ...]) -> Reading[K]:
    """In a link a row with nothing in it is no row. In a form it is there to be seen, and needs filling in."""
    pairs, unfilled = dict(items), []
    for rows in kind.lists.values():
        required = [key for key in rows.row.keys.values() if key.required]
        for number, row in enumerate(rows.split(pairs), 1):
            for key in required:
                if not row.get(key.name, "").strip():
                    unfilled.append(Problem(f"{rows.letter}{number}.{key.name}", f"Type {key.wanted}."))
                    pairs[unfilled[-1].key] = key.example
    record, problems = kind.read_what_it_can(pairs)
    return Reading(record, (*problems, *unfilled))


def typed_into(kind: type[Keyed], pairs: Pairs, name: str, text: str) -> Pairs:
    """What has only one reading, such as `4*` for flexible DR 4, is put into its keys at once."""
    pairs = pairs | {name: text}
    for problem in read_form(kind, pairs).problems:
        if problem.key == name and problem.is_obvious:
            return changed(pairs, problem.fixes[0].changes)
    return pairs


def with_fields(kind: type[Keyed], pairs: Pairs) -> Pairs:
    """Only what a form has fields for, with its rows numbered from 1."""
    known = {name: text for name, text in pairs.items() if kind.key_named(name)}
    for rows in kind.lists.values():
        known = rows.put(known, rows.split(known)[: rows.most])
    return known
