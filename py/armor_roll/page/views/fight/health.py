"""A combatant's gauges and conditions."""

from armor_roll.fight.table import Combatant, Table
from armor_roll.page.views.kit.html import Html, tag
from armor_roll.rules.referee import Gauge
from armor_roll.wording import capital, figure, isolated, joined


def bar(gauge: Gauge) -> str:
    """For `data_style`."""
    return f"--left:{max(gauge.left, 0) * 100 // max(gauge.most, 1)}%"


def gauges(table: Table, combatant: Combatant) -> Html:
    drawn = [
        tag("span.gauge", f"{each.name} {figure(each.left)}/{each.most:,}", " ", data_style=bar(each))
        for each in table.referee.gauges(combatant.sheet, combatant.status)
    ]
    conditions = ", ".join(table.presenter.conditions(combatant.sheet, combatant.status))
    return tag("span.condition", drawn, tag("em", capital(conditions)) if conditions else None)


def change_in_words(before: Table, after: Table, id: str) -> str:
    """Such as `Orc: HP 12 → 5; shock −4.`"""
    both = before.roster[id].fighter[1:], after.roster[id].fighter[1:]
    was, now = (before.referee.gauges(*each) for each in both)
    moved = [
        f"{old.name} {figure(old.left)} → {figure(new.left)}" for old, new in zip(was, now, strict=True) if old != new
    ]
    had, has = (before.presenter.conditions(*each) for each in both)
    told = joined(", ".join(moved), ", ".join(each for each in has if each not in had), by="; ")
    return f"{isolated(after.roster[id].name)}: {told}." if told else ""


def in_words(table: Table, combatant: Combatant) -> str:
    _, sheet, status = combatant.fighter
    left = (
        f"{each.name} {figure(each.left)}/{each.most:,}"
        for each in table.referee.gauges(sheet, status)
        if each.left < each.most
    )
    return ", ".join(dict.fromkeys((*left, *table.presenter.conditions(sheet, status.wounds)))) or "unhurt"
