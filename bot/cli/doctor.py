"""`cellbot doctor`"""

import asyncio
from typing import Annotated

import typer

from bot.cli.terminal import settings_and_logging


def doctor(
    dm: Annotated[
        str | None,
        typer.Option(metavar="USER_ID", help="Post and delete the test message in this person's DM."),
    ] = None,
) -> None:
    """Check settings, tokens, scopes, the database, each model and each judge."""
    from bot.doctor.checks import run_checks
    from bot.doctor.findings import Health

    marks = {
        Health.GOOD: typer.style("ok   ", fg=typer.colors.GREEN),
        Health.NOTE: typer.style("note ", fg=typer.colors.YELLOW),
        Health.FAULT: typer.style("FAULT", fg=typer.colors.RED, bold=True),
    }

    async def count_faults() -> int:
        faults = 0
        async for finding in run_checks(settings_and_logging(log_level="error"), dm):
            typer.echo(f"{marks[finding.health]} {typer.style(finding.subject, bold=True)}: {finding.detail}")
            faults += finding.health is Health.FAULT
        return faults

    faults = asyncio.run(count_faults())
    typer.echo(f"\nFaults to mend: {faults}." if faults else "\nAll is well.")
    raise typer.Exit(1 if faults else 0)
