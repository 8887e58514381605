"""`cellbot probe`: what the bot would conclude from a text, with no Slack."""

import asyncio
import json
import sys
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from bot.cli.probe_cases import Case, Probe
from bot.cli.terminal import settings_and_logging
from cells.kit.errors import Refusal

Words: TypeAlias = Annotated[list[str] | None, typer.Argument(metavar="TEXT", show_default=False)]
Jsonl: TypeAlias = Annotated[
    bool,
    typer.Option("--jsonl", help="Read one JSON object a line from standard input, and write one for each."),
]

app = typer.Typer(help="What the bot would conclude from a text, with no Slack.", no_args_is_help=True)


@app.command()
def when(
    words: Words = None,
    jsonl: Jsonl = False,
    now: Annotated[str | None, typer.Option(help="The present, as an ISO time with its offset.")] = None,
    tz: Annotated[str | None, typer.Option(help="An IANA zone. Unset, this machine's.")] = None,
) -> None:
    """The time that a text names."""
    from bot.cli.probe_when import probe_when

    async def probe(case: Case) -> Case:
        return probe_when({**{key: value for key, value in (("now", now), ("tz", tz)) if value}, **case})

    asyncio.run(_run(nullcontext(probe), words, jsonl))


@app.command()
def intent(words: Words = None, jsonl: Jsonl = False) -> None:
    """What a message wants, and the items that it would file."""
    from bot.cli.probe_intent import intent_probe

    asyncio.run(_run(intent_probe(settings_and_logging()), words, jsonl))


@app.command()
def notes(words: Words = None, jsonl: Jsonl = False) -> None:
    """The actions and decisions in a meeting's notes."""
    from bot.cli.probe_notes import notes_probe

    asyncio.run(_run(notes_probe(settings_and_logging()), words, jsonl))


@app.command()
def effort(words: Words = None, jsonl: Jsonl = False) -> None:
    """The effort that effortless would pick for a message."""
    from bot.cli.probe_judges import effort_probe

    asyncio.run(_run(effort_probe(settings_and_logging()), words, jsonl))


@app.command()
def route(
    words: Words = None,
    jsonl: Jsonl = False,
    skills: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Choose among this folder's skills alone."),
    ] = None,
) -> None:
    """The skill that switchyard would advise for a task."""
    from bot.cli.probe_judges import route_probe

    asyncio.run(_run(route_probe(settings_and_logging(), skills), words, jsonl))


async def _run(opening: AbstractAsyncContextManager[Probe], words: list[str] | None, jsonl: bool) -> None:
    if jsonl == bool(words):
        raise Refusal("Give either a TEXT, or --jsonl with the lines on standard input.")
    async with opening as probe:
        if words:
            typer.echo(json.dumps(await probe({"text": " ".join(words)}), indent=2, ensure_ascii=False))
            return
        while line := await asyncio.to_thread(sys.stdin.buffer.readline):
            if line.strip():
                typer.echo(json.dumps(await _answer(probe, line)))


async def _answer(probe: Probe, line: bytes) -> Case:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"The line is not JSON: {error}."}
    if not isinstance(case, dict):
        return {"error": 'The line must be a JSON object, such as {"text": "…"}.'}
    try:
        return await probe(case)
    except Refusal as refusal:
        return {"error": str(refusal)}
