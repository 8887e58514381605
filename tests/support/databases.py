"""Throwaway databases."""

import os
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg
from sqlalchemy import make_url

from storage.database import Database
from storage.migrate import migrate

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
TEMPLATES = ExitStack()
"""Closed when the tests end, which drops them."""


@contextmanager
def fresh_database(folder, server=POSTGRES, *, has_schema=False):
    """With `has_schema`, it is spared the migrations, which take a quarter of a short test's time."""
    name = f"cellbot_{uuid4().hex}"
    if not server:
        file = Path(folder, f"{name}.db")
        if has_schema:
            file.touch(0o600)
            file.write_bytes(_migrated_file())
        yield f"sqlite:///{file}"
        return
    template = _migrated_template(server) if has_schema else "template1"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@cache
def _migrated_template(server):
    url = TEMPLATES.enter_context(fresh_database(None, server))
    with closing(Database(url)) as database:
        migrate(database.engine)
    return make_url(url).database


@cache
def _migrated_file():
    with TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/empty.db")) as database:
            migrate(database.engine)
        return Path(folder, "empty.db").read_bytes()
