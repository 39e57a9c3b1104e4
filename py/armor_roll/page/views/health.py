"""A combatant's gauges and conditions."""

from typing import Any

from armor_roll.page.views.kit.html import Html, tag
from armor_roll.rules.referee import Fighter, Gauge, Referee
from armor_roll.wording import capital, figure, isolated, joined


def bar(gauge: Gauge) -> str:
    """For `data_style`."""
    return f"--left:{max(gauge.left, 0) * 100 // max(gauge.most, 1)}%"


def gauges(referee: Referee[Any, Any], fighter: Fighter[Any, Any]) -> Html:
    drawn = [
        tag("span.gauge", f"{each.name} {figure(each.left)}/{each.most:,}", " ", data_style=bar(each))
        for each in referee.gauges(fighter.sheet, fighter.status)
    ]
    conditions = ", ".join(referee.conditions(fighter.sheet, fighter.status))
    return tag("span.condition", drawn, tag("em", capital(conditions)) if conditions else None)


def change_in_words(referee: Referee[Any, Any], before: Fighter[Any, Any], after: Fighter[Any, Any]) -> str:
    """Such as `Orc: HP 12 → 5; shock −4.`"""
    was, now = (referee.gauges(each.sheet, each.status) for each in (before, after))
    moved = [
        f"{old.name} {figure(old.left)} → {figure(new.left)}" for old, new in zip(was, now, strict=True) if old != new
    ]
    had = referee.conditions(before.sheet, before.status)
    gained = [each for each in referee.conditions(after.sheet, after.status) if each not in had]
    told = joined(", ".join(moved), ", ".join(gained), by="; ")
    return f"{isolated(after.name)}: {told}." if told else ""


def in_words(referee: Referee[Any, Any], fighter: Fighter[Any, Any]) -> str:
    left = ", ".join(
        f"{each.name} {figure(each.left)}"
        for each in referee.gauges(fighter.sheet, fighter.status)
        if each.left < each.most
    )
    conditions = ", ".join(referee.conditions(fighter.sheet, fighter.status))
    return f"{isolated(fighter.name)} now: {joined(left, conditions, by='; ') or 'unhurt'}."
