"""`cellbot usage`"""

import json
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import existing_database, settings_and_logging

if TYPE_CHECKING:
    from storage.tables.admin import ModelUsage

HEADINGS = ("Day (UTC)", "Model", "Cell", "Calls", "Failed", "Tokens in", "Tokens out", "Cost")
TEXT_COLUMNS = 3


def usage(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How many days to show, today included.")] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show model calls, tokens and cost by day, model and cell."""
    from sqlmodel import Session

    from cells.kit.clock import system_clock
    from storage import model_usage
    from storage.tables.admin import ModelUsage

    settings, now = settings_and_logging(), system_clock()
    with existing_database(settings) as database, Session(database.reading_engine) as session:
        rows = model_usage.since(session, model_usage.day_of(now - timedelta(days=days - 1)))
        today = model_usage.calls_on(session, model_usage.day_of(now))
    if as_json:
        for row in rows:
            values = {name: getattr(row, name) for name in ModelUsage.model_fields}
            typer.echo(json.dumps(values | {"cost": row.cost if row.priced_calls else None}))
        return
    if rows:
        sums = {name: sum(getattr(row, name) for row in rows) for name in model_usage.COUNTS}
        total = ModelUsage(day="Total", model="", cell="", **sums)
        _print_table([HEADINGS, *map(_cells, (*rows, total))])
        if unpriced := _unpriced(total):
            typer.echo(f"\nThe cost leaves out the calls whose price is not known: {unpriced:,}.")
    else:
        typer.echo(f"No model was called {'today' if days == 1 else f'in the last {days:,} days'}.")
    if (cap := settings.workspace_daily_model_calls) is not None:
        typer.echo(f"Calls today: {today:,} of the workspace's cap of {cap:,}.")


def _unpriced(row: "ModelUsage") -> int:
    return row.calls - row.failed_calls - row.priced_calls


def _cells(row: "ModelUsage") -> tuple[str, ...]:
    counts = (row.calls, row.failed_calls, row.input_tokens, row.output_tokens)
    cost = f"{'at least ' if _unpriced(row) else ''}${row.cost:,.4f}" if row.priced_calls else "unknown"
    return (row.day, row.model, row.cell, *(f"{count:,}" for count in counts), cost)


def _print_table(lines: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            text.ljust(width) if index < TEXT_COLUMNS else text.rjust(width)
            for index, (text, width) in enumerate(zip(line, widths, strict=True))
        )
        typer.echo("  ".join(cells))
