"""Long work on the page's one thread, in slices that leave room for taps and paint."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from armor_roll.jobs import Job, Running
from armor_roll.page.events import spawn

T = TypeVar("T")

TYPING_PAUSE = 0.35
FRAME = 0.02
_SLICE = 0.025


class Latest:
    """Runs one piece of work at a time: starting the next drops the last, wherever it has got to."""

    def __init__(self) -> None:
        self._task: asyncio.Future[None] | None = None

    def start(self, work: Callable[[], Awaitable[None]], delay: float = 0) -> None:
        async def later() -> None:
            if delay:
                await asyncio.sleep(delay)
            await work()

        self.stop()
        self._task = spawn(later)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None


async def carry_out(job: Job[T], show_progress: Callable[[float], None]) -> T:
    rest_at = time.monotonic() + _SLICE
    for progress in (running := Running(job)):
        if time.monotonic() > rest_at:
            show_progress(progress)
            await asyncio.sleep(0.004)
            rest_at = time.monotonic() + _SLICE
    return running.answer
