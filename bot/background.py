"""Work that goes on beside the requests: one-off tasks, long-running loops and ticks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeAlias

from bot.metrics import Metrics

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], Awaitable[object]]


class Background:
    """A failure in any of it is logged and counted, and stops nothing else."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._intervals: list[tuple[float, Job]] = []
        self._tickers: list[asyncio.Task[object]] | None = None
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
        self._intervals.append((seconds, job))
        if self._tickers is not None:
            self._tickers.append(self.spawn(self._tick(seconds, job), interruptible=True))

    def at_start(self, job: Job) -> None:
        """Starts `job` once Slack's identity is known, as an interruptible task. It may run for ever."""
        self._at_start.append(job)

    def start(self) -> None:
        self._tickers = [self.spawn(self._tick(*each), interruptible=True) for each in self._intervals]
        for job in self._at_start:
            self.spawn(_awaited(job), interruptible=True)

    async def stop(self, grace_seconds: float) -> None:
        for ticker in self._tickers or ():
            ticker.cancel()
        if self._finishing:
            await asyncio.wait(self._finishing, timeout=grace_seconds)
        while tasks := self._finishing | self._interruptible:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _tick(self, seconds: float, job: Job) -> None:
        """The event loop's clock is monotonic, so a step of the system clock can't stall this."""
        while True:
            running = self.spawn(_awaited(job), interruptible=True)
            await asyncio.sleep(seconds)
            await asyncio.wait([running])

    def _report_failure(self, task: asyncio.Task[object]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._metrics.errors.inc()
            log.error("Background work failed", exc_info=error)


async def _awaited(job: Job) -> None:
    await job()
