"""Taking from another device's table what the GM picks. Nothing that is here is deleted or renamed."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from armor_roll.fight.differences import About, Difference, Take, differences, same_pieces
from armor_roll.fight.events import Added, Automated, Edited, Event, Merged, NewFight, Shelved
from armor_roll.fight.journal import Journal
from armor_roll.fight.log import Sealed
from armor_roll.fight.saved.exports import Export
from armor_roll.fight.table import Change, Combatant, Table, beyond, less, unseen
from armor_roll.jobs import Job
from armor_roll.scenario.names import Names

FIGHT = "fight"
"""The pick that says whose fight goes on."""


class Arrival(NamedTuple):
    """An export, with only the earlier logs that are news, and the ids of those here that they complete."""

    export: Export
    completed: tuple[str, ...] = ()
    usual_fight: Take | None = None
    """None if the file's fight is the same as this one, or one that is over here."""

    def goes_on(self, picks: Mapping[str, Take]) -> bool:
        return self.usual_fight is not None and picks.get(FIGHT, self.usual_fight) is Take.THEIRS


def arriving(journal: Journal, export: Export) -> Job[Arrival]:
    ours, here, news = (yield from journal.sealed()), dict[str, list[Sealed]](), []
    export = export._replace(log=_with_own_deleted(journal, export.log))
    for each in (ours, *journal.earlier):
        here.setdefault(each.first, []).append(each)
    for each in (*export.earlier, export.log):
        has_lines = each.size and not any(log.holds(each) for log in here.get(each.first, ()))
        if has_lines or any(id not in journal.deleted and id not in journal.table.roster for id in each.deleted_ids):
            news.append(_with_own_deleted(journal, each))
        yield 1
    completed = (
        log.id
        for each in news
        for log in here.get(each.first, ())
        if log.size and each.holds(log) and set(log.deleted_ids) <= set(each.deleted_ids)
    )
    kept = tuple(id for id in completed if id != journal.table.fight.prologue)
    return Arrival(export._replace(earlier=tuple(news)), kept, _usual_fight(journal.table, ours, export, news))


def _with_own_deleted(journal: Journal, sealed: Sealed) -> Sealed:
    """One that both devices have deleted comes back as it was here."""
    own = {id: journal.restored(id) for id in sealed.deleted_ids if id in journal.deleted}
    return sealed.with_deleted((sealed.deleted() | own).values()) if own else sealed


def _usual_fight(table: Table, ours: Sealed, export: Export, news: list[Sealed]) -> Take | None:
    """The file's, if all that has happened in this one has happened there too."""
    here, there = ((each.round, len(each.done), len(each.begun)) for each in (table.fight, export.table.fight))
    has_moved_on = ours.size and any(each.holds(ours) for each in export.earlier)
    is_further = (export.log.holds(ours) and there > here) if export.log.size == ours.size else export.log in news
    if not export.table.fight.members or (
        table.fight.members and not (has_moved_on or is_further or export.log in news)
    ):
        return None
    is_behind = has_moved_on or (export.log.holds(ours) and there >= here)
    return Take.THEIRS if is_behind or not table.fight.members else Take.MINE


def newcomers(table: Table, found: list[Difference], picks: Mapping[str, Take]) -> dict[str, Combatant]:
    """By their differences' keys. Only one whose name is taken gets a number, and none that another newcomer has."""
    wanted = {
        each.key: new
        for each in found
        if (new := each.outcomes[each.taken(picks)]) and new.id not in table.roster and each.adds(picks)
    }
    own = [each.name for each in table.roster.values()]
    free, numbered = Names(own), Names([*own, *(each.name for each in wanted.values())])
    for key, each in wanted.items():
        name = each.name if each.name not in free else numbered.claim(each.name)
        wanted[key] = each._replace(sheet=each.sheet.replace(combatant=free.claim(name)), status=each.status.wounds)
    return wanted


def merge(
    journal: Journal, arrival: Arrival, picks: Mapping[str, Take], ids: Iterator[str]
) -> tuple[list[Event], list[Sealed]]:
    """The events, and the logs that they shelve."""
    table, theirs, goes_on = journal.table, arrival.export.table, arrival.goes_on(picks)
    found, logs = list(differences(journal, theirs)), list(arrival.export.earlier)
    added = tuple(newcomers(table, found, picks).values())
    events: list[Event] = [Added(next(ids), added)]
    events += [Automated(next(ids), side, True) for side in sorted(theirs.automatic) if not table.roster]
    joining, completed = tuple(each.id for each in added if each.id in theirs.fight.members), arrival.completed
    if goes_on:
        logs = [*logs, arrival.export.log]
        own = [each for each in journal.closing() if each.deleted_ids or not any(log.holds(each) for log in logs)]
        events.append(NewFight(next(ids), theirs.fight._replace(prologue=arrival.export.log.id)))
        logs, joining, completed = [*own, *logs], table.fight.members, (*completed, table.fight.prologue)
    events += [Shelved(next(ids), tuple(each.id for each in logs), completed), Added(next(ids), (), joining)]
    for event in events:
        table = event.after(table)
    wounds = {each.theirs.id: each for each in found if each.about is About.WOUNDS}
    for id, other in theirs.roster.items():
        if id in table.roster and (goes_on or id in wounds):
            take = wounds[id].taken(picks) if id in wounds else Take.MINE
            events.append(_merged(next(ids), table.roster[id], other, wounds.get(id), take, goes_on))
    for each in found:
        if each.about is About.SHEET and (mine := table.roster.get(each.theirs.id)):
            events.append(_edited(next(ids), mine, each.theirs, each.taken(picks)))
    return events, logs


def _edited(id: str, mine: Combatant, other: Combatant, take: Take) -> Edited:
    edits = (*other.edits, *unseen(mine.edits, other.edits))
    if take is not Take.THEIRS:
        return Edited(id, mine.id, mine.sheet, same_pieces(mine.sheet, mine.sheet), (*edits, Change(id)))
    return Edited(id, mine.id, other.sheet.replace(combatant=mine.name), same_pieces(mine.sheet, other.sheet), edits)


def _merged(id: str, mine: Combatant, other: Combatant, found: Difference | None, take: Take, goes_on: bool) -> Merged:
    """What passes with a fight comes from the one that goes on."""
    passing, wounds = (
        (other if goes_on else mine).status.passing,
        ((found and found.outcomes[take]) or mine).status.wounds,
    )
    hurts = other.hurts if found else ()
    news, more = unseen(hurts, mine.hurts), less(wounds.lost, mine.status.lost)
    is_healed = any(lost < 0 for change in news for lost in change.lost.values())
    is_asked = bool(found and found.is_question)
    replaces = take is Take.THEIRS and bool(is_asked or is_healed or reduce(less, (each.lost for each in news), more))
    if is_asked:
        # The answer is a change too, so that the other device takes it and does not ask again.
        dropped = {Take.MINE: news, Take.THEIRS: unseen(mine.hurts, hurts), Take.BOTH: []}[take]
        news = [*news, Change(id, drops=tuple(each.id for each in dropped))]
    was, now = (mine.status.passing if replaces else mine.status).effects, (*wounds.effects, *passing.effects)
    return Merged(
        id, mine.id, wounds.lost if replaces else more, beyond(now, was), beyond(was, now), replaces, hurts, tuple(news)
    )
