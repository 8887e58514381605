"""Connections to SQLite and PostgreSQL, set up for one writer or several."""

from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection

from storage.private_files import make_folder, prepare_sqlite_file

WAIT_FOR_LOCKS = "PRAGMA busy_timeout = 30000"
SQLITE_SETUP = (
    WAIT_FOR_LOCKS,
    "PRAGMA journal_mode = WAL",
    "PRAGMA synchronous = FULL",
    "PRAGMA foreign_keys = ON",
    # What a person asked to forget must not linger in free pages.
    "PRAGMA secure_delete = ON",
)
# A process that freezes inside a transaction must not hold its row locks for ever.
POSTGRES_SETUP = ("SET idle_in_transaction_session_timeout = '20s'",)


def open_engine(url: str, connections: int, *, for_reading: bool = False) -> Engine:
    parsed = make_url(url)
    if parsed.get_backend_name() == "sqlite":
        # A read that turns into a write fails at once, whatever the busy timeout: take the lock first.
        return _open_sqlite(parsed, connections, "BEGIN" if for_reading else "BEGIN IMMEDIATE")
    engine = create_engine(
        parsed.set(drivername="postgresql+psycopg"),
        pool_size=connections,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"connect_timeout": 5},
    )
    _run_on_connect(engine, POSTGRES_SETUP)
    return engine


def _open_sqlite(url: URL, connections: int, begin: str) -> Engine:
    file = Path(url.database or "")
    make_folder(file.parent)
    engine = create_engine(
        url, pool_size=connections, hide_parameters=True, connect_args={"isolation_level": None}
    )
    if url.database not in (None, "", ":memory:") and "uri" not in url.query:
        event.listen(engine, "do_connect", lambda *_: prepare_sqlite_file(file))
    _run_on_connect(engine, SQLITE_SETUP)
    # Not the "begin" event: one listener on an engine slows each of its statements.
    engine.dialect.do_begin = lambda dbapi_connection: dbapi_connection.cursor().execute(begin)  # type: ignore[method-assign]
    return engine


def _run_on_connect(engine: Engine, statements: tuple[str, ...]) -> None:
    @event.listens_for(engine, "connect")
    def set_up(connection: DBAPIConnection, _record: object) -> None:
        cursor = connection.cursor()
        for statement in statements:
            cursor.execute(statement)
        cursor.close()
        connection.commit()
