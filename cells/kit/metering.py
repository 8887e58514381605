"""Counts each call to a chat model or a hosted judge, and holds the workspace to its daily cap."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal

from sqlmodel import Session

from cells.kit.clock import Clock
from cells.kit.errors import Refusal
from storage import model_usage
from storage.database import Database
from storage.tables.admin import ModelUsage

log = logging.getLogger(__name__)

current_cell: ContextVar[str] = ContextVar("current_cell", default="other")


class CapReached(Refusal):
    """The call was not made."""


@dataclass(slots=True)
class Used:
    """What a model's reply says of itself."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal | float | None = None


@contextmanager
def calling_for(cell: str) -> Iterator[None]:
    """Counts the chat models' calls inside as this cell's."""
    token = current_cell.set(cell)
    try:
        yield
    finally:
        current_cell.reset(token)


def refuse_past_cap(session: Session, day: str, calls: int, cap: int) -> None:
    left = max(0, cap - model_usage.calls_on(session, day))
    if calls > left:
        state = f"That takes {calls:,} model calls, and this workspace has {left:,} left of"
        raise CapReached(
            f"{state if left else 'This workspace has used up'} its daily cap of {cap:,} model "
            f"call{'' if cap == 1 else 's'}. It renews at midnight UTC."
        )


class Meter:
    def __init__(self, database: Database, clock: Clock, cap: int | None) -> None:
        self._database = database
        self._clock = clock
        self._cap = cap
        self._storing: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def call(self, model: str, cell: str) -> AsyncIterator[Used]:
        """Under a cap the call is counted before it is made. Nobody waits for the rest to be stored."""
        day, used, failed = model_usage.day_of(self._clock()), Used(), True
        if self._cap is not None:
            await self._database.write(
                _take_one, ModelUsage(day=day, model=model, cell=cell, calls=1), self._cap
            )
        try:
            yield used
            failed = False
        finally:
            ended = ModelUsage(
                day=day,
                model=model,
                cell=cell,
                calls=int(self._cap is None),
                failed_calls=int(failed),
                priced_calls=int(used.cost is not None and not failed),
                input_tokens=used.input_tokens,
                output_tokens=used.output_tokens,
                cost=float(used.cost or 0),
            )
            task = asyncio.create_task(self._store(ended))
            self._storing.add(task)
            task.add_done_callback(self._storing.discard)

    async def flush(self) -> None:
        await asyncio.gather(*self._storing)

    async def _store(self, ended: ModelUsage) -> None:
        try:
            await self._database.write(model_usage.add, ended)
        except Exception as error:
            log.warning("A model call could not be counted", extra={"error": type(error).__name__})


def _take_one(session: Session, call: ModelUsage, cap: int) -> None:
    model_usage.lock_count(session)
    refuse_past_cap(session, call.day, 1, cap)
    model_usage.add(session, call)
