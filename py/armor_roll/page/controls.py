"""The controls that edit a form without typing: steppers, presets, fixes, and the buttons of rows."""

from typing import Any

from pyscript import document, window

from armor_roll.errors import InputError, Pairs
from armor_roll.page import notices
from armor_roll.page.dom import Element, slot
from armor_roll.page.events import listen, on_tap
from armor_roll.page.form import FORMS, Form
from armor_roll.page.labels import row_prefix
from armor_roll.scenario.keys import Whole
from armor_roll.wording import isolated


def attach() -> None:
    listen(document, "input", lambda event: _typed(event.target))
    listen(document, "submit", lambda event: event.preventDefault())
    on_tap(
        less=lambda button: _step(button, -1),
        more=lambda button: _step(button, +1),
        choose=lambda part: _edit(_form(part), {part.dataset.name: part.dataset.value}),
        fix=lambda button: _edit(_form(button), _form(button).problems.fixes[int(button.value)].changes),
        row_add=_add_row,
        row_remove=_remove_row,
        row_up=lambda button: _move_row(button, -1),
        row_down=lambda button: _move_row(button, +1),
    )


def _form(element: Element) -> Form[Any]:
    return FORMS[element.closest("form").id]


def _edit(form: Form[Any], changes: Pairs) -> None:
    form.change(changes)
    form.edited.send(next(iter(changes)))


def _typed(field: Element) -> None:
    if not field.form or field.form.id not in FORMS:
        return
    if field.hasAttribute("data-preset"):
        _load_preset(field)
    else:
        _form(field).edited.send(field.name)


def _step(button: Element, by: int) -> None:
    field = button.parentElement.querySelector("input")
    if not field.form:
        # A stepper of its own, as for sharing out a hit.
        field.value = Whole("", 0, int(field.dataset.most), 0).stepped(field.value, by)
        field.dispatchEvent(window.Event.new("input", bubbles=True))
    elif isinstance(key := _form(field).kind.key_named(field.name), Whole):
        field.value = key.stepped(field.value, by)
        _form(field).edited.send(field.name)


def _load_preset(select: Element) -> None:
    form, prefix, group = _form(select), row_prefix(select), select.dataset.preset
    keys = dict(form.presets[group].get(select.value, {}))
    if keys and group == "armor":
        keys = dict.fromkeys(form.kind.lists[prefix[0]].row.keys, "") | keys
    keys[select.dataset.names] = select.value
    _edit(form, {prefix + name: text for name, text in keys.items()})


def _rows(form: Form[Any], letter: str) -> list[Pairs]:
    return list(form.kind.lists[letter].split(form.read()).values())


def _put_rows(form: Form[Any], letter: str, rows: list[Pairs]) -> None:
    form.fill(form.kind.lists[letter].put(form.read(), rows))
    form.edited.send("")


def _place(button: Element) -> tuple[str, int]:
    prefix = row_prefix(button)
    return prefix[0], int(prefix[1:-1]) - 1


def _add_row(button: Element) -> None:
    form, letter = _form(button), button.dataset.list
    declared, rows = form.kind.lists[letter], _rows(form, letter)
    if len(rows) >= declared.most:
        raise InputError(f"There can be at most {declared.most} {declared.label}s.")
    required = {name: "0" * isinstance(key, Whole) for name, key in declared.row.keys.items() if key.required}
    _put_rows(form, letter, [*rows, required])
    first = form.lists[letter].lastElementChild.querySelector("input")
    first.focus()
    first.select()


def _remove_row(button: Element) -> None:
    form, (letter, index) = _form(button), _place(button)
    rows = _rows(form, letter)
    removed = rows.pop(index)
    title = slot(button.closest(".row"), "title").textContent
    _put_rows(form, letter, rows)
    form.element.querySelector(f'[data-list="{letter}"]').focus(preventScroll=True)

    def undo() -> None:
        rows = _rows(form, letter)
        _put_rows(form, letter, [*rows[:index], removed, *rows[index:]])

    if not form.element.closest("dialog"):
        notices.toast(f"Removed {isolated(title)}.", undo)


def _move_row(button: Element, by: int) -> None:
    form, (letter, index) = _form(button), _place(button)
    rows = _rows(form, letter)
    rows[index], rows[index + by] = rows[index + by], rows[index]
    left, reached = (form.lists[letter].children.item(place) for place in (index, index + by))
    folds = left.querySelector("details"), reached.querySelector("details")
    folds[0].open, folds[1].open = folds[1].open, folds[0].open
    _put_rows(form, letter, rows)
    reached.querySelector("summary").focus()
