"""Long work as generators, so that the page can breathe between steps and the command need not."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Job: TypeAlias = Generator[float, None, T]
"""Yields how far it has got, from 0 to 1, and returns its answer."""


def finish(job: Job[T]) -> T:
    while True:
        try:
            next(job)
        except StopIteration as done:
            answer: T = done.value
            return answer


def part(job: Job[T], start: float, end: float) -> Job[T]:
    """Run `job` as the stretch from `start` to `end` of a longer one."""
    while True:
        try:
            progress = next(job)
        except StopIteration as done:
            answer: T = done.value
            return answer
        yield start + (end - start) * progress
