"""Agents that wait. One query looks for all of them, and so also sees what another process has stored."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import TypeAlias

from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, select

from bot.services import Services
from cells.hyperactive.vocabulary import Status
from storage.tables.hyperactive import Item
from storage.tables.storm import Panel, PanelState

LOOK_SECONDS = 0.2
Table: TypeAlias = type[Item] | type[Panel]
IS_PENDING = {
    Item: col(Item.status) == Status.OPEN,
    Panel: col(Panel.state).in_((PanelState.CONFIRMING, PanelState.APPROVING, PanelState.RUNNING)),
}


class Waiters:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._waiting: dict[Table, dict[asyncio.Event, int]] = {Item: {}, Panel: {}}
        self._is_stopping = False
        self._start_looking = services.background.one_at_a_time(self._look_while_any_wait)

    async def wait(self, table: Table, row_id: int, seconds: float) -> bool:
        """Returns when the card or panel has ended or is gone, or the bot stops. False if time ran out."""
        if self._is_stopping:
            return False
        ended = asyncio.Event()
        self._waiting[table][ended] = row_id
        self._start_looking()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await ended.wait()
        finally:
            del self._waiting[table][ended]
        return ended.is_set()

    def release_all(self) -> None:
        self._is_stopping = True
        for waiting in self._waiting.values():
            for ended in waiting:
                ended.set()

    async def _look_while_any_wait(self) -> None:
        while any(self._waiting.values()):
            await asyncio.sleep(LOOK_SECONDS)
            with suppress(OperationalError):  # The next look may find the database back.
                await self._wake_the_finished()

    async def _wake_the_finished(self) -> None:
        for table, waiting in self._waiting.items():
            if asked := dict(waiting):
                pending = await self._database.read(_pending, table, set(asked.values()))
                for ended, row_id in asked.items():
                    if row_id not in pending:
                        ended.set()


def _pending(session: Session, table: Table, ids: Collection[int]) -> set[int]:
    return set(
        session.connection().scalars(select(table.id).where(col(table.id).in_(ids), IS_PENDING[table]))
    )
