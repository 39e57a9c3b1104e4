"""Markup that is safe by construction: only `Html` goes in as it is, and every other string goes in as text."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from armor_roll.codec import dumps


class Html(str):
    __slots__ = ()


Content: TypeAlias = str | Iterable["Content"] | None

_VOID = frozenset(("input", "br", "img"))


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def fragment(*content: Content) -> Html:
    parts = []
    for each in content:
        if type(each) is Html:
            parts.append(each)
        elif isinstance(each, str):
            parts.append(Html(escaped(each)))
        elif each is not None:
            parts.append(fragment(*each))
    return Html("".join(parts))


@cache
def _start(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    return name, f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}"


def tag(selector: str, /, *content: Content, **attributes: object) -> Html:
    """An element such as `p.hint`. In an attribute's name `_` stands for `-`. True is bare; None or False is left out.

    The page's policy forbids `style`. Custom properties go in `data_style`, which `static/draw.js` applies.
    """
    name, start = _start(selector)
    for attribute, value in attributes.items():
        if value is True:
            start += f" {attribute.replace('_', '-')}"
        elif value is not None and value is not False:
            start += f' {attribute.replace("_", "-")}="{escaped(str(value))}"'
    return Html(f"{start}>" if name in _VOID else f"{start}>{fragment(*content)}</{name}>")


def does(action: str, *arguments: object) -> dict[str, object]:
    """The attributes that make a tap on an element carry out an action."""
    return {"data_do": action, "data_with": dumps(arguments) if arguments else None}


def on_input(action: str, *arguments: object, when: str = "input") -> dict[str, object]:
    """The attributes that make a field's text the last argument of an action, at each `input` or on `change`."""
    return {f"data_{when}": action, "data_with": dumps(arguments)}


def button(selector: str, label: Content, action: str, /, *arguments: object, **attributes: object) -> Html:
    """`selector` is the button's classes, such as `.primary`."""
    return tag("button" + selector, label, type="button", **does(action, *arguments), **attributes)


def chip(label: Content, is_chosen: bool, action: str, /, *arguments: object, **attributes: object) -> Html:
    return button(".chip", label, action, *arguments, aria_pressed=str(is_chosen).lower(), **attributes)


@cache
def icon(name: str) -> Html:
    return Html(f'<svg class="icon" aria-hidden="true"><use href="#{name}"/></svg>')


def card(title: str, symbol: str, *content: Content, corner: Content = None, **attributes: object) -> Html:
    return tag("section.card", tag("h2", icon(symbol), title), corner, content, **attributes)


def fold(title: Content, *content: Content, selector: str = "details.fold", **attributes: object) -> Html:
    """Whether it is open is the browser's to keep. With `data_fold`, the state is told under that name."""
    return tag(selector, tag("summary", title), content, **attributes)


def buttons(*content: Content) -> Html:
    return tag("div.buttons", content)


def chips(label: str, *content: Content, selector: str = "div.picks") -> Html:
    return tag(selector, content, role="group" if label else None, aria_label=label or None)


def hint(text: str) -> Html | None:
    return tag("p.hint", text) if text else None
