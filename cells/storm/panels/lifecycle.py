"""What a person does with a panel. Each method is a unit of work."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from uuid import uuid4

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from cells.kit import allowance
from cells.kit.actor import Actor
from cells.kit.chat_models import ChatModels
from cells.kit.clock import Clock
from cells.kit.errors import Refusal
from cells.storm.panels.announcements import announce_state, post_panel
from cells.storm.panels.record import JUDGES_STEPS, PanelRecord, load_record
from cells.storm.panels.request import (
    PanelRequest,
    Seat,
    check_lineup,
    check_question,
    check_ranking,
    check_seats,
)
from cells.storm.panels.seating import CALLS_WITHOUT_ASKING, calls_ahead, seats_of
from cells.storm.replies import storable
from cells.storm.settings import StormSettings
from cells.storm.sources.addresses import public_form
from cells.storm.sources.given import refuse_too_many
from storage.people import lock_person
from storage.tables.storm import CallState, Panel, PanelState

LARGEST_ID = 2**31 - 1
LINK = re.compile(r"""https?://(?:[^\s<>()"“”]|\([^\s()]*\))+(?<![.,;:!?'’])""", re.IGNORECASE)
WAITING_STATES = (PanelState.CONFIRMING, PanelState.APPROVING)


@dataclass(frozen=True, slots=True)
class Panels:
    """A method that takes a `revision` changes nothing, and gives None, if the panel has moved on since."""

    settings: StormSettings
    models: ChatModels
    clock: Clock

    def lineup(self, asked: Sequence[str] = ()) -> list[str]:
        check_lineup(asked)
        return [self.models.resolve(name) for name in asked or self.settings.lineup or [""]]

    def judge(self, asked: str | None = None) -> str:
        return self.models.resolve(asked or self.settings.judge)

    async def open_models(self, names: Iterable[str]) -> None:
        """The first use of a vendor takes seconds, which a panel should not have to wait for."""
        for name in names:
            await self.models.open(name)

    def create(
        self,
        session: Session,
        actor: Actor,
        request: PanelRequest,
        channel: str | None,
        in_terminal: bool = False,
        is_charged: bool | None = None,
    ) -> Panel:
        """A panel that runs, or waits for a yes. Its first message goes to `channel`, or with None the DM.

        One `in_terminal` has no message and, unless `is_charged` says so, costs no allowance.
        """
        question = storable(request.question).strip()
        links = list(dict.fromkeys([*request.links, *LINK.findall(question)]))
        check_question(question)
        check_seats(request.seats)
        refuse_too_many(len(links) + len(request.attachments))
        panel = Panel(
            team_id=actor.team_id,
            owner_id=actor.user_id,
            created_at=self.clock(),
            question=LINK.sub(lambda link: public_form(link[0]), question),
            seats=[asdict(seat.cleaned()) for seat in request.seats],
            lineup=self.lineup(request.lineup),
            judge=self.judge(request.judge),
            deep=request.deep,
            rank=request.rank,
            shuffle_seed=uuid4().hex,
            links=links,
            attachments=[asdict(attachment) for attachment in request.attachments],
            state=PanelState.RUNNING,
            in_terminal=in_terminal,
            is_charged=not in_terminal if is_charged is None else is_charged,
            channel=channel,
        )
        if panel.rank:
            check_ranking(panel.lineup, request.seats)
        self._prepay(session, actor, panel, calls_ahead(panel))
        # A deep panel shows its size with the seats, which the asker approves anyway.
        if not panel.deep and calls_ahead(panel) > CALLS_WITHOUT_ASKING:
            self.move(session, panel, PanelState.CONFIRMING)
        session.add(panel)
        session.flush()
        post_panel(session, panel)
        return panel

    def approve(
        self,
        session: Session,
        actor: Actor,
        panel_id: int,
        revision: int,
        seats: Sequence[Seat] | None = None,
    ) -> Panel | None:
        """Says yes to a large panel, or to a deep one's seats, which `seats` replace."""
        panel = self._lock_own(session, actor, panel_id, "approve")
        if panel.revision != revision or panel.state not in WAITING_STATES:
            return None
        if seats is not None:
            if not seats:
                raise Refusal("A panel needs at least one seat.")
            check_seats(seats)
            if panel.rank:
                check_ranking(panel.lineup, seats)
            questions = {seat.name: seat.questions for seat in seats_of(panel)}
            panel.seats = [asdict(replace(seat, questions=questions.get(seat.name, ()))) for seat in seats]
        self._prepay(session, actor, panel, calls_ahead(panel))
        panel.approved = True
        self.move(session, panel, PanelState.RUNNING)
        return panel

    def stop(self, session: Session, actor: Actor, panel_id: int) -> Panel | None:
        """None if it had ended already. Its runner sees the flag, and cancels the calls in flight."""
        panel = self._lock_own(session, actor, panel_id, "stop")
        if panel.state not in (PanelState.RUNNING, *WAITING_STATES):
            return None
        self.move(session, panel, PanelState.STOPPED)
        return panel

    def resume(
        self,
        session: Session,
        actor: Actor,
        panel_id: int,
        revision: int,
        without_failed: bool = False,
        judge: str = "",
    ) -> Panel | None:
        """Goes on with a failed or stopped panel. Only the calls that have no answer are made.

        `judge` takes the place of a judge that failed, and the panel goes on without what else failed.
        """
        panel = self._lock_own(session, actor, panel_id, "retry")
        if panel.revision != revision or panel.state not in (PanelState.FAILED, PanelState.STOPPED):
            return None
        record = load_record(session, panel)
        failed = record.in_state(CallState.FAILED)
        if judge:
            self._change_judge(record, self.models.resolve(judge))
        elif without_failed and not record.can_go_on_without_failures:
            raise Refusal(_why_not_without(record))
        if judge or without_failed:
            for call in failed:
                if call.step not in (JUDGES_STEPS if judge else ()):
                    call.state = CallState.WAIVED
        self._prepay(session, actor, panel, 1 if judge or without_failed else len(failed))
        unconfirmed = (
            not (panel.approved or panel.deep or record.calls) and calls_ahead(panel) > CALLS_WITHOUT_ASKING
        )
        self.move(session, panel, PanelState.CONFIRMING if unconfirmed else PanelState.RUNNING)
        return panel

    def posted(self, session: Session, panel_id: int, channel: str, ts: str) -> None:
        """The first message is up, and the thread can catch up with what has happened meanwhile."""
        if panel := lock_panel(session, panel_id):
            panel.channel, panel.ts = channel, ts
            announce_state(session, panel)

    def move_to_dm(self, session: Session, panel_id: int) -> None:
        if panel := lock_panel(session, panel_id):
            panel.channel, panel.moved_to_dm = None, True
            post_panel(session, panel)

    def own(self, session: Session, actor: Actor, panel_id: int) -> PanelRecord:
        return self.visible(session, actor, panel_id, None)

    def visible(self, session: Session, actor: Actor, panel_id: int, channel: str | None) -> PanelRecord:
        """A panel is its asker's to see, and anyone's who acts in the channel where it stands."""
        panel = session.get(Panel, panel_id) if panel_id <= LARGEST_ID else None
        if panel is None or not (_is_asker(actor, panel) or (channel and channel == panel.channel)):
            raise Refusal(f"You have no panel #{panel_id}.")
        return load_record(session, panel)

    def recent(self, session: Session, actor: Actor, count: int, offset: int = 0) -> Sequence[Panel]:
        query = select(Panel).where(Panel.team_id == actor.team_id, Panel.owner_id == actor.user_id)
        return session.exec(query.order_by(col(Panel.id).desc()).offset(offset).limit(count)).all()

    def count(self, session: Session, actor: Actor) -> int:
        theirs = (Panel.team_id == actor.team_id, Panel.owner_id == actor.user_id)
        return session.exec(select(func.count()).where(*theirs)).one()

    def move(self, session: Session, panel: Panel, state: PanelState) -> None:
        """Every change of state. A panel that is not running holds no lease and none of the allowance."""
        panel.state, panel.revision = state, panel.revision + 1
        panel.lease_token = panel.lease_until = None
        if state == PanelState.RUNNING:
            panel.error = panel.hint = None
        elif panel.prepaid_calls:
            allowance.refund(session, asker_of(panel), panel.prepaid_calls, self.clock())
            panel.prepaid_calls = 0
        announce_state(session, panel)

    def charge(self, session: Session, panel: Panel, calls: int) -> None:
        """Pays for calls that are about to be made: from what was prepaid, then from the allowance."""
        if calls > panel.prepaid_calls:
            self._prepay(session, asker_of(panel), panel, calls - panel.prepaid_calls)
        panel.prepaid_calls = max(0, panel.prepaid_calls - calls)

    def _change_judge(self, record: PanelRecord, judge: str) -> None:
        panel = record.panel
        if judge not in record.other_judges:
            choices = " or ".join(record.other_judges)
            raise Refusal(
                f"The judge can be changed only to {choices}."
                if choices
                else "The judge can be changed only after it has failed, to a working model of the lineup."
            )
        panel.first_judge, panel.judge, panel.judge_room = panel.first_judge or panel.judge, judge, None

    def _prepay(self, session: Session, actor: Actor, panel: Panel, calls: int) -> None:
        if panel.is_charged:
            allowance.spend(session, actor, calls, self.clock(), self.models.settings)
            panel.prepaid_calls += calls

    def _lock_own(self, session: Session, actor: Actor, panel_id: int, verb: str) -> Panel:
        lock_person(session, actor.team_id, actor.user_id)
        panel = lock_panel(session, panel_id)
        if panel is None or not _is_asker(actor, panel):
            raise Refusal(f"You have no panel #{panel_id}. Only the person who asked can {verb} a panel.")
        return panel


_LOCKED_PANEL = (
    select(Panel)
    .where(Panel.id == bindparam("id"))
    .with_for_update()
    .execution_options(populate_existing=True)
)


def lock_panel(session: Session, panel_id: int) -> Panel | None:
    return session.exec(_LOCKED_PANEL, params={"id": panel_id}).first()


def asker_of(panel: Panel) -> Actor:
    return Actor(panel.team_id, panel.owner_id)


def _why_not_without(record: PanelRecord) -> str:
    if not record.other_judges:
        return "The panel can’t reach a verdict without what failed. Retry it instead."
    return (
        f"{record.panel.judge} failed, and it is the judge. "
        f"Retry it, or choose another judge: {' or '.join(record.other_judges)}."
    )


def _is_asker(actor: Actor, panel: Panel) -> bool:
    return (panel.team_id, panel.owner_id) == (actor.team_id, actor.user_id)
