"""Work that goes on beside the requests: one-off tasks, long-running loops and periodic jobs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias

from bot.metrics import Metrics
from bot.scheduler import Scheduler
from cells.kit.slots import working_for
from storage.threads import current_person

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], Awaitable[object]]
Starter: TypeAlias = Callable[[], None]

_in_background = ContextVar("in_background", default=False)


@contextmanager
def in_background() -> Iterator[None]:
    """Nobody waits for the work inside, or for the tasks started there: its calls to Slack give way."""
    token = _in_background.set(True)
    try:
        with working_for(None):
            yield
    finally:
        _in_background.reset(token)


def is_background_work() -> bool:
    """A job may take up somebody's request, such as a message in the inbox, by `working_for` them."""
    return _in_background.get() and current_person.get() is None


class Background:
    """A failure in any of it is logged and counted, and stops nothing else."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._scheduler = Scheduler()
        self._finishing: set[asyncio.Task[object]] = set()
        self._interruptible: set[asyncio.Task[object]] = set()
        self._at_start: list[Job] = []

    def spawn(
        self, work: Coroutine[Any, Any, object], *, interruptible: bool = False
    ) -> asyncio.Task[object]:
        """A stop waits a while for the task, unless it is `interruptible`: safe to cancel at any moment."""
        tasks = self._interruptible if interruptible else self._finishing
        task = asyncio.create_task(work)
        tasks.add(task)
        task.add_done_callback(tasks.discard)
        task.add_done_callback(self._report_failure)
        return task

    def every(self, seconds: float, job: Job) -> None:
        """Runs `job` at the start and then at each interval of real time, unless it is still running."""
        self._scheduler.every(seconds, self.one_at_a_time(job))

    def one_at_a_time(self, job: Job) -> Starter:
        running: asyncio.Task[object] | None = None

        def start() -> None:
            nonlocal running
            if running is None or running.done():
                running = self._start(job)

        return start

    def at_start(self, job: Job) -> None:
        """Starts `job` once Slack's identity is known, as an interruptible task. It may run for ever."""
        self._at_start.append(job)

    def start(self) -> None:
        self._scheduler.start()
        for job in self._at_start:
            self._start(job)

    async def stop(self, grace_seconds: float) -> None:
        self._scheduler.stop()
        if self._finishing:
            await asyncio.wait(self._finishing, timeout=grace_seconds)
        while tasks := self._finishing | self._interruptible:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _start(self, job: Job) -> asyncio.Task[object]:
        with in_background():
            return self.spawn(_awaited(job), interruptible=True)

    def _report_failure(self, task: asyncio.Task[object]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._metrics.errors.inc()
            log.error("Background work failed", exc_info=error)


async def _awaited(job: Job) -> None:
    await job()
