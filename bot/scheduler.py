"""APScheduler, set up so that a step of the system clock neither stalls a job nor piles up its runs."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

logging.getLogger("apscheduler").setLevel(logging.WARNING)  # It would log each run.

LONGEST_SLEEP_SECONDS = 1


class _FromNow(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own interval would list every run that a sleeping machine had missed."""

    def __init__(self, interval: timedelta) -> None:
        self.interval = interval

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self.interval if previous_fire_time else now


class Scheduler(AsyncIOScheduler):  # type: ignore[misc]
    def __init__(self) -> None:
        # This executor calls a job directly, on the event loop.
        super().__init__(timezone=UTC, executors={"default": DebugExecutor()})

    def every(self, seconds: float, tick: Callable[[], None]) -> None:
        """`tick` must not block."""
        self.add_job(tick, _FromNow(timedelta(seconds=seconds)), misfire_grace_time=None)

    def wakeup(self) -> None:
        """A monotonic timer calls this. A job that is over an interval away shows a step back."""
        now = datetime.now(UTC)
        for job in self.get_jobs():
            if job.next_run_time > now + job.trigger.interval:
                job.modify(next_run_time=now)
        super().wakeup()

    def _start_timer(self, wait_seconds: float | None) -> None:
        """The clock may step just after `wakeup` has looked, and the wait would then span the step."""
        super()._start_timer(wait_seconds and min(wait_seconds, LONGEST_SLEEP_SECONDS))

    def stop(self) -> None:
        if self.running:
            self.pause()  # The shutdown itself waits for the loop's next round.
            self.shutdown()
