"""Long work as generators, so that the page can breathe between steps and the command need not."""

from collections.abc import Generator, Iterator
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T")

Job: TypeAlias = Generator[float, None, T]
"""Yields how far it has got, from 0 to 1, and returns its answer."""


class Running(Generic[T]):
    """Loop over this for a job's progress. When the loop ends, `answer` is there."""

    answer: T

    def __init__(self, job: Job[T]) -> None:
        self._job = job

    def __iter__(self) -> Iterator[float]:
        self.answer = yield from self._job


def finish(job: Job[T]) -> T:
    for _ in (running := Running(job)):
        pass
    return running.answer


def part(job: Job[T], start: float, end: float) -> Job[T]:
    """Run `job` as the stretch from `start` to `end` of a longer one."""
    for progress in (running := Running(job)):
        yield start + (end - start) * progress
    return running.answer
