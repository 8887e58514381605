"""The threads that run units of work, shared between people."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar, copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

current_person: ContextVar[tuple[str, str] | None] = ContextVar("current_person", default=None)
"""Whom the running task works for."""


class SharedThreads:
    """A person's backlog waits outside the threads' queue, so that others wait for one unit of it at most."""

    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._most_each = max(1, count // 2)
        self._shares: WeakValueDictionary[tuple[str, str], asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, work: Callable[[], T]) -> T:
        person = current_person.get()
        share = self._shares.setdefault(person, asyncio.Semaphore(self._most_each)) if person else None
        async with share or nullcontext():
            return await asyncio.get_running_loop().run_in_executor(self._pool, copy_context().run, work)

    def shutdown(self) -> None:
        self._pool.shutdown()
