"""All stored data as one JSON document, and back: a backup, and the way from SQLite to PostgreSQL."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, Engine, MetaData, Table, func, select, text
from sqlalchemy.exc import DataError, IntegrityError

from storage.imported_rows import BadRow, ValueChecks, row_reader
from storage.migrate import check_known, stored_revision, upgrade
from storage.tables import metadata

FORMAT = "cellbot-export"
VERSION_TABLE = "alembic_version"


class ImportRefused(Exception):
    """Names the cause. The database is as it was."""


class Export(BaseModel):
    format: Literal["cellbot-export"]
    revision: str
    """The schema that the rows have."""
    last_ids: dict[str, int]
    """Ids are never reused, even of deleted rows: old buttons carry them."""
    tables: dict[str, list[dict[str, Any]]]


def export_lines(engine: Engine) -> Iterator[str]:
    """The document, a row a line, from one snapshot. On a reading engine, the bot may keep running."""
    with engine.connect() as connection:
        if connection.dialect.name == "postgresql":
            connection.execution_options(isolation_level="REPEATABLE READ")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        head = {"format": FORMAT, "revision": stored_revision(connection), "last_ids": _last_ids(connection)}
        yield json.dumps(head)[:-1] + ', "tables": {'
        for table_index, table in enumerate(metadata.sorted_tables):
            yield f'{"," * bool(table_index)}"{table.name}": ['
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=1000)
            for index, row in enumerate(connection.execute(query).mappings()):
                yield "," * bool(index) + json.dumps(dict(row), default=datetime.isoformat)
            yield "]"
        yield "}}"


def import_all(engine: Engine, document: bytes, checks: ValueChecks | None = None) -> int:
    """Fills an empty database, whole or not at all, and counts the rows. An older export is migrated.

    `checks` holds what only the cells know, such as the statuses that an item can have.
    """
    export = _parsed(document)
    check_known(export.revision)
    with engine.begin() as connection:
        existing = _our_tables(connection)
        if _has_rows(connection, existing):
            raise ImportRefused("The database already holds data. Point database_url at an empty one.")
        existing.drop_all(connection)
        upgrade(connection, export.revision)
        tables = _data_tables(_our_tables(connection))
        if odd := set(export.tables) ^ {table.name for table in tables}:
            raise ImportRefused(f"The export's tables don't match its schema: {', '.join(sorted(odd))}.")
        for table in tables:
            _insert(connection, table, export.tables[table.name], checks or {})
            _continue_ids(connection, table, export.last_ids.get(table.name, 0))
        upgrade(connection)
    return sum(map(len, export.tables.values()))


def holds_data(engine: Engine) -> bool:
    with engine.connect() as connection:
        return _has_rows(connection, _our_tables(connection))


def _has_rows(connection: Connection, tables: MetaData) -> bool:
    return any(connection.scalar(select(select(table).exists())) for table in _data_tables(tables))


def _parsed(document: bytes) -> Export:
    try:
        return Export.model_validate(json.loads(document))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the top"
        raise ImportRefused(
            f"This is not a file that `cellbot export` wrote. At {place}: {first['msg']}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise ImportRefused(f"The file is not whole JSON: {error}.") from error


def _our_tables(connection: Connection) -> MetaData:
    """As the database has them, which for an older export is not as the code does."""
    reflected = MetaData()
    reflected.reflect(connection, only=lambda name, _: name in metadata.tables or name == VERSION_TABLE)
    return reflected


def _data_tables(tables: MetaData) -> list[Table]:
    return [table for table in tables.sorted_tables if table.name != VERSION_TABLE]


def _insert(connection: Connection, table: Table, rows: list[dict[str, Any]], checks: ValueChecks) -> None:
    def refused(index: int, fault: str) -> ImportRefused:
        row = rows[index]
        key = ", ".join(f"{column.name} {row.get(column.name)}" for column in table.primary_key)
        return ImportRefused(f"Row {index + 1:,} of {table.name} {fault} (the row with {key}).")

    read, stored = row_reader(table, checks), []
    for index, row in enumerate(rows):
        try:
            stored.append(read(row))
        except BadRow as fault:
            raise refused(index, str(fault)) from fault
    if stored and _try_to_insert(connection, table, stored):
        # The database does not say which row of many it refused.
        for index, row in enumerate(stored):
            if cause := _try_to_insert(connection, table, [row]):
                raise refused(index, f"can't be stored: {cause}")


def _try_to_insert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> str | None:
    """Why the rows were refused, if they were."""
    try:
        with connection.begin_nested():
            connection.execute(table.insert(), rows)
    except (IntegrityError, DataError, OverflowError, ValueError) as error:
        return str(getattr(error, "orig", error)).splitlines()[0]
    return None


def _last_ids(connection: Connection) -> dict[str, int]:
    query = (
        "SELECT name, seq FROM sqlite_sequence"
        if connection.dialect.name == "sqlite"
        else "SELECT regexp_replace(sequencename, '_id_seq$', ''), last_value FROM pg_sequences"
    )
    return {
        name: last for name, last in connection.exec_driver_sql(query) if last and name in metadata.tables
    }


def _continue_ids(connection: Connection, table: Table, last_id: int) -> None:
    if (id_column := table.autoincrement_column) is None:
        return
    last_id = max(last_id, connection.scalar(select(func.max(id_column))) or 0)
    if last_id and connection.dialect.name == "postgresql":
        connection.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, id_column.name), last_id))
        )
    elif last_id:
        values = {"name": table.name, "last": last_id}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
