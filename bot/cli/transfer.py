"""`cellbot export` and `cellbot import`"""

import asyncio
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from bot.cli.terminal import settings_and_logging
from cells.kit.errors import Refusal

if TYPE_CHECKING:
    from storage.database import Database

STANDARD_OUTPUT = Path("-")
OWNER_ONLY = 0o600


def export(
    file: Annotated[
        Path,
        typer.Argument(help="Where to write. Unset, standard output.", show_default=False, dir_okay=False),
    ] = STANDARD_OUTPUT,
) -> None:
    """Write all stored data as JSON. The bot may keep running."""
    from sqlalchemy.exc import SQLAlchemyError

    from bot.open_database import database_label, open_database, sqlite_file
    from storage.transfer import export_lines, holds_data

    url = settings_and_logging().database_url
    label, kept = database_label(url), f" {file} is as it was." if file.is_file() else ""
    with closing(asyncio.run(open_database(url, must_exist=True))) as database:
        try:
            if file.is_file() and (source := sqlite_file(url)) and file.samefile(source):
                raise Refusal(f"{file} is the database itself. Name another file to write.")
            if file.is_file() and file.stat().st_size and not holds_data(database.reading_engine):
                raise Refusal(f"The database {label} is empty. Check database_url.{kept}")
            with _output(file) as output:
                output.writelines(f"{line}\n" for line in export_lines(database.reading_engine))
        except OSError as error:
            raise Refusal(f"Can't write the export to {file}: {error.strerror}.{kept}") from error
        except (SQLAlchemyError, TypeError, ValueError) as error:
            cause = str(getattr(error, "orig", error)).splitlines()[0]
            raise Refusal(f"Can't read the database {label}: {cause}.{kept}") from error
        _note_export(database)


def _note_export(database: "Database") -> None:
    from sqlalchemy.exc import DBAPIError

    from cells.kit.clock import system_clock
    from storage import audit
    from storage.tables.admin import AuditEvent
    from storage.transfer import holds_data

    try:
        if holds_data(database.reading_engine):  # An empty one stays empty, and so fit for an import.
            with database.transaction() as session:
                audit.note(session, AuditEvent.EXPORT, system_clock(), None, "the whole database")
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        typer.echo(f"The export is whole, but could not be noted in the audit log: {cause}.", err=True)


@contextmanager
def _output(file: Path) -> Iterator[TextIO]:
    """A file is replaced only once it is whole. A pipe or a device can only be written to."""
    if file == STANDARD_OUTPUT:
        with suppress(OSError):  # The shell's `>` makes a file that all can read.
            if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
                os.fchmod(sys.stdout.fileno(), OWNER_ONLY)
        yield sys.stdout
    elif file.exists() and not file.is_file():
        with file.open("w", encoding="utf-8") as output:
            yield output
    else:
        target = file.resolve()
        with TemporaryDirectory(prefix=".cellbot-export-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8") as output:
                yield output
                output.flush()
                os.fsync(output.fileno())
            draft.chmod(OWNER_ONLY)
            draft.replace(target)


def import_(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(help="What `export` wrote. Unset, standard input.", show_default=False),
    ] = "-",  # type: ignore[assignment]
) -> None:
    """Load an export into an empty database."""
    from sqlalchemy.exc import DBAPIError

    from bot.open_database import database_label, open_database
    from cells.stored_values import VALUE_CHECKS
    from storage.migrate import NewerSchema
    from storage.transfer import ImportRefused, import_all

    url = settings_and_logging().database_url
    database = asyncio.run(open_database(url))
    try:
        rows = import_all(database.engine, file.read(), VALUE_CHECKS)
    except (ImportRefused, NewerSchema) as error:
        raise Refusal(f"{error} Nothing was imported.") from error
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise Refusal(f"Can't write to {database_label(url)}: {cause}. Nothing was imported.") from error
    finally:
        database.close()
    typer.echo(f"Imported {rows:,} rows into {database_label(url)}.", err=True)
