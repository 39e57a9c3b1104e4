"""What belongs to one tab, kept across a reload: its forms, dice, drafts and steps."""

import json
from typing import Any

from armor_roll.errors import InputError
from armor_roll.rules import NAMES
from armor_roll.safe_json import read_json
from armor_roll.session.rolls import rolled
from armor_roll.session.state import VIEWS, Attempt, Cast, Draft, Incoming, Kept, Pad, Plan, SetUp, State, Step, Trouble

KEY = "tab"

_LAYOUT = 2
"""Goes up whenever a class in `state.py` changes. A tab from another build starts afresh from its address."""
_KEPT = State._fields[: State._fields.index("has_seen_intro")]


def write_tab(state: State, address: str) -> str:
    return json.dumps([_LAYOUT, address, state[: len(_KEPT)]], separators=(",", ":"))


def read_tab(text: str | None) -> tuple[State, str] | None:
    """The state, and the address that it had."""
    try:
        layout, address, fields = _frozen(read_json(text or ""))
        saved = State(*fields)
        if layout != _LAYOUT or saved.rules not in NAMES or saved.view not in VIEWS:
            return None
        state = saved._replace(
            setups={rules: _setup(each) for rules, each in saved.setups.items()},
            trouble=Trouble(*saved.trouble) if saved.trouble else None,
            undo=tuple(map(_step, saved.undo)),
            redo=tuple(map(_step, saved.redo)),
            plans={rules: Plan(*each) for rules, each in saved.plans.items()},
            blows={rules: _attempt(each) for rules, each in saved.blows.items()},
            pad=Pad(_attempt(saved.pad[0]), *saved.pad[1:]) if saved.pad else None,
            drafts={key: Draft(*each) for key, each in saved.drafts.items()},
            review=tuple(Incoming(*each) for each in saved.review),
        )
        if state.attempt:
            rolled(state.attempt.links[0])
    except (ValueError, TypeError, AttributeError, IndexError, InputError):
        return None
    return state, address


def _frozen(value: Any) -> Any:
    """With tuples for JSON's lists."""
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return {name: _frozen(each) for name, each in value.items()} if isinstance(value, dict) else value


def _attempt(fields: Any) -> Attempt:
    attempt = Attempt(*fields)
    return attempt._replace(
        kept=tuple(Kept(*each) for each in attempt.kept),
        cast=Cast(*attempt.cast) if attempt.cast else None,
        is_landed=True,
    )


def _setup(fields: Any) -> SetUp:
    setup = SetUp(*fields)
    return setup._replace(attempt=_attempt(setup.attempt) if setup.attempt else None)


def _step(fields: Any) -> Step:
    step = Step(*fields)
    return step._replace(setup=_setup(step.setup))
