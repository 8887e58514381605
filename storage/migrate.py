"""Brings a database to the present schema."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = 0x63656C6C


class NewerSchema(Exception):
    """The data was written by a later release, and is left as it is."""


def migrate(engine: Engine, revision: str = "head") -> None:
    """Applies what is missing in one transaction. Replicas that start together take turns."""
    with engine.begin() as connection:
        upgrade(connection, revision)


def upgrade(connection: Connection, revision: str = "head") -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    if stored := stored_revision(connection):
        check_known(stored)
        if stored == (_revisions()[0] if revision == "head" else revision):
            return
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def check_known(revision: str) -> None:
    if revision not in _revisions():
        raise NewerSchema(f"The data has schema {revision}, from a later Cellbot. Upgrade Cellbot first.")


def stored_revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


@cache
def _revisions() -> tuple[str, ...]:
    """The latest first."""
    return tuple(script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions())
