"""Combatants' sheets on their way to the table: the editor, the library, and the review of an import."""

from collections.abc import Iterator

from armor_roll import library as gear
from armor_roll.fight.table import Side
from armor_roll.page.views.kit import forms
from armor_roll.page.views.kit.html import Content, Html, button, chip, chips, fold, hint, on_input, tag
from armor_roll.page.views.kit.layouts import layout_of
from armor_roll.page.views.kit.panel import Panel
from armor_roll.pairs import Pairs
from armor_roll.rules import game_named
from armor_roll.rules.referee import Sheet
from armor_roll.scenario.forms import read_form
from armor_roll.session.roster import drafts
from armor_roll.session.roster.reviewing import side_under_review
from armor_roll.session.state import Dialog, Incoming, State
from armor_roll.wording import capital, counted, isolated, joined, listed_at_most

_MOST_REVIEWED = 60
_MOST_NOTES = 200


def editor(state: State, dialog: Dialog) -> Panel | None:
    key, is_new = dialog.about, dialog.about.startswith(drafts.NEW)
    if not (draft := state.desk.drafts.get(key)):
        return None
    record, problems = drafts.reading(draft)
    # A field that has not been reached yet is no mistake.
    shown = tuple(each for each in problems if draft.shows_problems or draft.pairs.get(each.key, "").strip())
    has_library = bool(state.desk.library) and game_named(draft.rules).has_library
    form = forms.Form(key, draft.rules, draft.pairs, record, shown, has_library=has_library)
    cards = [forms.card_of(form, each, draft.open_row) for each in layout_of(draft.rules).sheet]
    sides = [chip(capital(each), each == draft.side, "draft-side", key, each) for each in Side]
    return Panel(
        "New combatant" if is_new else "Edit",
        (
            chips("Side", sides, selector="div.picks.inline") if is_new else None,
            tag("form", cards, data_form=key, novalidate=True, autocomplete="off", spellcheck="false"),
        ),
        (button("", "Discard", "discard-draft", key), button(".primary", "Save to the table", "save-draft", key)),
    )


def library(state: State, dialog: Dialog) -> Panel | None:
    """It is about a form, and its detail is a list's letter and an index in it."""
    typed, form, letter, index = state.viewing.search, dialog.about, dialog.detail[0], int(dialog.detail[1:])
    if form != forms.SETUP and form not in state.desk.drafts:
        return None
    found = [
        button(
            ".row-line",
            (tag("b", name, dir="auto"), tag("small", _in_brief(rows))),
            "use-gear",
            form,
            letter,
            index,
            name,
            rows,
        )
        for name, rows in gear.search(state.desk.library, letter, typed).items()
    ]
    search = tag(
        "input",
        value=typed,
        placeholder="Type a few letters",
        aria_label="Search the library",
        data_focus=True,
        **on_input("choose", "search"),
    )
    back = None if form == forms.SETUP else button("", "Back to the sheet", "open-dialog", "editor", form)
    return Panel("Your library", (search, tag("div.found", found or hint("Nothing has that name."))), back)


def _in_brief(rows: tuple[Pairs, ...]) -> str:
    return "; ".join(
        each.get("dmg") or joined(f"DR {each.get('dr')}", each.get("covers", ""), by=", ") for each in rows[:3]
    )


def review(state: State, dialog: Dialog) -> Panel | None:
    if not state.review:
        return None
    wanted = sum(not each.is_left_out for each in state.review)
    sides = [chip(capital(each), each == side_under_review(state), "review-side", each) for each in Side]
    # Those that need a look come first.
    ordered = sorted(enumerate(state.review), key=lambda each: not any(needs for _, _, needs in each[1].guesses))
    unseen = len(ordered) - _MOST_REVIEWED
    waiting = [isolated(each.pairs.get("combatant", "")) for each in state.review if each.is_from_before]
    question = f"Also listed, as they were left waiting by an earlier import: {listed_at_most(waiting, 4)}."
    return Panel(
        "Check the import",
        (
            tag("div.notice", tag("p", question), button("", "Discard those", "discard-earlier")) if waiting else None,
            chips("Side", sides, selector="div.picks.inline"),
            [_incoming(index, each, len(ordered) > 1) for index, each in ordered[:_MOST_REVIEWED]],
            hint(f"And {unseen:,} more, which are added as they are." if unseen > 0 else ""),
        ),
        (
            button("", "Discard", "discard-review"),
            button(".primary", f"Add {counted(wanted, 'combatant')}", "save-review"),
        ),
    )


def _incoming(index: int, incoming: Incoming, can_leave_out: bool) -> Html:
    name = tag(
        "input",
        value=incoming.pairs.get("combatant", ""),
        aria_label="Name",
        dir="auto",
        **on_input("review-name", index),
    )
    leave_out = chip("Leave out", incoming.is_left_out, "review-leave-out", index, not incoming.is_left_out)
    others = list(_guesses(index, incoming, needs_a_look=False))
    skipped = [tag("li", each) for each in incoming.skipped[:_MOST_NOTES]]
    return tag(
        "section.card.report",
        tag("div.named", name, leave_out if can_leave_out else None),
        hint(", ".join(incoming.read)),
        tag("ul.doubts", _guesses(index, incoming, needs_a_look=True)),
        fold(f"Also guessed ({len(others)})", tag("ul", others[:_MOST_NOTES])) if others else None,
        fold(f"Not used ({len(incoming.skipped)})", tag("ul", skipped)) if skipped else None,
    )


def _guesses(index: int, incoming: Incoming, needs_a_look: bool) -> Iterator[Content]:
    for text, choices, needs in incoming.guesses:
        if needs == needs_a_look:
            picks = [
                chip(label, holds(incoming, changes), "review-change", index, changes) for label, changes in choices
            ]
            yield tag("li", text, chips("", picks) if picks else None)


def holds(incoming: Incoming, changes: Pairs) -> bool:
    """Whether a guess's choice is the one that the sheet has."""
    kind: type[Sheet] = game_named(incoming.rules).referee().sheet
    return read_form(kind, incoming.pairs).record == read_form(kind, incoming.pairs | changes).record
