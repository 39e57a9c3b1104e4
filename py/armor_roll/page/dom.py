"""The few ways in which this code touches the document. Text only ever goes in as text."""

from typing import Any

from pyscript import document, window

Element = Any


def by_id(id: str) -> Element:
    return document.getElementById(id)


def slot(parent: Element, name: str) -> Element:
    return parent.querySelector(f'[data-slot="{name}"]')


def el(tag: str, classes: str = "", *children: Element | str, **attributes: object) -> Element:
    """A new element. In an attribute's name, `_` stands for `-`."""
    element = document.createElement(tag)
    if classes:
        element.className = classes
    for name, value in attributes.items():
        element.setAttribute(name.replace("_", "-"), str(value))
    if children:
        element.append(*children)
    return element


def button(action: str, *label: Element | str, classes: str = "", **attributes: object) -> Element:
    return el("button", classes, *label, type="button", data_do=action, **attributes)


def chip(action: str, value: object, chosen: bool, *label: Element | str) -> Element:
    return button(action, *label, classes="chip", value=value, aria_pressed=str(chosen).lower())


def from_template(id: str, **texts: str) -> Element:
    """A copy of a `<template>`, with `texts` in the slots that they name."""
    element = document.importNode(by_id(id).content.firstElementChild, True)
    for name, text in texts.items():
        slot(element, name).textContent = text
    return element


def wants_stillness() -> bool:
    return bool(window.matchMedia("(prefers-reduced-motion: reduce)").matches)


def reveal(element: Element, block: str = "start") -> None:
    element.scrollIntoView(block=block, behavior="auto" if wants_stillness() else "smooth")
