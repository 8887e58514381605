"""Holds a panel for `cellbot storm`. It shares the bot's database, and no bot adopts its panel."""

import asyncio
import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import aclosing, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import typer

from bot.open_database import open_database
from bot.settings import Settings
from cells.actions.core import Core
from cells.actions.storm.panels import (
    Approval,
    NewPanel,
    OnePanel,
    Retry,
    approve_panel,
    retry_panel,
    run_panel,
    show_panel,
    start_panel,
    stop_panel,
)
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from cells.storm.documents.limits import MAX_SOURCE_BYTES
from cells.storm.panels.lifecycle import WAITING_STATES
from cells.storm.panels.record import PanelRecord, name_of
from cells.storm.panels.request import Attachment, PanelRequest, Seat, split_lineup
from cells.storm.panels.seating import size_of
from cells.storm.results.full_report import full_markdown, verdict_markdown
from cells.storm.verdicts.verdict import Verdict
from storage.tables.storm import CallState, PanelState, Step

OPERATOR = Actor("local", "terminal")
LEASE_POLL_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Resumption:
    panel_id: int
    without_failed: bool
    judge: str


def request_from(
    question: str,
    seats: Sequence[str],
    lineup: Sequence[str],
    judge: str | None,
    sources: Sequence[str],
    deep: bool,
    rank: bool,
) -> PanelRequest:
    links = tuple(source for source in sources if "://" in source)
    files = tuple(_attachment(Path(source)) for source in dict.fromkeys(sources) if source not in links)
    return PanelRequest(
        question,
        tuple(map(Seat.parse, seats)),
        split_lineup(",".join(lineup)),
        judge,
        links,
        files,
        deep,
        rank,
    )


def _attachment(path: Path) -> Attachment:
    with suppress(OSError):  # A file that can't be opened is named later, and the panel goes on.
        if path.stat().st_size > MAX_SOURCE_BYTES:
            raise Refusal(f"{path.name} is larger than the limit of {MAX_SOURCE_BYTES >> 20} MB a source.")
    return Attachment(path.name, str(path.expanduser().absolute()))


async def _open_file(attachment: Attachment) -> Path:
    return Path(attachment.reference)


async def hold_panel(settings: Settings, wanted: PanelRequest | Resumption, yes: bool) -> PanelRecord:
    """Runs it to its end. Ctrl-C stops it, and keeps what is finished."""
    with closing(await open_database(settings.database_url)) as database:
        async with aclosing(Core(settings, database, open_attachment=_open_file)) as core:
            return await TerminalPanel(core, await _open(core, wanted), yes).hold()


async def _open(core: Core, wanted: PanelRequest | Resumption) -> OnePanel:
    if isinstance(wanted, PanelRequest):
        # Whoever has the terminal holds the keys and the settings: an allowance would hold back nothing.
        new = NewPanel.of(wanted, is_posted=False, is_charged=False)
        return OnePanel(panel=(await start_panel(core, OPERATOR, new)).id)
    panel = (await show_panel(core, OPERATOR, OnePanel(panel=wanted.panel_id))).panel
    retry = Retry(
        panel=panel.id, revision=panel.revision, without_failed=wanted.without_failed, judge=wanted.judge
    )
    await retry_panel(core, OPERATOR, retry)
    return retry


@dataclass(frozen=True, slots=True)
class TerminalPanel:
    core: Core
    which: OnePanel
    yes: bool

    async def hold(self) -> PanelRecord:
        try:
            await self._see_through()
        except (asyncio.CancelledError, KeyboardInterrupt):
            await stop_panel(self.core, OPERATOR, self.which)
        return await show_panel(self.core, OPERATOR, self.which)

    async def _see_through(self) -> None:
        record = await show_panel(self.core, OPERATOR, self.which)
        progress = Progress(record)
        await self._warm_up(record)
        while record.panel.state in (PanelState.RUNNING, *WAITING_STATES):
            if record.panel.state in WAITING_STATES:
                await self._ask_approval(record)
            elif record.panel.lease_token:
                await asyncio.sleep(LEASE_POLL_SECONDS)  # An earlier command has it, or was killed with it.
            record = await run_panel(self.core, OPERATOR, self.which, progress.show)

    async def _warm_up(self, record: PanelRecord) -> None:
        panel = record.panel
        await self.core.panels.open_models([*panel.lineup, panel.judge])
        gc.freeze()
        gc.enable()
        if panel.links or panel.attachments or record.sources or self.core.gatherer.reader.can_search:
            await self.core.embedded.load()

    async def _ask_approval(self, record: PanelRecord) -> None:
        panel, seats = record.panel, None
        size = f"This panel takes {size_of(panel)}."
        if not self.yes:
            editable = panel.state == PanelState.APPROVING
            answer = _read_line(f"{size} Go on? [y/N{'/edit' * editable}] ").lower()
            if editable and answer in ("e", "edit"):
                _say("Type the seats, one “NAME: BRIEF” a line, then an empty line.")
                seats = tuple(map(Seat.parse, iter(_read_line, "")))
            elif answer not in ("y", "yes"):
                await stop_panel(self.core, OPERATOR, self.which)
                raise Refusal(f"{size} It was not approved. Add --yes to run it without being asked.")
        await approve_panel(
            self.core, OPERATOR, Approval(panel=panel.id, revision=panel.revision, seats=seats)
        )


class Progress:
    """Prints a line for each thing that has newly happened."""

    def __init__(self, record: PanelRecord) -> None:
        panel = record.panel
        _say(f"Panel #{panel.id} on {', '.join(panel.lineup)}, judged by {panel.judge}")
        self._said: set[str] = set()

    def show(self, record: PanelRecord) -> None:
        news = {
            each.origin: " · ".join(filter(None, [f"✓ Read {each.title}", each.note]))
            for each in record.sources
        }
        news |= {each.origin: f"✗ Couldn’t read {each.origin}: {each.reason}" for each in record.unread}
        news |= {call.key: f"✓ {name_of(call)}" for call in record.finished(Step.SEATS)}
        news |= {f"seat/{seat.name}": f"  {seat.line}" for seat in record.seats}
        news |= {call.key: f"✓ {name_of(call)}" for call in record.in_state(CallState.DONE)}
        for key, line in news.items():
            if key not in self._said:
                _say(line)
        self._said.update(news)


def print_verdict(record: PanelRecord, verdict: Verdict, full: bool) -> None:
    markdown = (full_markdown if full else verdict_markdown)(record, verdict)
    if not sys.stdout.isatty():
        typer.echo(markdown, nl=False)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(markdown, hyperlinks=False))


def _say(line: str) -> None:
    typer.secho(line, err=True, dim=True)


def _read_line(prompt: str = "> ") -> str:
    """Blocks the loop, which has nothing else to do while a panel waits for its asker."""
    typer.echo(prompt, err=True, nl=False)
    # asyncio's handler would leave Ctrl-C waiting for the line to end.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return sys.stdin.readline().strip()
    finally:
        signal.signal(signal.SIGINT, handler)
