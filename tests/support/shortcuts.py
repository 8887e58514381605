"""Spares each test the work that a running bot does once, and the waits for a disk."""

from functools import cache, partial

import httpcore2
from sqlalchemy import create_engine, inspect
from sqlalchemy.dialects.sqlite.base import SQLiteDialect
from sqlalchemy.util import LRUCache

import bot.polling
import storage.engine
import storage.transfer
from cells.kit.embedded import encoder
from storage.migrate import stored_revision


def take_shortcuts():
    _share_compiled_statements()
    _share_reflected_tables()
    # No test cuts the power, and a commit outlives `kill -9` without a sync.
    storage.engine.SQLITE_SETUP += ("PRAGMA synchronous = OFF",)
    # Each new client of a model or a judge would read all the system's certificates.
    httpcore2.default_ssl_context = cache(httpcore2.default_ssl_context)
    # By the file's age too, since some tests damage it.
    open_session = encoder.open_session
    opened = cache(lambda file, threads, _stamp: open_session(file, threads))
    encoder.open_session = lambda file, threads: opened(file, threads, file.stat().st_mtime_ns)
    bot.polling.POLL_SECONDS = 0.1


def _share_compiled_statements():
    """A dialect is part of a compiled statement's key, so those of one kind must count as equal."""
    SQLiteDialect.__eq__ = lambda one, other: type(one) is type(other)
    SQLiteDialect.__hash__ = lambda dialect: hash(type(dialect))
    storage.engine.create_engine = partial(
        create_engine, execution_options={"compiled_cache": LRUCache(5000)}
    )


def _share_reflected_tables():
    """An export or an import asks the database for each table's columns."""
    reflect, known = storage.transfer._our_tables, {}

    def our_tables(connection):
        schema = connection.dialect.name, stored_revision(connection), *inspect(connection).get_table_names()
        if schema not in known:
            known[schema] = reflect(connection)
        return known[schema]

    storage.transfer._our_tables = our_tables
