"""Taking from another device's table what the GM picks. Nothing that is here is deleted or renamed."""

from collections.abc import Iterator
from typing import NamedTuple

from armor_roll.fight.differences import About, Difference, Picks, Take, differences
from armor_roll.fight.events import Added, Automated, Edited, Event, Merged, NewFight, Shelved
from armor_roll.fight.journal import Journal
from armor_roll.fight.ledger import Entry, Ledger, differing, plus
from armor_roll.fight.log import Sealed
from armor_roll.fight.saved.exports import Export
from armor_roll.fight.table import Combatant, Table
from armor_roll.jobs import Job
from armor_roll.rules.effects import Status
from armor_roll.scenario.names import Names

FIGHT = "fight"
"""The pick that says whose fight goes on."""


class Arrival(NamedTuple):
    """An export, with only the earlier logs that are news, and the ids of those here that they complete."""

    export: Export
    completed: tuple[str, ...] = ()
    usual_fight: Take | None = None
    """None if the file's fight is the same as this one, or one that is over here."""

    def goes_on(self, picks: Picks) -> bool:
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
    copies = ((each, log) for each in news for log in here.get(each.first, ()) if log.size and each.holds(log))
    completed = (log.id for each, log in copies if set(log.deleted_ids) <= set(each.deleted_ids))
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
    is_later = has_moved_on or (export.log.holds(ours) and there >= here)
    has_news = has_moved_on or export.log in news or (is_later and export.log.size == ours.size and there > here)
    if not export.table.fight.members or (table.fight.members and not has_news):
        return None
    return Take.THEIRS if is_later or not table.fight.members else Take.MINE


def newcomers(table: Table, found: list[Difference], picks: Picks) -> dict[str, Combatant]:
    """By their differences' keys. Only one whose name is taken gets a number, and none that another newcomer has."""
    added = ((each.key, each.outcomes[each.taken(picks)]) for each in found if each.adds(picks))
    wanted = {key: new for key, new in added if new and new.id not in table.roster}
    own = [each.name for each in table.roster.values()]
    free, numbered = Names(own), Names([*own, *(each.name for each in wanted.values())])
    for key, each in wanted.items():
        name = each.name if each.name not in free else numbered.claim(each.name)
        wanted[key] = each._replace(sheet=each.sheet.replace(combatant=free.claim(name)), status=each.status.wounds)
    return wanted


def merge(journal: Journal, arrival: Arrival, picks: Picks, ids: Iterator[str]) -> tuple[list[Event], list[Sealed]]:
    """The events, and the logs that they shelve."""
    table, theirs, goes_on = journal.table, arrival.export.table, arrival.goes_on(picks)
    found = [each for each in differences(journal, theirs) if not (each.is_older and each.taken(picks) is Take.MINE)]
    added, logs = tuple(newcomers(table, found, picks).values()), list(arrival.export.earlier)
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
    for id in sorted((theirs.roster if goes_on else wounds).keys() & table.roster.keys()):
        mine, other, take = table.roster[id], theirs.roster[id], wounds[id].taken(picks) if id in wounds else Take.MINE
        kept = ((id in wounds and wounds[id].outcomes[take]) or mine).status.wounds
        # What passes with a fight comes from the one that goes on.
        status = Status(kept.lost, (*kept.effects, *(other if goes_on else mine).status.passing.effects))
        events.append(_merged(next(ids), mine, status, other.hurts if id in wounds else mine.hurts, take))
    for each in found:
        if each.about is About.SHEET and each.theirs.id in table.roster:
            events.append(_edited(next(ids), table.roster[each.theirs.id], each, each.taken(picks)))
    return events, logs


def _edited(id: str, mine: Combatant, found: Difference, take: Take) -> Edited:
    sheet = found.theirs.sheet.replace(combatant=mine.name) if take is Take.THEIRS else mine.sheet
    answer = [id] if found.is_question or found.is_older or take is not Take.THEIRS else []
    edits = tuple(dict.fromkeys((*found.theirs.edits, *mine.edits, *answer)))
    return Edited(id, mine.id, sheet, sheet.places_in(mine.sheet), edits)


def _merged(id: str, mine: Combatant, status: Status, theirs: Ledger, take: Take) -> Merged:
    """An entry that the GM has overruled gets a higher revision, so that the other device follows and does not ask."""
    entries, lost = {}, status.lost
    for cause, (own, other) in differing(mine.hurts, theirs).items():
        newest = max(own, other, key=lambda each: each.rank)
        kept = {Take.MINE: own, Take.THEIRS: other, Take.BOTH: newest}[take]
        if (entry := Entry(*kept[:2], newest.revision + (kept[:2] != newest[:2]), *newest[3:])) != own:
            entries[cause], lost = entry, plus(lost, own.lost)
    more, healed = plus(lost, mine.status.lost, -1), plus(mine.status.lost, lost, -1)
    return Merged(id, mine.id, more, healed, status.beyond(mine.status), mine.status.beyond(status), entries)
