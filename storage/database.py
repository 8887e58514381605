"""Units of work: one plain function, in one transaction, on a worker thread."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import inspect
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, SQLModel
from tenacity import Retrying, retry_if_exception, stop_after_attempt

from storage.engine import open_engine
from storage.eraser import Eraser, owe_rewrite
from storage.threads import SharedThreads

P = ParamSpec("P")
T = TypeVar("T")

READERS = 2
POSTGRES_WRITERS = 4
DEADLOCK_RETRIES = 3
DEADLOCK_SQLSTATE = "40P01"
LETTER_QUEUED = "letter_queued"


def _is_deadlock(error: BaseException) -> bool:
    return isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", None) == DEADLOCK_SQLSTATE


_AFTER_DEADLOCKS = Retrying(
    retry=retry_if_exception(_is_deadlock), stop=stop_after_attempt(DEADLOCK_RETRIES + 1), reraise=True
)


class Database:
    """Rows that a unit of work returns stay readable after it has ended."""

    def __init__(self, url: str) -> None:
        self.engine = open_engine(url, POSTGRES_WRITERS)
        self.reading_engine = open_engine(url, READERS, for_reading=True)
        # SQLite has one write lock. A queue for one thread is fair; its busy handler sleeps and is not.
        writers = 1 if self.is_sqlite else POSTGRES_WRITERS
        self._writers = SharedThreads(writers, "db-write")
        self._readers = SharedThreads(READERS, "db-read")
        self._eraser = Eraser(self.engine, self.reading_engine, self._writers)
        self.outbox_changed = asyncio.Event()

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """A transaction on the calling thread, for code that runs without an event loop."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    async def write(self, work: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Commits all of `work` or none of it. A deadlock runs it again, so it makes no outside call."""

        def attempt() -> tuple[T, bool]:
            with self.transaction() as session:
                return work(session, *args, **kwargs), LETTER_QUEUED in session.info

        result, letter_queued = await self._writers.run(lambda: _AFTER_DEADLOCKS.copy()(attempt))
        if letter_queued:
            self.outbox_changed.set()
        return result

    async def read(self, work: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work` beside the writers. It takes no lock, and nothing that it changes is kept."""

        def run() -> T:
            with Session(self.reading_engine, autoflush=False) as session:
                return work(session, *args, **kwargs)

        return await self._readers.run(run)

    async def give_way(self) -> None:
        """For long work that is done in steps: before each, it lets other people's changes go first."""
        await self._writers.lull()

    async def erase_deleted(self) -> bool:
        """Takes deleted rows out of SQLite's files. False if that has to wait for `finish_erasing`."""
        await self.write(owe_rewrite)
        return await self.finish_erasing()

    async def finish_erasing(self) -> bool:
        return not self.is_sqlite or await self._eraser.catch_up()

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self.engine.dispose()
        self.reading_engine.dispose()


def insert_if_absent(session: Session, row: SQLModel) -> bool:
    """Stores `row` unless a unique key is taken, even by a concurrent transaction. True if it was stored."""
    table = inspect(type(row), raiseerr=True)
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).values(row.model_dump(exclude_none=True)).on_conflict_do_nothing()
    return session.execute(statement.returning(*table.primary_key)).first() is not None
