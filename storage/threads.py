"""The threads that run units of work, shared between people."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar, copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

LULL_SECONDS = 0.025
LONGEST_WAIT_FOR_A_LULL = 0.2

current_person: ContextVar[tuple[str, str] | None] = ContextVar("current_person", default=None)
"""Whom the running task works for."""


class SharedThreads:
    """A person's backlog waits outside the threads' queue, so that others wait for one unit of it at most."""

    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._most_each = max(1, count // 2)
        self._shares: WeakValueDictionary[tuple[str, str], asyncio.Semaphore] = WeakValueDictionary()
        self.unfinished = 0
        """Units that run or wait."""
        self._last_ended = 0.0

    async def run(self, work: Callable[[], T]) -> T:
        person = current_person.get()
        share = self._shares.setdefault(person, asyncio.Semaphore(self._most_each)) if person else None
        self.unfinished += 1
        try:
            async with share or nullcontext():
                return await asyncio.get_running_loop().run_in_executor(self._pool, copy_context().run, work)
        finally:
            self.unfinished -= 1
            self._last_ended = time.monotonic()

    async def lull(self) -> None:
        """Waits until the threads have been free for a moment, since a request is several units in a row."""
        deadline = time.monotonic() + LONGEST_WAIT_FOR_A_LULL
        while (now := time.monotonic()) < deadline:
            left = LULL_SECONDS if self.unfinished else self._last_ended + LULL_SECONDS - now
            if left <= 0:
                return
            await asyncio.sleep(left)

    def shutdown(self) -> None:
        self._pool.shutdown()
