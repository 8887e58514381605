"""`cellbot bench panel`: each model alone, a majority vote of as many calls as the panel, and the panel."""

import asyncio
import time
from dataclasses import asdict, dataclass, replace
from itertools import cycle, islice
from typing import Self

from bot.bench.asking import Asker, Call, Case, all_of
from bot.storm.terminal import LEASE_POLL_SECONDS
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
from cells.bench.journal import Entry, key_of
from cells.bench.marking import majority
from cells.bench.scores import Attempt, Attempts, Spent
from cells.kit.actor import Actor
from cells.kit.chat_models.model import ChatModel
from cells.kit.errors import Refusal
from cells.storm.panels.lifecycle import WAITING_STATES
from cells.storm.panels.record import PanelRecord
from cells.storm.panels.request import PanelRequest, check_seats
from cells.storm.panels.seating import calls_ahead
from storage.tables.storm import CallState, Panel, PanelState

BENCH = Actor("local", "bench")
VOTE, PANEL = "majority vote", "panel"


@dataclass(frozen=True, slots=True)
class PanelBench:
    asker: Asker
    request: PanelRequest
    """With no question. Its lineup and judge are named in full."""
    models: list[ChatModel]
    """The lineup, then the judge if it is another: a panel must beat its judge alone too."""

    @classmethod
    async def open(cls, asker: Asker, asked: PanelRequest) -> Self:
        core = asker.core
        check_seats(asked.seats)
        lineup, judge = tuple(core.panels.lineup(asked.lineup)), core.panels.judge(asked.judge)
        models = [await core.models.open(name) for name in dict.fromkeys([*lineup, judge])]
        return cls(asker, replace(asked, lineup=lineup, judge=judge), models)

    @property
    def setup(self) -> str:
        request = self.request
        seats = (
            f"the seats {', '.join(seat.name for seat in request.seats)}" if request.seats else "3 to 5 seats"
        )
        return (
            f"The {'deep ' * request.deep}panel has {seats} on {', '.join(request.lineup)}, and is judged by "
            f"{request.judge}. The vote makes as many calls as the panel does."
        )

    def calls_left(self, case: Case) -> int:
        held = self.asker.journal.get(self._key(case))
        if held and held.reply is not None:
            return self.asker.unpaid(case, [*self._alone(), *self._votes(held.spent.calls)])
        request = self.request
        seats = [asdict(seat) for seat in request.seats]
        most = calls_ahead(Panel.model_construct(seats=seats, lineup=request.lineup, deep=request.deep))
        made = held.spent.calls if held else 0
        return max(1, most - made) + self.asker.unpaid(case, [*self._alone(), *self._votes(most)])

    async def attempt(self, case: Case) -> Attempts:
        """One way after another, so that none waits behind the calls of another."""
        alone = {f"{call.name} alone": await self.asker.ask(case, call) for call in self._alone()}
        panel = case.attempt(self.asker.journal.answered(self._key(case)) or await self._hold(case))
        votes = await all_of(self.asker.ask(case, call) for call in self._votes(panel.spent.calls))
        vote = Attempt(majority(each.mark for each in votes), Spent.together([each.spent for each in votes]))
        return {**alone, VOTE: vote, PANEL: panel}

    def _alone(self) -> list[Call]:
        return [Call(chat, max_tokens=self.asker.core.settings.storm.max_tokens) for chat in self.models]

    def _votes(self, count: int) -> list[Call]:
        in_turn = islice(cycle(self._alone()), count)
        return [replace(call, sample=sample) for sample, call in enumerate(in_turn, 1)]

    def _key(self, case: Case) -> str:
        settings, request = self.asker.core.settings.storm, self.request
        shown = settings.source_tokens if case.files or case.links else None
        seats = [seat.line for seat in request.seats]
        return key_of(
            case.key, shown, seats, request.lineup, request.judge, request.deep, settings.max_tokens
        )

    async def _hold(self, case: Case) -> Entry:
        """The panel is the one that `/storm` holds. The database keeps its calls, and the journal its id."""
        core, journal = self.asker.core, self.asker.journal
        await case.library(core)
        entry, started = await self._begun(case), time.monotonic()
        which = OnePanel(panel=entry.panel)
        try:
            record = await self._see_through(which)
        except asyncio.CancelledError:
            await stop_panel(core, BENCH, which)
            journal.keep(_with_spending(entry, await show_panel(core, BENCH, which), started))
            raise
        entry = _with_spending(entry, record, started)
        if record.verdict is None and not _has_only_bad_replies(record):
            journal.keep(entry)
            raise Refusal(record.panel.error or "The panel was stopped.")
        entry.reply = record.verdict.recommendation if record.verdict else ""
        return journal.keep(entry)

    async def _begun(self, case: Case) -> Entry:
        core, key = self.asker.core, self._key(case)
        if (entry := self.asker.journal.get(key)) and await self._is_stored(entry):
            return entry
        request = replace(self.request, question=case.prompt, links=case.links, attachments=case.files)
        panel = await start_panel(core, BENCH, NewPanel.of(request, is_posted=False, is_charged=False))
        return self.asker.journal.keep(
            Entry(key=key, question=case.question.question, by=PANEL, panel=panel.id, seed=panel.shuffle_seed)
        )

    async def _is_stored(self, entry: Entry) -> bool:
        """In another database, the same id may be another panel's."""
        try:
            record = await show_panel(self.asker.core, BENCH, OnePanel(panel=entry.panel))
        except Refusal:
            return False
        return record.panel.shuffle_seed == entry.seed

    async def _see_through(self, which: OnePanel) -> PanelRecord:
        """As an asker would: it approves the seats, and goes on without a seat that wrote nothing."""
        core = self.asker.core
        panel = (await show_panel(core, BENCH, which)).panel
        await retry_panel(core, BENCH, Retry(panel=panel.id, revision=panel.revision))
        while True:
            record = await run_panel(core, BENCH, which)
            panel = record.panel
            if panel.state in WAITING_STATES:
                await approve_panel(core, BENCH, Approval(panel=panel.id, revision=panel.revision))
            elif panel.state == PanelState.RUNNING:
                await asyncio.sleep(LEASE_POLL_SECONDS)  # A run that was killed still has its lease.
            elif record.can_go_on_without_failures and _has_only_bad_replies(record):
                await retry_panel(
                    core, BENCH, Retry(panel=panel.id, revision=panel.revision, without_failed=True)
                )
            else:
                return record


def _has_only_bad_replies(record: PanelRecord) -> bool:
    """Whether it failed on what the models wrote, which is scored, and not on reaching them."""
    failed = record.in_state(CallState.FAILED)
    return bool(failed) and all(call.requests for call in failed)


def _with_spending(entry: Entry, record: PanelRecord, started: float) -> Entry:
    used, seconds = record.usage, entry.spent.seconds + time.monotonic() - started
    spent = Spent(used.calls, used.input_tokens, used.output_tokens, used.cost, seconds)
    return entry.model_copy(update={"spent": spent})
