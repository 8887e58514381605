"""`cellbot doctor`"""

import asyncio
from collections import Counter
from typing import Annotated

import typer

from bot.cli.terminal import settings_and_logging


def doctor(
    dm: Annotated[
        str | None,
        typer.Option(metavar="USER_ID", help="Post and delete the test messages in this person's DM."),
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

    async def report() -> Counter[Health]:
        counts: Counter[Health] = Counter()
        async for finding in run_checks(settings_and_logging(log_level="error"), dm):
            typer.echo(f"{marks[finding.health]} {typer.style(finding.subject, bold=True)}: {finding.detail}")
            counts[finding.health] += 1
        return counts

    counts = asyncio.run(report())
    if counts[Health.FAULT]:
        typer.echo(f"\nFaults to mend: {counts[Health.FAULT]}.")
        raise typer.Exit(1)
    typer.echo(
        "\nAll is well with what was tried, but read the notes." if counts[Health.NOTE] else "\nAll is well."
    )
