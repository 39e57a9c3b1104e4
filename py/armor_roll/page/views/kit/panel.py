"""What a dialog is made of."""

from typing import NamedTuple

from armor_roll.page.views.kit.html import Content


class Panel(NamedTuple):
    """`foot` stays in place while the content scrolls."""

    title: str
    content: Content
    foot: Content = None
