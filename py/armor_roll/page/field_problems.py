"""Each problem as a message at its field."""

from armor_roll.errors import Offer, Problem
from armor_roll.page import notices
from armor_roll.page.dom import Element, button, el


class FieldProblems:
    def __init__(self, form: Element) -> None:
        self.fixes: list[Offer] = []
        self._form = form
        self._shown: tuple[list[Problem], bool] = [], False
        self._marks: list[tuple[Element, Element]] = []

    def show(self, problems: list[Problem], with_keys: bool = False) -> None:
        """`with_keys` is for a link, whose reader knows the fields by their keys."""
        if (problems, with_keys) == self._shown:
            return  # or a screen reader would hear it again at every letter
        self._shown = problems, with_keys
        for field, message in self._marks:
            field.removeAttribute("aria-invalid")
            field.removeAttribute("aria-describedby")
            message.remove()
        self.fixes = []
        self._marks = [self._mark(problem, with_keys) for problem in problems]

    def _mark(self, problem: Problem, with_keys: bool) -> tuple[Element, Element]:
        fixes = [button("fix", fix.label, value=index) for index, fix in enumerate(problem.fixes, len(self.fixes))]
        self.fixes += problem.fixes
        text = str(problem) if with_keys else problem.message
        message = notices.problem(text, *([el("div", "buttons", *fixes)] if fixes else []))
        message.id = f"{self._form.id}-{problem.key}-problem"
        field = self._form.querySelector(f'[name="{problem.key}"]')
        field.setAttribute("aria-invalid", "true")
        field.setAttribute("aria-describedby", message.id)
        field.closest(".field").after(message)
        if fold := field.closest("details"):
            fold.open = True
        return field, message

    def visit_first(self, focus: bool = True) -> None:
        if self._marks:
            field, message = self._marks[0]
            if fold := field.closest("details"):
                fold.open = True
            if focus:
                field.focus()
            message.scrollIntoView(block="nearest")
