"""The fight screen's choices for one blow."""

from collections.abc import Iterator, Sequence
from typing import Any

from armor_roll.page.views.dialogs.parts import Dialog
from armor_roll.page.views.fight import weapon_label
from armor_roll.page.views.kit import forms
from armor_roll.page.views.kit.html import Html, button, chip, chips, tag
from armor_roll.rules.referee import Matchup, Option
from armor_roll.session.editing import BLOW
from armor_roll.session.fighting import blow_pairs
from armor_roll.session.lineup import Lineup, lineup
from armor_roll.session.recording import name_of
from armor_roll.session.state import State

_DONE = button(".primary", "Done", "close")
_TYPED_TOO = ("range", "shots", "energy", "coverdr")


def _fields(state: State, now: Lineup, names: str) -> Html:
    record = state.game.referee().draft(now.matchups[0])
    problems = (now.hitch,) if now.hitch else ()
    form = forms.Form(BLOW, state.rules, blow_pairs(state), record, problems)
    return tag("form.fields", forms.fields_of(form, names), data_form=BLOW, novalidate=True, autocomplete="off")


def menu(state: State, key: str) -> Dialog | None:
    now = lineup(state)
    found = (
        next((each for each in now.fight.referee.menus(now.matchups[0]) if each.key == key), None)
        if now.matchups
        else None
    )
    if not found:
        return None
    is_stepped = key == "energy"
    options = [
        chip(
            (tag("b", each.label), tag("small", each.detail) if each.detail else None),
            each.is_chosen,
            "pick",
            each.changes,
            is_stepped,
        )
        for each in found.options
    ]
    is_typed = key in _TYPED_TOO and not hasattr(state.game.scenario.keys[key], "choices")
    content = (_fields(state, now, key) if is_typed else None, chips("", options, selector="div.picks.grid"))
    return Dialog(found.heading or found.title, content, _DONE if is_typed else None)


def weapons(state: State) -> Dialog:
    now = lineup(state)
    picks = [chip(weapon_label(each), at == now.weapon, "pick-weapon", at) for at, each in enumerate(now.weapons)]
    return Dialog("Weapon", chips("", picks, selector="div.picks.grid.wide"))


def distance(state: State, id: str) -> Dialog | None:
    now = lineup(state)
    if id not in now.fight.members or not now.distances:
        return None
    matchup = next((each for each in now.matchups if each.target.id == id), None)
    chosen = matchup.distance if matchup else None
    picks = [chip(label, each == chosen, "pick-distance", id, each) for each, label in now.distances.items()]
    picks.append(chip("Not caught", chosen is None, "pick-distance", id, None))
    own = [
        chips(title, [chip(each.label, each.is_chosen, "pick-reaction", id, each.changes) for each in options])
        for title, options in (_its_own_choices(now, matchup) if matchup else ())
    ]
    return Dialog(f"How near is {name_of(state, id)}?", (chips("", picks, selector="div.picks.grid"), own))


def _its_own_choices(now: Lineup, matchup: Matchup[Any, Any]) -> Iterator[tuple[str, Sequence[Option]]]:
    if len(defenses := now.fight.referee.defenses(matchup)) > 1:
        yield "Its defense", defenses
    yield from ((each.title, each.options) for each in now.fight.referee.menus(matchup) if each.is_the_victims)


def blow(state: State) -> Dialog | None:
    now = lineup(state)
    if not now.matchups:
        return None
    referee = now.fight.referee
    names = [name for name in referee.blow_keys if not (now.distances and name in referee.victim_picks)]
    return Dialog("This attack", _fields(state, now, " ".join(names)), _DONE)
