"""Answers a question about a panel from its reports."""

from dataclasses import dataclass
from functools import partial

from sqlmodel import Session, col, select

from cells.kit import allowance
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, refuse_if_longer
from cells.storm.panels.announcements import Notice, post_in_thread
from cells.storm.panels.lifecycle import Panels, lock_panel
from cells.storm.panels.record import PanelRecord, load_record
from cells.storm.panels.request import MAX_QUESTION
from cells.storm.running import prompts
from cells.storm.running.asking import CallOutcome, CallRequest, ModelCaller
from cells.storm.running.gathering import Gatherer, check_quotations
from cells.storm.running.judge_input import JudgeInput, room_for_reports
from storage.database import Database, insert_if_absent
from storage.tables.outbox import Priority
from storage.tables.storm import CallState, Panel, PanelCall, PanelData, Step

EARLIER_ANSWERS = 3
EARLIER_LENGTH = 1200
PARTLY_READ = "\n\n_The reports were too long to read whole for this answer._"


def panel_at(session: Session, channel: str, ts: str) -> PanelRecord | None:
    panel = session.exec(select(Panel).where(Panel.channel == channel, Panel.ts == ts)).first()
    return load_record(session, panel) if panel else None


@dataclass(frozen=True, slots=True)
class FollowUps:
    database: Database
    panels: Panels
    gatherer: Gatherer

    async def answer(self, actor: Actor, record: PanelRecord, question_id: str, asked: str) -> None:
        """Queues the answer in the panel's thread, once for each `question_id`, or raises a Refusal."""
        refuse_if_longer(asked, MAX_QUESTION, "The question")
        judge_input, panel = JudgeInput(record), record.panel
        if not judge_input.calls:
            raise Refusal("This panel has no report yet, so there is nothing to answer from.")
        key = f"{Step.FOLLOW_UP}/{question_id}"
        earlier = await self.database.write(self._open, actor, panel, key)
        if earlier is None:
            return
        asker = ModelCaller(self.panels.models, self.panels.settings.max_tokens)
        frame = partial(prompts.for_follow_up, panel.question, record.verdict, earlier, asked)
        bundle = judge_input.bundle(room_for_reports(await asker.room(panel.judge), panel, frame("")))
        check = partial(check_quotations, await self.gatherer.library(panel.id))
        outcome = await asker.ask(
            CallRequest(key, Step.FOLLOW_UP, None, panel.judge, frame(bundle.text), check)
        )
        outcome.reading |= {"asked": asked}
        outcome.text += PARTLY_READ if bundle.condensed or bundle.shortened else ""
        await self.database.write(_store, panel.id, key, outcome)
        if outcome.error:
            raise Refusal(f"{outcome.error} {outcome.hint}")

    def _open(self, session: Session, actor: Actor, panel: PanelData, key: str) -> list[str] | None:
        """Pays for the call, and gives the thread's last exchanges. None if it has been answered."""
        call = PanelCall(
            team_id=actor.team_id,
            owner_id=actor.user_id,
            panel_id=panel.id,
            key=key,
            step=Step.FOLLOW_UP,
            model=panel.judge,
        )
        if insert_if_absent(session, call):
            allowance.spend(session, actor, 1, self.panels.clock(), self.panels.models.settings)
        query = select(PanelCall).where(
            PanelCall.panel_id == panel.id,
            PanelCall.step == Step.FOLLOW_UP,
            PanelCall.state == CallState.DONE,
        )
        answered = session.exec(query.order_by(col(PanelCall.id))).all()
        if any(call.key == key for call in answered):
            return None
        return [
            f"Earlier follow-up: {call.reading['asked']}\nYour answer: {call.text}"[:EARLIER_LENGTH]
            for call in answered[-EARLIER_ANSWERS:]
        ]


def _store(session: Session, panel_id: int, key: str, outcome: CallOutcome) -> None:
    panel = lock_panel(session, panel_id)
    call = session.exec(select(PanelCall).where(PanelCall.panel_id == panel_id, PanelCall.key == key)).first()
    if panel and call and call.state != CallState.DONE:
        outcome.write_to(call)
        if not outcome.error:
            post_in_thread(session, panel, Notice.REPORTS, Priority.REPLY, calls=[call.id], part=0)
