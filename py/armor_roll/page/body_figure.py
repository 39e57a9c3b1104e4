"""The figure of the body, shaded by the armor that this attack would meet at each part."""

from pyscript import document

from armor_roll.page.desk import Desk
from armor_roll.page.dom import Element
from armor_roll.page.events import listen


def attach(desk: Desk) -> None:
    for fold in document.querySelectorAll("[data-figure]"):
        _follow(desk, fold)


def _follow(desk: Desk, fold: Element) -> None:
    def draw(cause: object = None) -> None:
        if not fold.open or fold.closest("form").hidden:
            return
        armor = desk.rules.coverage(desk.scenario) if desk.scenario else {}
        chosen = fold.querySelector(":checked").value
        for label in fold.querySelectorAll("[data-spot]"):
            label.textContent = f"{armor[label.dataset.spot]:,}" if armor else ""
        for shape in fold.querySelectorAll("path"):
            part = shape.dataset.value
            shape.style.setProperty("--share", str(armor.get(part, 0) / max(1, *armor.values(), 0)))
            shape.classList.toggle("chosen", part == chosen)

    listen(fold, "toggle", draw)
    desk.changed.connect(draw)
    draw()
