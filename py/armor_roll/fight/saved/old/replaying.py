"""A game's part of a format 2 history, as a journal.

Format 2 kept a status for each combatant in each fight, and any event could belong to any fight. What came after the
last change of fight becomes steps, as far as the last thousand events go, and can be undone and taken back.
All the rest becomes a snapshot and sealed logs.
"""

from collections.abc import Iterable, Iterator

from armor_roll.fight import events as new
from armor_roll.fight import log
from armor_roll.fight.journal import Journal, Step
from armor_roll.fight.ledger import Entry, noting
from armor_roll.fight.saved.old.format_2 import Event
from armor_roll.fight.saved.old.translating import Translator, line_of
from armor_roll.fight.table import Combatant, Fight, Table
from armor_roll.jobs import Job
from armor_roll.rules.effects import Status
from armor_roll.scenario.names import Names

_PER_SLICE, _MOST_STEPS = 20, 1000
_MOVES_HOME = ("add", "apply", "check", "lose", "set", "heal", "toggle")


class _OldFight:
    def __init__(self, id: str) -> None:
        self.fight, self.name, self.at = Fight(id), "Single rolls", 0
        self.lines: list[new.Line] = []
        self.deleted: list[Combatant] = []
        self.wounded: dict[str, Combatant] = {}
        """Those who have a status of their own in this fight, as they were when it was last left."""


