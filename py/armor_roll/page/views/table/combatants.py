"""The card of saved combatants, and the dialogs that add to a fight and start a new one."""

from collections.abc import Iterator

from armor_roll.fight.table import Combatant, Side, Table
from armor_roll.page.views.fight import health
from armor_roll.page.views.kit.html import Html, button, buttons, card, chip, chips, fold, fragment, hint, icon, tag
from armor_roll.page.views.kit.paging import page_of
from armor_roll.page.views.kit.panel import Panel
from armor_roll.page.views.table.files import file_picker
from armor_roll.rules.effects import Status
from armor_roll.session.roster import drafts
from armor_roll.session.state import Dialog, State
from armor_roll.wording import capital, isolated

_WHAT_FOR = "Save your party and their foes here, and the page runs the whole fight: turns, wounds and conditions."


def combatants(state: State) -> Html:
    table, members = state.table, set(state.table.fight.members)
    everyone, is_open = table.roster.values(), "bench" in state.viewing.folds
    benched = [each for each in everyone if each.id not in members]
    lines = [_line(table, each, False) for each in benched] if is_open else None
    return card(
        "Combatants",
        "people",
        _waiting(state),
        [_side(table, side, [each for each in everyone if each.side is side and each.id in members]) for side in Side],
        hint("" if everyone else _WHAT_FOR),
        fold(f"Not in this fight ({len(benched)})", lines, data_fold="bench", open=is_open) if benched else None,
        _deleted(state),
        buttons(
            button(".primary", (icon("plus"), "New combatant"), "new-combatant"),
            button("", "Paste a stat block", "open-dialog", "paste"),
            button("", "Save the target from One hit", "save-target"),
        ),
        corner=button(".corner", "New fight", "open-dialog", "new-fight") if everyone else None,
    )


def _waiting(state: State) -> Iterator[Html]:
    def notice(text: str, *dialog: str) -> Html:
        return tag("div.notice", tag("p", text), button("", "Go on", "open-dialog", *dialog))

    for key, draft in drafts.unsaved(state).items():
        yield notice(
            f"{isolated(draft.pairs.get('combatant', '')) or 'A new combatant'} has unsaved changes.", "editor", key
        )
    if state.review:
        yield notice("An import is waiting for your review.", "review")
    if state.desk.arrivals:
        yield notice("A table is waiting for your review.", "arrival")


def _side(table: Table, side: Side, members: list[Combatant]) -> Html | None:
    if not members:
        return None
    is_automatic, ids = side in table.automatic, [each.id for each in members]
    heading = tag(
        "div.side",
        tag("h3", capital(side)),
        chip(
            "Auto-roll", is_automatic, "automate", side, not is_automatic, aria_label=f"Auto-roll the {side}’s checks"
        ),
        button(".chip", "Bench all", "take-part", ids, False, aria_label=f"Bench all of the {side}"),
        data_side=side,
    )
    return fragment(heading, [_line(table, each, True) for each in members])


def _line(table: Table, combatant: Combatant, is_member: bool) -> Html:
    label, move = (
        (tag("b", combatant.name, dir="auto"), health.gauges(table, combatant)),
        "Bench" if is_member else "Bring in",
    )
    return tag(
        "div.combatant",
        button(".opens", label, "open-dialog", "combatant", combatant.id),
        button(
            ".corner",
            move,
            "take-part",
            [combatant.id],
            not is_member,
            aria_label=f"{move}: {isolated(combatant.name)}",
        ),
    )


def _deleted(state: State) -> Html | None:
    journal, is_open = state.journal, "deleted" in state.viewing.folds
    ids, more = page_of(state.viewing, "deleted", journal.deleted if is_open else ())
    lines = [
        tag("li", tag("span", journal.restored(id).name, dir="auto"), button("", "Restore", "restore", id))
        for id in ids
    ]
    title = f"Deleted ({len(journal.deleted):,})"
    return fold(title, tag("ul.entries", lines), more, data_fold="deleted", open=is_open) if journal.deleted else None


def add(state: State, dialog: Dialog) -> Panel:
    table = state.table
    ways = buttons(
        button(".primary", "New combatant", "new-combatant"),
        button("", "Paste a stat block", "open-dialog", "paste"),
        file_picker(),
    )
    saved = [
        chip(each.name, False, "take-part", [id], True)
        for id, each in table.roster.items()
        if id not in table.fight.members
    ]
    return Panel("Add to the fight", (ways, chips("Saved, and not in this fight", saved) if saved else None))


def new_fight(state: State, dialog: Dialog) -> Panel:
    table = state.table
    hurt = [
        each for side in Side for each in table.roster.values() if each.side is side and each.status.wounds != Status()
    ]
    lines = [
        tag(
            "li",
            tag("span", tag("b", each.name, dir="auto"), " ", tag("small", health.in_words(table, each))),
            data_side=each.side,
        )
        for each in hurt
    ]
    told = hint("This fight’s log is sealed, and stays under Earlier fights. Undo reopens it.")
    if not hurt:
        return Panel("New fight", (told, hint("Nobody is wounded.")), button(".primary", "Start", "new-fight", []))
    ways = (
        button("", "Heal nobody", "new-fight", []),
        button("", "Heal everyone", "new-fight", list(Side)),
        button(".primary", "Heal only the foes", "new-fight", [Side.FOES]),
    )
    return Panel("New fight: heal the wounded?", (told, tag("ul.entries.wounded", lines)), ways)
