"""Takes deleted rows out of SQLite's files.

`secure_delete` blanks a row where it stands. Older copies stay in the `-wal` file, and in the unused part of
any page that the row was once moved from.
"""

import logging
import sqlite3
import time
from contextlib import closing

from sqlalchemy import Engine

from storage.engine import WAIT_FOR_LOCKS

log = logging.getLogger(__name__)

WAIT_BRIEFLY = "PRAGMA busy_timeout = 250"
QUICK_SECONDS = 0.5
REST_FACTOR = 20
"""Writers wait for a rewrite. After a slow one, the next is put off by this many times its length."""


class Eraser:
    """Use it from the writing thread."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._rewrite_is_owed = False
        self._rests_until = 0.0

    def erase(self) -> bool:
        """False if it has to wait, as for a backup that is still reading. `catch_up` then finishes it."""
        self._rewrite_is_owed = True
        return self.catch_up()

    def catch_up(self) -> bool:
        try:
            # The log first: while it can't be emptied, a rewrite would only add the whole database to it.
            if not self._empty_log():
                return False
            if not self._rewrite_is_owed:
                return True
            return self._rewrite() and self._empty_log()
        except sqlite3.OperationalError as error:
            log.warning("Could not erase deleted rows", extra={"error": error.sqlite_errorname})
            return False

    def _rewrite(self) -> bool:
        if (began := time.monotonic()) < self._rests_until:
            return False
        try:
            self._run("VACUUM")
        finally:
            if (seconds := time.monotonic() - began) > QUICK_SECONDS:
                self._rests_until = time.monotonic() + seconds * REST_FACTOR
        self._rewrite_is_owed = False
        return True

    def _empty_log(self) -> bool:
        [(is_busy, _, _)] = self._run("PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy

    def _run(self, statement: str) -> list[tuple[int, ...]]:
        """Outside any transaction, and without keeping the writers waiting for a lock."""
        with closing(self._engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
            cursor.execute(WAIT_BRIEFLY)
            try:
                cursor.execute(statement)
                return list(cursor.fetchall())
            finally:
                cursor.execute(WAIT_FOR_LOCKS)
