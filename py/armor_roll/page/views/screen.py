"""Every region of the page, for the view that is up."""

from collections.abc import Iterator

from armor_roll.page.views import applying, dialogs, fight, frame, table
from armor_roll.page.views.hit import advice, first_odds, odds
from armor_roll.page.views.hit.first_odds import Region
from armor_roll.page.views.kit.answers import Answers
from armor_roll.page.views.kit.html import fragment
from armor_roll.page.views.report import adoption
from armor_roll.session import undoing
from armor_roll.session.merging import has_unexported_changes
from armor_roll.session.rolls import on_show
from armor_roll.session.state import FIGHT, HIT, REPLAY, REPORT, TABLE, State

_ONLY_IN = {
    HIT: ("steps", "outcome"),
    FIGHT: ("result", "fight-steps"),
    TABLE: ("combatants", "log"),
    REPORT: ("report-options", "verdict", "curves", "duels"),
}
"""Regions that are emptied when their view is left, so that nothing stale is seen on the way back."""


def regions(state: State, answers: Answers) -> Iterator[Region]:
    has_combatants = any(each.rules == state.rules for each in state.events.table.roster.by_id.values())
    has_steps = bool(undoing.next_undo(state) or undoing.next_redo(state))
    yield Region("navigation", frame.navigation, (state.view, has_combatants, has_steps, has_unexported_changes(state)))
    yield Region("notices", frame.notices, (state.trouble, state.notices))
    yield Region("toast", frame.toast, (None if state.dialog else state.toast,))
    yield Region("dialog", dialogs.dialog, (state,)) if state.dialog else Region("dialog", fragment)
    yield from (Region(id, fragment) for view, ids in _ONLY_IN.items() if view != state.view for id in ids)
    if state.view == HIT:
        yield from _hit(state, answers, has_combatants)
    elif state.view == FIGHT:
        yield from fight.regions(state, answers)
    elif state.view == TABLE:
        yield from table.regions(state)
    else:
        yield from adoption.regions(state, answers)


def _hit(state: State, answers: Answers, has_combatants: bool) -> Iterator[Region]:
    columns, attempt = first_odds.columns_of(state), on_show(state)
    forecasts = first_odds.headline_of(state, answers, columns, waits=True) if columns else None
    yield from first_odds.form_regions(state)
    yield Region(
        "link-options",
        fragment,
        (frame.link_options(state), odds.comparing(len(columns) > 2 and bool(state.setup.came_as))),
    )
    yield first_odds.hit_strip(state, columns, forecasts)
    yield first_odds.steps_region(state, is_for_gm=bool(attempt and (has_combatants or attempt.origin != REPLAY)))
    quiet = state._replace(toast=None, dialog=(), texts={"open": state.texts.get("open", "")})
    yield Region("outcome", applying.hit_outcome, (quiet,))
    yield from odds.regions(state, answers, columns, forecasts)
    yield from advice.regions(state, answers)
