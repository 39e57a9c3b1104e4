"""The Table view: saved combatants, ways in and out, and the log."""

from collections.abc import Iterator
from itertools import islice

from armor_roll.fight import log
from armor_roll.fight.events import SIDES
from armor_roll.fight.table import Combatant
from armor_roll.page.views import health
from armor_roll.page.views.hit.first_odds import Region, open_folds
from armor_roll.page.views.kit.html import Content, Html, button, buttons, card, chip, fold, fragment, hint, icon, tag
from armor_roll.session import editor, library
from armor_roll.session.merging import has_unexported_changes
from armor_roll.session.recording import fight_of
from armor_roll.session.state import State
from armor_roll.wording import capital, counted, isolated

_LINES_AT_A_TIME = 50


def regions(state: State) -> Iterator[Region]:
    quiet = state._replace(toast=None, dialog=(), texts={"open": state.texts.get("open", "")})
    yield Region("combatants", _combatants, (quiet,))
    yield Region("files", _files, (has_unexported_changes(state), state.library, state.texts.get("import-problem", "")))
    yield Region("log", _log, (quiet, state.texts.get("lines", "")))


def _combatants(state: State) -> Html:
    table, fight = state.events.table, fight_of(state)
    everyone, members = table.roster.of(state.rules), set(fight.members)
    benched = [each for each in everyone if each.id not in members]
    drafts = [
        tag(
            "div.notice",
            tag("p", f"{isolated(draft.pairs.get('combatant', '')) or 'A new combatant'} has unsaved changes."),
            button("", "Go on", "open-dialog", "editor", key),
        )
        for key, draft in editor.unsaved(state).items()
    ]
    if state.review:
        drafts.append(
            tag(
                "div.notice",
                tag("p", "An import is waiting for your review."),
                button("", "Go on", "open-dialog", "review"),
            )
        )
    sides = [
        _side(state, side, [each for each in everyone if each.side == side and each.id in members]) for side in SIDES
    ]
    is_open = "bench" in open_folds(state)
    bench = fold(
        f"Not in this fight ({len(benched)})",
        [_line(state, each, False) for each in benched] if is_open else None,
        data_fold="bench",
        open=is_open,
    )
    return card(
        "Combatants",
        "people",
        drafts,
        sides,
        hint(
            ""
            if everyone
            else "Save your party and their foes here, and the page runs the whole fight: turns, wounds and conditions."
        ),
        bench if benched else None,
        _deleted(state),
        buttons(
            button(".primary", (icon("plus"), "New combatant"), "new-combatant"),
            button("", "Paste a stat block", "open-dialog", "paste"),
            button("", "Save the target from One hit", "save-target"),
        ),
        corner=button(".corner", "New fight", "new-fight") if everyone else None,
    )


def _side(state: State, side: str, combatants: list[Combatant]) -> Html | None:
    if not combatants:
        return None
    is_automatic = (state.rules, side) in state.events.table.automatic
    heading = tag(
        "div.side",
        tag("h3", capital(side)),
        chip(
            "Auto-roll", is_automatic, "automate", side, not is_automatic, aria_label=f"Auto-roll the {side}’s checks"
        ),
        button(
            ".chip",
            "Bench all",
            "take-part",
            [each.id for each in combatants],
            False,
            aria_label=f"Bench all of the {side}",
        ),
        data_side=side,
    )
    return fragment(heading, [_line(state, each, True) for each in combatants])


def _line(state: State, combatant: Combatant, is_member: bool) -> Html:
    fighter = state.events.table.fighter(state.events.table.fight(state.rules), combatant.id)
    label = (tag("b", fighter.name, dir="auto"), health.gauges(state.game.referee(), fighter))
    move = "Bench" if is_member else "Bring in"
    return tag(
        "div.combatant",
        button(".opens", label, "open-dialog", "combatant", combatant.id),
        button(
            ".corner", move, "take-part", [combatant.id], not is_member, aria_label=f"{move}: {isolated(fighter.name)}"
        ),
    )


