"""The databases that earlier schemas wrote. `tests.storage.releases.record` adds one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.sandbox.messages import SandboxMessage
from tests.support.screen import Shown

DUMPS = sorted((Path(__file__).parents[1] / "storage" / "releases").glob("*.sql"))


def dump_of(revision):
    return next(dump for dump in DUMPS if dump.stem == revision)


def posted_with(dump):
    return json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))


def show_again(sandbox, dump, name):
    """Puts a message that the release posted back where it was."""
    message = SandboxMessage(**posted_with(dump)["messages"][name])
    return Shown(sandbox.workspace, sandbox.workspace.messages.put(message))


def restore(dump, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return f"sqlite:///{file}"


def rows_of(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.row_factory = sqlite3.Row
        tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        names = [name for (name,) in tables if name not in ("alembic_version", "sqlite_sequence")]
        return {name: [dict(row) for row in connection.execute(f"SELECT * FROM {name}")] for name in names}
