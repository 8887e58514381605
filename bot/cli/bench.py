"""`cellbot bench`: whether panels and effortless pay off, on the operator's own questions and models."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.panel_options import LineupOption, SeatOption
from bot.cli.terminal import settings_and_logging
from cells.kit.errors import Refusal

if TYPE_CHECKING:
    from bot.bench.run import Options, Results

app = typer.Typer(help="Measure panels and effort on your own questions and models.", no_args_is_help=True)

File = Annotated[
    Path | None,
    typer.Argument(
        metavar="[FILE]",
        show_default=False,
        help="Questions with their answers. With none, the starter file.",
    ),
]
Limit = Annotated[int | None, typer.Option(metavar="N", min=1, help="Take only the first N questions.")]
Parallel = Annotated[int, typer.Option(metavar="N", min=1, max=64, help="Questions to work on at once.")]
Replies = Annotated[
    Path | None,
    typer.Option(
        metavar="PATH", help="Where replies are kept. The default is NAME.replies.jsonl, beside FILE."
    ),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask before the calls are made.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the results as one JSON object.")]


@app.command()
def panel(
    file: File = None,
    seat: SeatOption = None,
    lineup: LineupOption = None,
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help="The model that reads the reports.")
    ] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Hold deep panels.")] = False,
    limit: Limit = None,
    parallel: Parallel = 4,
    replies: Replies = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Compare each model alone, a majority vote of as many calls as the panel, and the panel."""
    from bot.bench.panel import PanelBench
    from bot.bench.run import run_bench
    from cells.storm.panels.request import PanelRequest, Seat, split_lineup

    seats, models = tuple(map(Seat.parse, seat or [])), split_lineup(",".join(lineup or []))
    open_bench = partial(PanelBench.open, asked=PanelRequest("", seats, models, judge, deep=deep))
    _show(
        run_bench(settings_and_logging(), _options(file, replies, limit, parallel, yes), open_bench), as_json
    )


@app.command()
def effort(
    file: File = None,
    max_tokens: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="The most that one call may write, reasoning included."),
    ] = None,
    limit: Limit = None,
    parallel: Parallel = 4,
    replies: Replies = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Compare always low effort, always high effort, and what effortless picks."""
    from bot.bench.effort import EffortBench
    from bot.bench.run import run_bench

    open_bench = partial(EffortBench.open, max_tokens=max_tokens)
    _show(
        run_bench(settings_and_logging(), _options(file, replies, limit, parallel, yes), open_bench), as_json
    )


@app.command()
def starter() -> None:
    """Print the starter file, to begin a file of your own from."""
    from cells.bench.questions import STARTER

    typer.echo(STARTER.read_text(encoding="utf-8"), nl=False)


def _options(
    file: Path | None, replies: Path | None, limit: int | None, parallel: int, yes: bool
) -> "Options":
    from bot.bench.run import Options
    from cells.bench.questions import STARTER

    named = file or Path(STARTER.name)
    return Options(
        file or STARTER, replies or named.parent / f"{named.stem}.replies.jsonl", limit, parallel, yes
    )


def _show(results: "Results", as_json: bool) -> None:
    from bot.bench.report import print_report, result_object

    if as_json:
        typer.echo(json.dumps(result_object(results), indent=2, ensure_ascii=False))
    elif results.finished:
        print_report(results)
    if results.failures:
        line, total = min(results.failures), len(results.cases)
        raise Refusal(
            f"Left out of the scores: {total - len(results.finished):,} of {total:,}. Line {line}: "
            f"{results.failures[line]}\nRun the same command to go on. No reply is paid for twice."
        )
