"""The review of a table from another device. It says all that importing would do, and asks where both sides changed."""

from collections.abc import Iterator, Mapping

from armor_roll.fight.differences import About, Difference, Take, differences
from armor_roll.fight.merging import FIGHT, Arrival, newcomers
from armor_roll.fight.table import Table
from armor_roll.page.views.fight import health
from armor_roll.page.views.kit.html import Content, Html, button, chip, chips, hint, tag
from armor_roll.page.views.kit.paging import page_of
from armor_roll.page.views.kit.panel import Panel
from armor_roll.pairs import Pairs
from armor_roll.rules.referee import Sheet
from armor_roll.scenario import differences as keys
from armor_roll.session.saving.arrivals import OPTIONS, usual_options
from armor_roll.session.state import Dialog, State
from armor_roll.wording import counted, isolated, joined, listed

_WHOSE = {Take.MINE: "Keep mine", Take.THEIRS: "Take the file’s", Take.BOTH: "Both"}
_MOST_CHANGES_TOLD = 6


def review(state: State, dialog: Dialog) -> Panel | None:
    if not state.desk.arrivals:
        return None
    arrival, takes = state.desk.arrivals[0], state.desk.takes
    state = state._replace(rules=arrival.export.table.rules)
    table, found = state.table, list(differences(state.journal, arrival.export.table))
    named = {key: each.name for key, each in newcomers(table, found, takes).items()}
    shown, more = page_of(state.viewing, "arrival", sorted(found, key=lambda each: not each.is_question))
    rows = [_difference(table, each, takes, named.get(each.key, "")) for each in shown]
    earlier = sum(each != arrival.export.log or not arrival.goes_on(takes) for each in arrival.export.earlier)
    content = (
        hint("Nothing here is deleted or renamed, and one Undo takes the import back."),
        tag("ul.arrival", _about_the_table(state, arrival, takes), rows),
        more,
        hint(f"The log gains {counted(earlier, 'earlier fight')}." if earlier else ""),
    )
    foot = button("", "Discard", "discard-arrival"), button(".primary", "Import", "merge-arrival")
    return Panel(f"Import a table: {state.game.title}", content, foot)


def _row(title: str, told: str, key: str, labels: Mapping[Take, Content], taken: Take, is_question: bool) -> Html:
    picks = [chip(label, take is taken, "take", key, take) for take, label in labels.items()]
    return tag(
        "li.question" if is_question else "li", tag("p", tag("b", title, dir="auto"), " ", told), chips("", picks)
    )


def _label(name: str, detail: str = "") -> Content:
    return tag("b", name), tag("small", detail) if detail else None


def _difference(table: Table, found: Difference, takes: Mapping[str, Take], added_as: str) -> Html:
    name, age = table.roster.get(found.theirs.id, found.theirs).name, "older" if found.is_older else "newer"
    labels: dict[Take, Content] = {take: _label(_WHOSE[take]) for take in found.outcomes}
    if found.about is About.NEW:
        told, labels = (
            "is new here.",
            {Take.THEIRS: _label("Add", health.in_words(table, found.theirs)), Take.MINE: _label("Leave out")},
        )
    elif found.about is About.DELETED:
        told, labels = "was deleted here.", {Take.THEIRS: _label("Restore"), Take.MINE: _label("Leave deleted")}
    elif found.about is About.WOUNDS:
        told = "has other wounds on each side." if found.is_question else f"has {age} wounds in the file."
        labels = {
            take: _label(_WHOSE[take], health.in_words(table, each)) for take, each in found.outcomes.items() if each
        }
    else:
        mine, theirs = found.outcomes[Take.MINE], found.outcomes[Take.THEIRS]
        how = "was edited on both sides" if found.is_question else f"has a sheet that is {age} in the file"
        told = f"{how}. {_changes(mine.sheet, theirs.sheet) if mine and theirs else ''}"
    renamed = f"The name is taken, so the file’s comes as {isolated(added_as)}." if added_as not in ("", name) else ""
    return _row(name, joined(told, renamed), found.key, labels, found.taken(takes), found.is_question or bool(renamed))


def _changes(mine: Sheet, theirs: Sheet) -> str:
    told = list(keys.differences(mine, theirs))
    more = [f"{len(told) - _MOST_CHANGES_TOLD} more"] if told[_MOST_CHANGES_TOLD:] else []
    return f"From mine to the file’s: {'; '.join((*told[:_MOST_CHANGES_TOLD], *more))}." if told else ""


def _about_the_table(state: State, arrival: Arrival, takes: Mapping[str, Take]) -> Iterator[Html]:
    if arrival.usual_fight and state.table.fight.members:
        mine, theirs = state.table.fight, arrival.export.table.fight
        labels = {
            Take.MINE: _label("Mine", f"round {mine.round}"),
            Take.THEIRS: _label("The file’s", f"round {theirs.round}"),
        }
        told = "Which goes on? The other’s log is kept."
        yield _row(
            "The fight.", told, FIGHT, labels, takes.get(FIGHT, arrival.usual_fight), arrival.usual_fight is Take.MINE
        )
    if usual := usual_options(state, arrival):
        both = (Take.MINE, state.table_options), (Take.THEIRS, arrival.export.options)
        labels = {take: _label(_WHOSE[take], _in_words(state, options)) for take, options in both}
        yield _row("Table options", "differ.", OPTIONS, labels, takes.get(OPTIONS, usual), usual is Take.MINE)


def _in_words(state: State, options: Pairs) -> str:
    known = state.game.scenario.keys
    return listed([known[name].describe(known[name].read(text)) for name, text in options.items()] or ["the defaults"])
