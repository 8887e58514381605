"""`cellbot usage`"""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import existing_database, settings_and_logging

if TYPE_CHECKING:
    from cells.effortless.savings import Spending
    from storage.tables.admin import ModelUsage

HEADINGS = ("Day (UTC)", "Model", "Cell", "Calls", "Failed", "Tokens in", "Tokens out", "Cost")
EFFORT_HEADINGS = ("Effort", "Answers", "Think harder", "Tokens in", "Tokens out", "Reasoning", "Cost")
NOTE_WIDTH = 80


def usage(
    days: Annotated[int, typer.Option(min=1, max=36500, help="How many days to show, today included.")] = 30,
    by_effort: Annotated[
        bool, typer.Option("--by-effort", help="Show only the chat's answers by effort, and the saving.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show model calls, tokens and cost by day, model and cell, and the chat's answers by effort."""
    from sqlmodel import Session

    from cells.actions.core import Core
    from cells.actions.effort import spending_since
    from cells.kit.clock import system_clock
    from storage import model_usage

    settings, now = settings_and_logging(), system_clock()
    since = now.replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=days - 1)
    with existing_database(settings) as database, Session(database.reading_engine) as session:
        rows = model_usage.since(session, model_usage.day_of(since))
        today = model_usage.calls_on(session, model_usage.day_of(now))
        spending = spending_since(session, Core(settings, database), None, since)
    if as_json:
        for each in [asdict(spending)] if by_effort else map(_as_object, rows):
            typer.echo(json.dumps(each))
        return
    period = "today" if days == 1 else f"in the last {days:,} days"
    if by_effort:
        typer.echo(_efforts(spending) or f"The chat model gave no answer {period}.")
        return
    typer.echo(_calls(rows) if rows else f"No model was called {period}.")
    if (cap := settings.workspace_daily_model_calls) is not None:
        typer.echo(f"Calls today: {today:,} of the workspace's cap of {cap:,}.")
    if spending.levels:
        typer.echo(f"\n{_efforts(spending)}")


def _as_object(row: "ModelUsage") -> dict[str, object]:
    values = {name: getattr(row, name) for name in type(row).model_fields}
    return values | {"cost": row.cost if row.priced_calls else None}


def _calls(rows: Sequence["ModelUsage"]) -> str:
    from storage.model_usage import COUNTS
    from storage.tables.admin import ModelUsage

    sums = {name: sum(getattr(row, name) for row in rows) for name in COUNTS}
    total = ModelUsage(day="Total", model="", cell="", **sums)
    table = _table([HEADINGS, *map(_cells, (*rows, total))], text_columns=3)
    if unpriced := _unpriced(total):
        return f"{table}\n\nThe cost leaves out the calls whose price is not known: {unpriced:,}."
    return table


def _efforts(spending: "Spending") -> str:
    from bot.effort.spending import cost_at, level_name, saving_and_method

    lines: list[tuple[str, ...]] = []
    for level in spending.levels:
        counts = (
            level.answers,
            level.too_low,
            level.input_tokens,
            level.output_tokens,
            level.reasoning_tokens,
        )
        lines.append((level_name(level), *(f"{count:,}" for count in counts), cost_at(level) or "unknown"))
    if not lines:
        return ""
    notes = (textwrap.fill(note, NOTE_WIDTH) for note in saving_and_method(spending) if note)
    return "\n\n".join([_table([EFFORT_HEADINGS, *lines], text_columns=1), *notes])


def _unpriced(row: "ModelUsage") -> int:
    return row.calls - row.failed_calls - row.priced_calls


def _cells(row: "ModelUsage") -> tuple[str, ...]:
    counts = (row.calls, row.failed_calls, row.input_tokens, row.output_tokens)
    cost = f"{'at least ' if _unpriced(row) else ''}${row.cost:,.4f}" if row.priced_calls else "unknown"
    return (row.day, row.model, row.cell, *(f"{count:,}" for count in counts), cost)


def _table(lines: list[tuple[str, ...]], text_columns: int) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            text.ljust(width) if index < text_columns else text.rjust(width)
            for index, (text, width) in enumerate(zip(line, widths, strict=True))
        )
        for line in lines
    )