class Replay(Translator):
    def __init__(self, rules: str) -> None:
        super().__init__(rules)
        self._fights: dict[str, _OldFight] = {}
        self._now = _OldFight("")
        self._homes: dict[str, _OldFight] = {}
        """The last fight that wounded each combatant, whose status it brought to any other."""
        self._imported: set[str] = set()
        self._start, self._lines_at_start = self.table, 0
        self._steps: list[Step] = []

    def play(self, events: list[Event], live: set[str]) -> Job[None]:
        """`events` are the live ones and the rolls that were struck out, in the order in which they count."""
        applying = {each.needs: each for each in events if each.kind == "apply"}
        rolls = {each.id: each for each in events if each.kind == "roll"}
        for at, event in enumerate(events):
            if len(events) - at == _MOST_STEPS:
                self._start_here()
            if event.id not in live:
                self._strike_out(event)
                continue
            if event.fight != self._now.fight.id or not self._fights:
                self._go_to(event)
            if event.kind == "roll":
                wounds = applying.get(event.id)
                if not wounds or events[at + 1 : at + 2] != [wounds]:
                    self._do(event, self.attack(event, None, is_made_now=True, is_told_now=not wounds))
            elif event.kind == "apply":
                roll = rolls.get(event.needs, event._replace(data={}))
                named = event._replace(name=roll.name or event.name)
                self._do(named, self.attack(roll, event, is_made_now=events[at - 1] is roll, is_told_now=True))
            else:
                self._do(event, self.events(event))
            if at % _PER_SLICE == 0:
                yield at / len(events)

    def _strike_out(self, roll: Event) -> None:
        line = line_of(roll, roll.id, is_taken_back=True)
        if roll.fight == self._now.fight.id:
            self._do(roll._replace(name=""), [new.Noted(roll.id, line)])
        else:
            self._fights.setdefault(roll.fight, _OldFight(roll.fight)).lines.append(line)

    def _do(self, cause: Event, events: Iterable[new.Event]) -> None:
        done, now = [], self._now
        for event in events:
            before, self.table = self.table, event.after(self.table)
            now.lines += filter(None, [event.line(before)])
            done.append(event)
            for id in self._touched(cause, event, before):
                if id in before.roster or self.table.roster[id].status.lost:
                    now.wounded[id] = self.table.roster[id]
                if cause.via and id not in before.roster:
                    self._imported.add(id)
                if id not in self._homes or (cause.kind in _MOVES_HOME and id != getattr(event, "attacker", "")):
                    self._homes[id] = now
        now.at = cause.at // 1000 if cause.kind in ("roll", "apply") or not now.at else now.at
        if cause.name:
            self._steps.append(Step(cause.id, tuple(done), cause.name, len(self._steps) + 1, cause.at // 1000))
        elif self._steps and self._steps[-1].name and cause.kind != "roll":
            self._steps[-1] = self._steps[-1]._replace(events=(*self._steps[-1].events, *done))
        else:
            self._steps.append(Step(cause.id, tuple(done), "", len(self._steps) + 1, cause.at // 1000))

    def _touched(self, cause: Event, event: new.Event, before: Table) -> Iterator[str]:
        roster = self.table.roster
        if roster is not before.roster:
            yield from (
                id
                for id, each in roster.items()
                if id not in before.roster or each.status is not before.roster[id].status
            )
        if isinstance(event, new.Personal) and event.who in roster and cause.kind in (*_MOVES_HOME, "turn"):
            yield event.who
        if self.table.fight.round != before.fight.round:
            yield from self.table.fight.members

    def _leave(self) -> None:
        now, table = self._now, self.table
        now.fight, now.name = table.fight, log.name_of(table)
        now.deleted += table.deleted
        now.wounded = {id: table.roster[id] for id in now.wounded if id in table.roster}
        self.table = table._replace(deleted=())

    def _go_to(self, event: Event) -> None:
        self._leave()
        now = self._now = self._fights.setdefault(event.fight, _OldFight(event.fight))
        healed, everyone = set(event.data["healed"] if event.kind == "fight" else ()), []
        for id, each in self.table.roster.items():
            was = now.wounded.get(id) or self._homes[id].wounded.get(id) or Combatant(id, each.sheet)
            each = each._replace(status=_refitted(self.table, was, each), hurts=was.hurts)
            if id in healed:
                hurts = each.hurts
                if each.status.wounds != Status():
                    hurts = noting(hurts, event.id, Entry(), each.status.wounds, Status())
                now.wounded[id] = each = each._replace(status=Status(), hurts=hurts)
                self._homes[id] = now
            everyone.append(each)
        members = tuple(id for id in now.fight.members if id in self.table.roster)
        begun = {id: attacks for id, attacks in now.fight.begun.items() if id in members}
        fight = now.fight._replace(
            members=members, begun=begun, given=now.fight.given if now.fight.given in members else ""
        )
        self.table = self.table.with_(*everyone)._replace(fight=fight)
        self._start_here()

    def _start_here(self) -> None:
        self._start, self._lines_at_start, self._steps = self.table, len(self._now.lines), []

    def journal(self, keeps_steps: bool) -> Job[Journal]:
        renamed, now = self._renamed(), self._now
        if renamed or not keeps_steps:
            self._leave()
            self.table = self.table.with_(*renamed)
            self._start_here()
        shelf, start = {}, self._start
        for each in self._fights.values():
            lines = each.lines[: self._lines_at_start] if each is now else each.lines
            if lines or each.deleted:
                sealed = yield from log.sealed(each.at, each.name, lines, each.deleted)
                shelf[sealed.id] = sealed
                start = start._replace(fight=start.fight._replace(prologue=sealed.id)) if each is now else start
            yield 1
        first = Step("upgraded", (new.Snapshot("upgraded", start._replace(earlier=tuple(shelf))),), at=now.at)
        return Journal(start.rules, (first, *(step for step in self._steps if step.events)), shelf=shelf)

    def _renamed(self) -> list[Combatant]:
        """Where merged tables both had an Orc, format 2 showed a number on the imported one, and saved none."""
        everyone = sorted(self.table.roster.values(), key=lambda each: each.id in self._imported)
        first = {each.name: each.id for each in reversed(everyone)}
        names = Names(first)
        return [
            each._replace(sheet=each.sheet.replace(combatant=names.claim(each.name)))
            for each in everyone
            if first[each.name] != each.id
        ]


def _refitted(table: Table, was: Combatant, now: Combatant) -> Status:
    if was.sheet is now.sheet:
        return was.status
    return table.referee.refitted(was.status, now.sheet.places_in(was.sheet))
