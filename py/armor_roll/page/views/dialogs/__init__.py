"""The dialogs. Each is a function from the state, and what the dialog is about, to its title and its content."""

from collections.abc import Callable

from armor_roll.page.views.dialogs import combatant, dice, picking, sheets, small
from armor_roll.page.views.dialogs.parts import Dialog
from armor_roll.page.views.kit.html import Html, button, buttons, fragment, icon, tag
from armor_roll.session.state import State

_DIALOGS: dict[str, Callable[..., Dialog | None]] = {
    "pad": dice.pad,
    "check": dice.check,
    "checks": dice.checks_for_all,
    "combatant": combatant.combatant,
    "menu": picking.menu,
    "weapons": picking.weapons,
    "distance": picking.distance,
    "blow": picking.blow,
    "editor": sheets.editor,
    "library": sheets.library,
    "review": sheets.review,
    "share": small.share,
    "add": small.add,
    "paste": small.paste,
    "steps": small.steps,
    "log": small.log,
}


def dialog(state: State) -> Html:
    """Empty if there is none, or if what it was about is gone."""
    name, *about = state.dialog or ("",)
    found = _DIALOGS[name](state, *about) if name in _DIALOGS else None
    if not found:
        return Html()
    close = button("", icon("cross"), "close", aria_label="Close")
    status = state.texts.get("status", "")
    return fragment(
        tag("header", tag("h2", found.title, id="dialog-title", dir="auto", tabindex=-1, autofocus=True), close),
        tag("div.sheet", found.content, id=f"sheet-{name}"),
        tag("p.status", status, role="status"),
        buttons(found.foot) if found.foot else None,
    )
