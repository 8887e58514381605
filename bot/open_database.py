"""Opening the database, or saying how to mend it."""

import asyncio

from sqlalchemy import make_url
from sqlalchemy.exc import DBAPIError

from cells.kit.errors import Refusal
from storage.database import Database
from storage.migrate import NewerSchema, migrate


def database_label(url: str) -> str:
    return make_url(url).set(query={}).render_as_string(hide_password=True)


async def open_database(url: str) -> Database:
    """The database, migrated to the present schema."""
    try:
        database = Database(url)
        await asyncio.to_thread(migrate, database.engine)
    except NewerSchema as error:
        raise Refusal(str(error)) from error
    except (DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise Refusal(
            f"Can't open the database {database_label(url)}: {cause}. Check database_url."
        ) from error
    return database
