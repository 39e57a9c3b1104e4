"""A combatant's condition at a glance."""

from armor_roll.fight.records import Combatant
from armor_roll.page.dom import Element, el
from armor_roll.wording import capital, figure


def condition(combatant: Combatant) -> list[Element]:
    sheet, wounds = combatant.sheet, combatant.condition
    parts = []
    for name, left, most in combatant.conduct.gauges(sheet, wounds):
        parts.append(el("span", "gauge", f"{name} {figure(left)} of {most:,}"))
        parts[-1].style.setProperty("--left", f"{100 * max(left, 0) // most if most else 100}%")
    if state := combatant.conduct.state(sheet, wounds):
        parts.append(el("em", "", capital(", ".join(state))))
    return parts


def brief(combatant: Combatant) -> str:
    """For a chip, such as `HP 6`. Empty when unhurt, which needs no look at the sheet."""
    if not (wounds := combatant.condition).lost:
        return ""
    gauges = combatant.conduct.gauges(combatant.sheet, wounds)
    return " · ".join(f"{name} {figure(left)}" for name, left, most in gauges if left < most)
