"""A run of a bench: it counts the calls, asks for a yes, and takes the questions a few at a time."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Protocol

import typer

from bot.bench.asking import Asker, Case
from bot.open_database import open_database
from bot.settings import Settings
from bot.slack.text import counted
from cells.actions.core import Core
from cells.bench.journal import Journal
from cells.bench.questions import read_questions
from cells.bench.scores import Attempts
from cells.kit.errors import Refusal
from cells.storm.panels.request import Attachment

FAILURES_IN_A_ROW = 3


class Bench(Protocol):
    @property
    def setup(self) -> str:
        """What is compared, in a sentence or two."""

    def calls_left(self, case: Case) -> int:
        """The calls that are not in the journal yet, at most."""

    async def attempt(self, case: Case) -> Attempts:
        """Raises a Refusal if a call fails."""


@dataclass(frozen=True, slots=True)
class Options:
    file: Path
    replies: Path
    limit: int | None
    parallel: int
    yes: bool


@dataclass(slots=True)
class Results:
    setup: str
    cases: Sequence[Case]
    finished: dict[int, Attempts] = field(default_factory=dict)
    """By line. A question counts only once every way has answered it."""
    failures: dict[int, str] = field(default_factory=dict)


def run_bench(
    settings: Settings, options: Options, open_bench: Callable[[Asker], Awaitable[Bench]]
) -> Results:
    questions = islice(read_questions(options.file).items(), options.limit)
    cases = [Case.of(line, question, options.file) for line, question in questions]
    journal = Journal(options.replies)
    # With a search, the panel would be shown pages that the other ways are not.
    storm = settings.storm.model_copy(update={"search_results": 0})
    effortless = settings.effortless.model_copy(update={"enabled": True})
    settings = settings.model_copy(update={"storm": storm, "effortless": effortless})
    with asyncio.Runner() as loop, closing(loop.run(open_database(settings.database_url))) as database:
        core = Core(settings, database, open_attachment=_open_file)
        try:
            bench = loop.run(_opened(open_bench, Asker(core, journal)))
            _ask_to_spend(bench, cases, journal, options.yes)
            return loop.run(_take_questions(core, bench, cases, options.parallel))
        except KeyboardInterrupt:
            kept = (
                f"The replies so far are in {journal.path}."
                if journal.path.exists()
                else "Nothing was spent."
            )
            raise Refusal(f"Stopped. {kept} Run the same command to go on.") from None
        finally:
            loop.run(core.aclose())


async def _open_file(attachment: Attachment) -> Path:
    return Path(attachment.reference)


async def _opened(open_bench: Callable[[Asker], Awaitable[Bench]], asker: Asker) -> Bench:
    return await open_bench(asker)


def _ask_to_spend(bench: Bench, cases: Sequence[Case], journal: Journal, yes: bool) -> None:
    left = [bench.calls_left(case) for case in cases]
    if not any(left):
        _say(f"Every reply is in {journal.path}, so no call is made. Delete that file to ask afresh.")
        return
    done = f" {left.count(0):,} of them are answered already, in {journal.path}." if 0 in left else ""
    size = f"This takes up to {counted(sum(left), 'model call')}."
    _say(f"{counted(len(cases), 'question')}.{done} {bench.setup}")
    typer.echo(size if yes else f"{size} Go on? [y/N] ", err=True, nl=yes)
    if not yes and sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Refusal("No call was made. Add --yes to run without being asked.")
    journal.check_writable()


async def _take_questions(core: Core, bench: Bench, cases: Sequence[Case], parallel: int) -> Results:
    results, waiting, failures_in_a_row = Results(bench.setup, cases), iter(cases), 0
    if any(case.files or case.links for case in cases):
        await core.embedded.load()

    async def work() -> None:
        nonlocal failures_in_a_row
        for case in waiting:
            is_new = bench.calls_left(case) > 0
            if is_new and failures_in_a_row >= FAILURES_IN_A_ROW:
                continue
            try:
                attempts = results.finished[case.line] = await bench.attempt(case)
            except Refusal as refusal:
                news = results.failures[case.line] = str(refusal)
                failures_in_a_row += 1
            else:
                news = "  ".join(
                    f"{'✓' if each.mark.is_right else '✗'} {way}" for way, each in attempts.items()
                )
                failures_in_a_row = 0 if is_new else failures_in_a_row
            case.forget_sources()
            if is_new:
                _say(
                    f"[{len(results.finished) + len(results.failures)}/{len(cases)}] line {case.line}: {news}"
                )

    async with asyncio.TaskGroup() as group:
        for _ in range(parallel):
            group.create_task(work())
    return results


def _say(line: str) -> None:
    typer.secho(line, err=True, dim=True)
