"""Figures that take work, kept by the question that they answer, so that an old one can never pass for current."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from armor_roll.jobs import Job

T = TypeVar("T")


class Answer(Generic[T]):
    """`value` is None until the work is done. `so_far` is whatever fills in meanwhile."""

    def __init__(self, job: Job[T], so_far: Any = None) -> None:
        self.value: T | None = None
        self.so_far, self.progress = so_far, 0.0
        self._job = job

    def advance(self) -> None:
        try:
            self.progress = next(self._job)
        except StopIteration as end:
            self.value = end.value


class Answers:
    """Views ask as they draw. Whatever a drawing did not ask for is dropped, wherever it had got to."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Answer[Any]] = {}
        self._asked: dict[Hashable, Answer[Any]] = {}

    def start_drawing(self) -> None:
        self._known, self._asked = self._asked, {}

    def ask(self, question: Hashable, start: Callable[[], Answer[T]], at_once: bool = False) -> Answer[T]:
        answer = self._asked.get(question) or self._known.get(question) or start()
        self._asked[question] = answer
        while at_once and answer.value is None:
            answer.advance()
        return answer

    def unfinished(self) -> Answer[Any] | None:
        """The first that was asked for."""
        return next((each for each in self._asked.values() if each.value is None), None)
