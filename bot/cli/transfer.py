"""`cellbot export` and `cellbot import`"""

import asyncio
from typing import Annotated

import typer

from bot.cli.terminal import settings_and_logging
from cells.kit.errors import Refusal


def export(
    file: Annotated[
        typer.FileTextWrite,
        typer.Argument(help="Where to write. Unset, standard output.", show_default=False),
    ] = "-",  # type: ignore[assignment]
) -> None:
    """Write all stored data as JSON. The bot may keep running."""
    from bot.open_database import open_database
    from storage.transfer import export_lines

    database = asyncio.run(open_database(settings_and_logging().database_url))
    file.writelines(f"{line}\n" for line in export_lines(database.reading_engine))
    database.close()


def import_(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="What `export` wrote. Unset, standard input.", show_default=False),
    ] = "-",  # type: ignore[assignment]
) -> None:
    """Load an export into an empty database."""
    from bot.open_database import database_label, open_database
    from storage.migrate import NewerSchema
    from storage.transfer import ImportRefused, import_all

    url = settings_and_logging().database_url
    database = asyncio.run(open_database(url))
    try:
        rows = import_all(database.engine, file.read())
    except (ImportRefused, NewerSchema) as error:
        raise Refusal(f"{error} Nothing was imported.") from error
    finally:
        database.close()
    typer.echo(f"Imported {rows:,} rows into {database_label(url)}.", err=True)
