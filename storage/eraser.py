"""Takes deleted rows out of SQLite's files.

`secure_delete` blanks a row where it stands. Older copies stay in the `-wal` file, and in the unused part of
any page that the row was once moved from.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from sqlalchemy import Engine
from sqlmodel import Session

from storage.engine import WAIT_FOR_LOCKS
from storage.threads import SharedThreads

log = logging.getLogger(__name__)

OWED = "PRAGMA user_version"
"""Counts the deletions since the last rewrite. It is part of a transaction, so no crash loses it."""
WAIT_BRIEFLY = "PRAGMA busy_timeout = 250"
TRYING_SECONDS = 3
GIVES_WAY_FOR_SECONDS = 3600
"""A rewrite is abandoned when a writer comes, until it has been put off for this long."""
STEPS_BETWEEN_LOOKS = 2000
QUICK_SECONDS = 0.5
REST_FACTOR = 20
"""Writers wait for a rewrite's end. After a slow one, the next is put off by this many times its length."""


def owe_rewrite(session: Session) -> None:
    """Call it in the transaction that deletes."""
    connection = session.connection()
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"{OWED} = {connection.exec_driver_sql(OWED).scalar_one() + 1}")


class Eraser:
    def __init__(self, engine: Engine, reading_engine: Engine, writer: SharedThreads) -> None:
        self._engine, self._reading_engine, self._writer = engine, reading_engine, writer
        self._put_off_since: float | None = None
        self._rests_until = 0.0

    async def catch_up(self) -> bool:
        """False if it has to wait, as for a backup that is still reading, or for other writers."""
        try:
            # The log first: while it can't be emptied, a rewrite would only add the whole database to it.
            if not await self._empty_log():
                return False
            if not await self._writer.run(partial(_ask, self._engine, OWED)):
                return True
            return await self._rewrite_in_a_lull() and await self._empty_log()
        except sqlite3.OperationalError as error:
            log.warning("Could not erase deleted rows", extra={"error": error.sqlite_errorname})
            return False

    async def _rewrite_in_a_lull(self) -> bool:
        began = time.monotonic()
        self._put_off_since = self._put_off_since or began
        gives_way = began < self._put_off_since + GIVES_WAY_FOR_SECONDS
        while self._rests_until <= time.monotonic() < began + TRYING_SECONDS:
            await self._writer.lull()
            if await self._writer.run(partial(self._rewrite, gives_way)):
                self._put_off_since = None
                return True
        return False

    def _rewrite(self, gives_way: bool) -> bool:
        began = time.monotonic()
        with _outside_transactions(self._engine) as connection:
            [(owed,)] = connection.execute(OWED)
            [(usual_pages,)] = connection.execute("PRAGMA wal_autocheckpoint")
            connection.execute("PRAGMA wal_autocheckpoint = 0")  # `_empty_log` does that beside the writers.
            connection.set_progress_handler(
                lambda: gives_way and self._writer.unfinished > 1, STEPS_BETWEEN_LOOKS
            )
            try:
                connection.execute("VACUUM")
                connection.set_progress_handler(None, 0)
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    # Otherwise another process has deleted more meanwhile.
                    if connection.execute(OWED).fetchall() == [(owed,)]:
                        connection.execute(f"{OWED} = 0")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                    return False
                raise
            finally:
                connection.set_progress_handler(None, 0)
                connection.execute(f"PRAGMA wal_autocheckpoint = {usual_pages}")
        if (seconds := time.monotonic() - began) > QUICK_SECONDS:
            self._rests_until = time.monotonic() + seconds * REST_FACTOR
        return True

    async def _empty_log(self) -> bool:
        """The copying takes no write lock, and leaves little for the step that does."""
        await asyncio.to_thread(_ask, self._reading_engine, "PRAGMA wal_checkpoint(PASSIVE)")
        return not await self._writer.run(partial(_ask, self._engine, "PRAGMA wal_checkpoint(TRUNCATE)"))


def _ask(engine: Engine, pragma: str) -> int:
    with _outside_transactions(engine) as connection:
        return int(connection.execute(pragma).fetchall()[0][0])


@contextmanager
def _outside_transactions(engine: Engine) -> Iterator[sqlite3.Connection]:
    """A connection that does not keep the writers waiting for a lock."""
    with closing(engine.raw_connection()) as pooled:
        connection = pooled.driver_connection
        assert isinstance(connection, sqlite3.Connection)
        connection.execute(WAIT_BRIEFLY)
        try:
            yield connection
        finally:
            connection.execute(WAIT_FOR_LOCKS)
