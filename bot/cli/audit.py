"""`cellbot audit`"""

import json
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import existing_database, settings_and_logging

if TYPE_CHECKING:
    from storage.tables.admin import AuditEntry


def audit(
    days: Annotated[
        int | None, typer.Option(min=1, max=36500, help="Show only the last so many days.")
    ] = None,
    user: Annotated[str | None, typer.Option(metavar="USER_ID", help="Show only this member's.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show the log of tokens, agents' calls, exports and erasures, oldest first."""
    from sqlmodel import Session

    from cells.kit.clock import system_clock
    from storage.audit import entries

    since = system_clock() - timedelta(days=days) if days else None
    is_empty = True
    with existing_database(settings_and_logging()) as database, Session(database.reading_engine) as session:
        for entry in entries(session, since, user and user.strip().strip("<@>").upper()):
            typer.echo(_as_json(entry) if as_json else _as_line(entry))
            is_empty = False
    if is_empty:
        typer.echo(f"The audit log holds no {'such ' if days or user else ''}entry.", err=True)


def _as_json(entry: "AuditEntry") -> str:
    return json.dumps(
        {name: getattr(entry, name) for name in type(entry).model_fields} | {"at": _time(entry)}
    )


def _as_line(entry: "AuditEntry") -> str:
    token = f"token {entry.token_id}" if entry.token_id else ""
    name = f" “{entry.token_name}”" if entry.token_name else ""
    parts = (_time(entry), f"{entry.event:13}", entry.user_id or "-", token + name, entry.detail)
    return "  ".join(filter(None, parts))


def _time(entry: "AuditEntry") -> str:
    return f"{entry.at:%Y-%m-%dT%H:%M:%SZ}"
