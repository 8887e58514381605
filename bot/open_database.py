"""Opening the database, or saying how to mend it."""

import asyncio
from contextlib import closing
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import make_url
from sqlalchemy.exc import DBAPIError

from cells.kit.errors import Refusal
from storage.database import Database
from storage.migrate import NewerSchema, migrate, stored_revision
from storage.private_files import restrict


def database_label(url: str) -> str:
    return make_url(url).set(query={}).render_as_string(hide_password=True)


def sqlite_file(url: str) -> Path | None:
    parsed = make_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


async def open_database(url: str, *, must_exist: bool = False) -> Database:
    """The database, migrated to the present schema. Unless it must exist, it is made if need be."""
    try:
        if must_exist and not await asyncio.to_thread(_exists, url):
            raise Refusal(f"There is no Cellbot database at {database_label(url)}. Check database_url.")
        database = Database(url)
        if (file := sqlite_file(url)) and file.parent == user_data_path("cellbot"):
            restrict(file.parent)  # An earlier release made it for all to read.
        await asyncio.to_thread(migrate, database.engine)
    except NewerSchema as error:
        raise Refusal(str(error)) from error
    except (DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise Refusal(
            f"Can't open the database {database_label(url)}: {cause}. Check database_url."
        ) from error
    return database


def _exists(url: str) -> bool:
    if (file := sqlite_file(url)) and not file.exists():  # Connecting would make it.
        return False
    with closing(Database(url)) as database, database.reading_engine.connect() as connection:
        return stored_revision(connection) is not None
