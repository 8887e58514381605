"""Brings a database to the present schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select

MIGRATION_LOCK = 0x63656C6C


class NewerSchema(Exception):
    """The database was written by a later release, and is left as it is."""


def migrate(engine: Engine, revision: str = "head") -> None:
    """Applies what is missing in one transaction. Replicas that start together take turns."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        if connection.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        stored = stored_revision(connection)
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        if stored is not None and stored not in known:
            raise NewerSchema(f"The database has schema {stored}, from a later Cellbot. Upgrade Cellbot.")
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def stored_revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()
