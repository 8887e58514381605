"""One process's turn at a panel: it makes the calls that have no stored answer, and stores each."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from sqlalchemy.exc import OperationalError
from sqlmodel import Session
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_fixed

from cells.storm.panels.record import PanelRecord, name_of
from cells.storm.running.asking import CallOutcome, CallRequest, ModelCaller
from cells.storm.running.run_store import RunStore
from storage.database import Database
from storage.tables.storm import CallState, PanelCallData

P = ParamSpec("P")
T = TypeVar("T")
Watch: TypeAlias = Callable[[PanelRecord], None]
"""Called after each change, with plain data."""

OUTAGE_PAUSE_SECONDS = 1
OUTAGE_TRIES = 30


class CallsFailed(Exception):
    def __init__(self, calls: Sequence[PanelCallData], too_long: bool) -> None:
        others = len(calls) - 1
        more = f" {others} other call{'s' * (others > 1)} failed too." if others else ""
        super().__init__(f"{name_of(calls[0])} failed. {calls[0].error}{more}")
        self.hint = f"{calls[0].hint} No other model was put in its place."
        self.too_long = too_long


class PanelRun:
    def __init__(
        self,
        database: Database,
        store: RunStore,
        asker: ModelCaller,
        record: PanelRecord,
        watch: Watch | None,
    ) -> None:
        self.database = database
        self.store = store
        self.asker = asker
        self.record = record
        """As of the last change."""
        self.changes = 0
        """Goes up whenever there is progress to show."""
        self._watch = watch
        self._unstored: dict[str, CallOutcome] = {}
        self._storing = asyncio.Lock()

    async def write(self, work: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Sits out a restart of the database, which must not cost the answers that are in hand."""
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(OperationalError),
            stop=stop_after_attempt(OUTAGE_TRIES + 1),
            wait=wait_fixed(OUTAGE_PAUSE_SECONDS),
            reraise=True,
        )
        return await retrying(self.database.write, work, *args, **kwargs)

    async def change(
        self, work: Callable[Concatenate[Session, P], PanelRecord], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.record = await self.write(work, *args, **kwargs)
        self.changes += 1
        if self._watch:
            self._watch(self.record.frozen())

    async def call(self, asks: Sequence[CallRequest]) -> list[PanelCallData]:
        """All at once. Gives the finished calls; if any failed, raises once the others have ended too."""
        if not asks:
            return []
        unanswered = await self.write(self.store.open_calls, asks)
        self.changes += 1
        async with asyncio.TaskGroup() as group:
            made = [group.create_task(self._make(ask)) for ask in unanswered]
        await self.change(self.store.reload)
        keys = {ask.key for ask in asks}
        if failed := [call for call in self.record.in_state(CallState.FAILED) if call.key in keys]:
            raise CallsFailed(failed, any(task.result().too_long for task in made))
        return [call for call in self.record.in_state(CallState.DONE) if call.key in keys]

    async def _make(self, ask: CallRequest) -> CallOutcome:
        outcome = self._unstored[ask.key] = await self.asker.ask(ask)
        await self.store_answers()
        return outcome

    async def store_answers(self) -> None:
        """Those that end while one transaction is under way share the next."""
        async with self._storing:
            if outcomes := self._unstored.copy():
                await self.change(self.store.store_outcomes, outcomes)
                for key in outcomes:
                    del self._unstored[key]
