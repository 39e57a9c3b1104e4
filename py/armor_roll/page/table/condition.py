"""A combatant's condition at a glance."""

from armor_roll.errors import InputError
from armor_roll.fight.records import Combatant
from armor_roll.page.dom import Element, el
from armor_roll.wording import capital, figure


def condition(combatant: Combatant) -> list[Element]:
    sheet, wounds = combatant.sheet, combatant.condition
    parts = []
    for name, left, most in combatant.conduct.gauges(sheet, wounds):
        parts.append(el("span", "gauge", f"{name} {figure(left)}/{most:,}"))
        parts[-1].style.setProperty("--left", f"{100 * max(left, 0) // most if most else 100}%")
    if state := combatant.conduct.state(sheet, wounds):
        parts.append(el("em", "", capital(", ".join(state))))
    return parts


def brief(combatant: Combatant) -> str:
    """For a chip, such as `HP 6` or `dead`. Empty when unhurt, which needs no look at the sheet."""
    if not (wounds := combatant.condition).lost:
        return ""
    try:
        sheet, conduct = combatant.sheet, combatant.conduct
    except InputError:
        return "unreadable"
    if conduct.is_out(sheet, wounds):
        return conduct.state(sheet, wounds)[0]
    return " · ".join(f"{name} {figure(left)}" for name, left, most in conduct.gauges(sheet, wounds) if left < most)
