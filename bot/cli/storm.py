"""`cellbot storm`: a panel in the terminal."""

import asyncio
import gc
import json
from typing import Annotated

import typer

from bot.cli.panel_options import LineupOption, SeatOption
from bot.cli.terminal import settings_and_logging
from cells.kit.errors import Refusal

BEFORE_ANY_CALL = "Mend that and ask again. `cellbot storm --help` lists the options."


def storm(
    question: Annotated[list[str] | None, typer.Argument(metavar="QUESTION", show_default=False)] = None,
    seat: SeatOption = None,
    lineup: LineupOption = None,
    judge: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL",
            help="The model that reads the reports. With --resume, it replaces a judge that failed.",
        ),
    ] = None,
    source: Annotated[
        list[str] | None,
        typer.Option(metavar="URL|PATH", help="A link or a file to quote; repeat it for more."),
    ] = None,
    deep: Annotated[
        bool, typer.Option("--deep", help="Add follow-up questions, rebuttals and a last pass.")
    ] = False,
    rank: Annotated[
        bool, typer.Option("--rank", help="Have each model rank the other models' reports, blind.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask about the size or the seats.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result object.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Print every report after the verdict.")] = False,
    resume: Annotated[
        int | None,
        typer.Option(metavar="ID", min=1, help="Go on with a panel that failed or was interrupted."),
    ] = None,
    without_failed: Annotated[
        bool, typer.Option("--without-failed", help="With --resume: judge without what failed.")
    ] = False,
) -> None:
    """Put a question to a panel of models. Progress goes to standard error."""
    gc.disable()  # Until the libraries are loaded: collecting meanwhile takes a fifth of the start.
    from bot.storm.terminal import Resumption, hold_panel, print_verdict, request_from
    from cells.storm.results.result import failure_object, result_object

    try:
        if (resume and question) or (without_failed and not resume):
            raise Refusal("Give either a question, or --resume ID and perhaps --without-failed.")
        wanted = (
            Resumption(resume, without_failed, judge or "")
            if resume
            else request_from(
                " ".join(question or []), seat or [], lineup or [], judge, source or [], deep, rank
            )
        )
        record = asyncio.run(hold_panel(settings_and_logging(), wanted, yes))
    except Refusal as refusal:
        result = failure_object(str(refusal), BEFORE_ANY_CALL)
    else:
        result = result_object(record)
        if record.verdict is None:
            without = ", or with --without-failed to judge without it" * record.can_go_on_without_failures
            if record.other_judges:
                without += f", or with --judge {' or '.join(record.other_judges)} for another judge"
            result["hint"] += f" Go on with `cellbot storm --resume {record.panel.id}`{without}."
        elif not as_json:
            print_verdict(record, record.verdict, full)
    if as_json:
        typer.echo(json.dumps(result, indent=2, ensure_ascii=False))
    elif not result["success"]:
        typer.secho(f"{result['error']}\n{result['hint']}", err=True, fg=typer.colors.RED)
    raise typer.Exit(0 if result["success"] else 1)
