"""Merging another device's table into this one, and knowing whether this one has been exported."""

from armor_roll.fight import exchange
from armor_roll.fight.events import Event, id_after
from armor_roll.fight.history import History
from armor_roll.pairs import Pairs, changed
from armor_roll.rules import game_named
from armor_roll.session.recording import recorded
from armor_roll.session.registry import action
from armor_roll.session.state import TABLE, Notice, State
from armor_roll.session.steps import as_step
from armor_roll.wording import counted, isolated, joined, listed


def merged(state: State, export: exchange.Export) -> State:
    before = state.events
    new = exchange.news(before, export.events)
    was_exported = not has_unexported_changes(state)
    if new:
        state = _with_events(state, new, export.events)
    state, told = _with_options(state, export.options)
    if was_exported and not before.live:
        state = mark_exported(state)
    now = state.events.table.roster
    added = [id for id in now.by_id if id not in before.table.roster.by_id]
    renamed = [
        f"{isolated(now.by_id[id].sheet.combatant)} as {isolated(now.names[id])}"
        for id in added
        if now.names[id] != now.by_id[id].sheet.combatant
    ]
    deleted = len(before.table.roster.by_id.keys() - now.by_id.keys())
    text = joined(
        f"Added {counted(len(added), 'combatant')} and {counted(sum(each.kind == 'roll' for each in new), 'roll')}."
        if new
        else "The table already holds everything in that export.",
        f"Where a name was taken, both are kept: {listed(renamed[:5])}." if renamed else "",
        f"It had deleted {counted(deleted, 'combatant')}, which Deleted can restore." if deleted else "",
        told.text,
    )
    if added and not now.of(state.rules):
        state = state._replace(rules=now.by_id[added[0]].rules)
    return state.with_notice("import", Notice(text, told.buttons))._replace(view=TABLE)


def _with_events(state: State, new: list[Event], theirs: list[Event]) -> State:
    """One step. The table moves on to the file's fight, unless something has happened here that the file lacks."""
    before = state.events
    id = id_after(max(before.newest, *(each.id for each in new)))
    fight = before.table.current.get(state.rules) or id
    step = Event(id, "import", state.rules, fight, {}, "Import a table")
    state = state._replace(history=before.adding(*(each._replace(via=id) for each in new), step), redo=())
    their_table, in_file = History().adding(*theirs).table, {each.id for each in theirs}
    for rules in sorted({state.rules, *their_table.current}):
        ours, fight = before.table.current.get(rules, ""), their_table.current.get(rules, "")
        own = (each for each in before.live.values() if each.fight == ours and each.rules == rules)
        has_news = any(each.id not in in_file and each.name and each.kind != "import" for each in own)
        is_strange = ours and not any(each.fight == ours for each in theirs) and before.table.fight(rules).members
        stays = has_news or is_strange or not fight
        state = recorded(state, "resume", {}, needs=id, rules=rules, fight=ours if stays else fight)
        arrivals = [each for each in their_table.fight(rules).members if each not in before.table.roster.by_id]
        if stays and arrivals:
            state = recorded(state, "join", {"ids": arrivals}, needs=id, rules=rules)
    return state


def _with_options(state: State, theirs: dict[str, Pairs]) -> tuple[State, Notice]:
    """A device with none of its own takes the file's."""
    told, buttons = [], []
    for rules, options in theirs.items():
        keys = game_named(rules).scenario.keys
        words = listed(
            [keys[name].describe(keys[name].read(text)) for name, text in options.items()] or ["the defaults"]
        )
        if not state.options.get(rules):
            state = adopt_options(state, rules, options)
            told.append(f"Its table options are now yours: {words}.")
        elif options != state.options[rules]:
            told.append(f"Its table options ({words}) differ from yours, which stay.")
            buttons.append(("Use its options", "adopt-options", rules, options))
    return state, Notice(" ".join(told), tuple(buttons))


@action
def adopt_options(state: State, rules: str, options: Pairs) -> State:
    there = state._replace(rules=rules)
    changes = dict.fromkeys(there.table_options, "") | options
    adopted = there._replace(options={**state.options, rules: options})
    adopted = adopted.with_setup(there.setup._replace(pairs=changed(there.setup.pairs, changes)))
    adopted = as_step(there, "Use an export’s table options", adopted, says=False) if there.table_options else adopted
    return adopted._replace(rules=state.rules).with_notice("import", None)


def has_unexported_changes(state: State) -> bool:
    return bool(state.events.table.roster.by_id) and state.exported != state.events.newest


@action
def mark_exported(state: State, newest: str = "") -> State:
    """`newest` is the last event that the file holds."""
    return state._replace(exported=newest or state.events.newest).with_notice("export", None)
