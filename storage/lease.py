"""A lease lets one process at a time work on a turn or a panel. If that process dies, the lease runs out."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from storage.people import PersonKey, lock_person
from storage.tables.conversation import Turn
from storage.tables.storm import Panel

Leased = TypeVar("Leased", Turn, Panel)


class LeaseLost(Exception):
    """The work was stopped, deleted, or taken over by another process."""


def lock_leased(
    session: Session, table: type[Leased], row_id: int, owner: PersonKey, token: str | None
) -> Leased:
    """The row, locked, if it is still under the lease with that token."""
    lock_person(session, *owner)  # First, as everywhere: one order of locks.
    row = session.get(table, row_id, with_for_update=True)
    if row is None or row.lease_token != token:
        raise LeaseLost
    return row


async def with_heartbeat(work: Awaitable[None], renew: Callable[[], Awaitable[None]], seconds: float) -> None:
    """Renews the lease every so many seconds while `work` runs. If `renew` raises, `work` is cancelled."""

    async def beat() -> None:
        while True:
            await asyncio.sleep(seconds)
            with suppress(OperationalError):  # The database may be back before the lease runs out.
                await renew()

    working, beating = asyncio.ensure_future(work), asyncio.create_task(beat())
    try:
        await asyncio.wait([working, beating], return_when=asyncio.FIRST_COMPLETED)
        (working if working.done() else beating).result()
    finally:
        working.cancel()
        beating.cancel()
        await asyncio.gather(working, beating, return_exceptions=True)