def _deleted(state: State) -> Html | None:
    deletions = [each for each in state.events.live.values() if each.kind == "delete" and each.rules == state.rules]
    names = {each.id: each.name.removeprefix("Delete ") for each in deletions[::-1][:_LINES_AT_A_TIME]}
    lines = [
        tag("li", tag("span", name), button("", "Restore", "take-back", id, f"Restore {name}"))
        for id, name in names.items()
    ]
    return fold(f"Deleted ({len(deletions)})", tag("ul.entries", lines)) if lines else None


def file_picker(**attributes: object) -> Html:
    return tag("label.button", "Import files", tag("input", type="file", multiple=True, **attributes))


def _files(is_unexported: bool, stored: str, problem: str) -> Html:
    gear = [counted(len(library.gear_in(stored, letter)), noun) for letter, noun in (("a", "armor"), ("w", "weapon"))]
    kinds = "GCS and GCA5 characters, stat blocks, Cepheus characters, a GCS equipment library, or a table from here"
    return card(
        "Import and export",
        "send",
        hint(f"Choose or drop {kinds}. They are read on this device."),
        buttons(
            file_picker(id="file"),
            button("", "Paste text or a link", "open-dialog", "paste"),
            button("", "Export the table", "export"),
        ),
        tag("div.problem", problem, role="alert") if problem else None,
        tag(
            "p.hint.unexported", "The table has changed since it was last exported. Browsers may erase what they store."
        )
        if is_unexported
        else None,
        tag(
            "ul.entries",
            tag("li", tag("span", f"Your library: {' and '.join(gear)}."), button("", "Remove", "remove-library")),
        )
        if stored
        else None,
    )


def _log(state: State, wanted: str) -> Html:
    history, most = state.events, int(wanted) if wanted.isdecimal() else _LINES_AT_A_TIME
    now = history.table.fight(state.rules).id
    entries = list(log.entries(history, state.rules))
    current = [each for each in entries if each.event.fight == now]
    earlier: dict[str, list[log.Entry]] = {}
    for each in entries:
        if each.event.fight != now:
            earlier.setdefault(each.event.fight, []).append(each)
    more = (
        button("", f"Show more of {len(current):,}", "write", "lines", str(most + 4 * _LINES_AT_A_TIME))
        if len(current) > most
        else None
    )
    return card(
        "Log",
        "scroll",
        tag("ol.entries", [_entry(each, True) for each in current[:most]])
        if current
        else hint("This fight’s rolls appear here."),
        buttons(more) if more else None,
        [_earlier(state, number, fight, lines) for number, (fight, lines) in enumerate(islice(earlier.items(), 20), 1)],
        buttons(button("", "Hide the other fights", "forget-earlier")) if earlier else None,
        corner=button(".corner", "Copy as text", "open-dialog", "log") if current else None,
    )


def _earlier(state: State, number: int, fight: str, entries: list[log.Entry]) -> Html:
    is_open, content = f"fight {fight}" in open_folds(state), None
    if is_open:
        can_resume = (state.rules, fight) in state.events.table.fights
        lines = tag("ol.entries", [_entry(each, False) for each in entries[: 4 * _LINES_AT_A_TIME]])
        content = (buttons(button("", "Go back to this fight", "resume", fight)) if can_resume else None, lines)
    title = (f"Another fight, {number} ", tag("small", counted(len(entries), "line")))
    return fold(title, content, data_fold=f"fight {fight}", open=is_open)


def _entry(entry: log.Entry, can_change: bool) -> Html:
    note = "undone" if not entry.is_live else "applied" if entry.is_applied else ""
    words: Content = (tag("span" if entry.is_live else "s", entry.text), tag("small", note) if note else None)
    opens = button(".opens", words, "open-link", entry.links[0]) if entry.links else tag("span", words)
    takes_back = (
        button("", "Take back", "take-back", entry.event.id, "Take back a roll")
        if entry.is_live and can_change
        else None
    )
    return tag("li", opens, takes_back)
