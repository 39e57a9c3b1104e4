"""What there is to share, and what sharing it would give away."""

from typing import NamedTuple

from armor_roll import chat
from armor_roll.links import Link, write_link
from armor_roll.replays import replayed
from armor_roll.session.fight.planning import lineup
from armor_roll.session.roll.showing import on_show
from armor_roll.session.state import FIGHT, State
from armor_roll.wording import isolated

LONGEST_MESSAGE = 2000
"""Discord's limit."""


class Shareable(NamedTuple):
    name: str
    link: str
    sentence: str = ""
    warning: str = "A link shows every figure, the foe’s HP and DR too."
    can_hide: bool = False


def choices(state: State) -> list[Shareable]:
    """The dialog may be about a combatant, and its detail is the choice that is made."""
    if state.dialog and state.dialog.about:
        saved = state.table.roster.get(state.dialog.about)
        warning = "The link holds the whole sheet, unhurt."
        return [Shareable(saved.name, write_link(state.rules, saved.sheet.pairs()), warning=warning)] if saved else []
    hides, shown = state.viewing.hides_health, on_show(state)
    links = shown.links if shown else ()
    found = [_roll(each, hides, is_one_of_many=len(links) > 1) for each in links]
    scenario = next(iter(lineup(state).scenarios), None) if state.view == FIGHT else state.scenario
    if scenario and hides:
        link = str(Link(state.game, state.game.without_health(scenario)))
        found.append(Shareable("The set-up", link, warning=_HIDDEN, can_hide=True))
    elif scenario:
        found.append(Shareable("The set-up", str(Link(state.game, scenario)), can_hide=True))
    if scenario and state.view != FIGHT and (pinned := state.pinned):
        found.append(Shareable("The comparison", str(Link(state.game, scenario, pinned=pinned))))
    return found


def chosen(state: State) -> Shareable | None:
    found = choices(state)
    name = state.dialog.detail if state.dialog else ""
    return next((each for each in found if each.name == name), found[0] if found else None)


_HIDDEN = "The link holds nothing from which the target’s health can be read. It still shows the armor."


def _roll(text: str, hides: bool, is_one_of_many: bool) -> Shareable:
    link, roll, story = replayed(text)
    name = f"The roll on {isolated(link.scenario.target)}" if is_one_of_many else "This roll"
    if not hides:
        return Shareable(name, text, story.sentence, can_hide=True)
    secret = str(link._replace(scenario=link.game.without_health(link.scenario)))
    warning = _HIDDEN
    if (harm := replayed(secret).roll.harm) != roll.harm:
        warning = (
            f"This harm depends on HP, because a limb can take only so much. The link shows {harm:,}, which is before "
            f"that limit, and not the {roll.harm:,} that was dealt: saying {roll.harm:,} would give the HP away."
        )
    return Shareable(name, secret, replayed(secret).story.sentence, warning, can_hide=True)


def log_in_parts(state: State) -> list[str]:
    """This fight's log, oldest first, in pieces that each fit a chat message."""
    parts = [""]
    for entry in reversed([each for each in state.journal.lines() if not each.is_taken_back]):
        line = chat.plain(entry.text)
        if parts[-1] and chat.length(f"{parts[-1]}\n{line}") > LONGEST_MESSAGE:
            parts.append("")
        parts[-1] += f"\n{line}" if parts[-1] else line
    return parts if parts[0] else []
