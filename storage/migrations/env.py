"""Run by Alembic: on the connection that `storage.migrate` lends, or on `alembic -x url=…`."""

from alembic import context
from sqlalchemy import Connection

from storage.engine import open_engine
from storage.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    with open_engine(context.get_x_argument(as_dictionary=True)["url"], connections=1).begin() as opened:
        run(opened)
