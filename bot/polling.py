"""Starts the jobs whose work waits in the database. One statement asks for all of them."""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Select, bindparam, exists, select
from sqlmodel import Session, UTCDateTime

from bot.background import Background, Job, Starter
from cells.kit.clock import Clock
from storage.database import Database
from storage.outbox import real_now

POLL_SECONDS = 0.5
"""Most of an idle bot's cost. A named time still comes within its second."""
NOW = bindparam("now", type_=UTCDateTime)
"""By the rules' clock."""


def real_time_ago(age: timedelta) -> BindParameter[datetime]:
    """It is worked out anew each time that its statement runs."""
    return bindparam(None, callable_=lambda: real_now() - age, type_=UTCDateTime)


REAL_NOW = real_time_ago(timedelta(0))


@dataclass(slots=True)
class _Polled:
    has_work: ColumnElement[bool]
    start: Starter
    least_gap: float
    not_before: float = 0


class Polling:
    def __init__(self, database: Database, clock: Clock, background: Background) -> None:
        self._database, self._clock, self._background = database, clock, background
        self._jobs: list[_Polled] = []
        background.every(POLL_SECONDS, self._poll)

    def while_any(self, *rows: ColumnElement[bool], job: Job, least_gap: float = 0) -> None:
        """Runs `job` whenever a row meets all the conditions. They may use `NOW` and `REAL_NOW`."""
        self._jobs.append(_Polled(exists().where(*rows), self._background.one_at_a_time(job), least_gap))

    async def _poll(self) -> None:
        for job, has_work in zip(self._jobs, await self._database.read(self._ask), strict=True):
            if has_work and job.not_before <= time.monotonic():
                job.not_before = time.monotonic() + job.least_gap
                job.start()

    def _ask(self, session: Session) -> tuple[bool, ...]:
        return tuple(session.connection().execute(self._statement, {NOW.key: self._clock()}).one())

    @cached_property
    def _statement(self) -> Select[*tuple[Any, ...]]:
        return select(*(job.has_work for job in self._jobs))
