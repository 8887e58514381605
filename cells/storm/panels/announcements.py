"""The messages that a panel owes, queued in the transaction that changes it."""

from collections import defaultdict
from enum import StrEnum
from typing import Any

from sqlmodel import Session, col, select

from storage.outbox import enqueue
from storage.people import PersonKey
from storage.tables.outbox import Letter, Priority
from storage.tables.storm import CallState, Panel, PanelCall, PanelState, Step

MOST_REPORTS_POSTED_SINGLY = 6


class Notice(StrEnum):
    """The kinds of letter. Each payload holds `panel`, the id."""

    PANEL = "storm.panel"
    """The first message, and each redrawing of it."""
    REPORTS = "storm.reports"
    """With `calls`, their ids, and `part`, from 0."""
    OUTCOME = "storm.outcome"
    """Tells the asker, in the thread, what the panel has come to. With `revision`."""


def post_panel(session: Session, panel: Panel) -> None:
    if not panel.in_terminal:
        enqueue(session, _letter(panel, Notice.PANEL, Priority.REPLY))


def redraw(session: Session, panel: Panel, priority: Priority = Priority.REPLY) -> None:
    if panel.ts:
        letter = _letter(panel, Notice.PANEL, priority)
        letter.edits_ts = panel.ts
        enqueue(session, letter)


def withdrawals(session: Session, person: PersonKey) -> list[Letter]:
    """Owed once the person's panels are deleted, or the unfinished ones would look alive for ever."""
    unfinished = col(Panel.state).in_((PanelState.CONFIRMING, PanelState.APPROVING, PanelState.RUNNING))
    theirs = select(Panel).filter_by(team_id=person[0], owner_id=person[1]).where(unfinished)
    letters = []
    for panel in session.exec(theirs).all():
        if panel.channel and panel.ts:
            letters.append(letter := _letter(panel, Notice.PANEL, Priority.TIMED))
            letter.owner_id, letter.edits_ts = panel.channel, panel.ts
    return letters


def announce_state(session: Session, panel: Panel) -> None:
    """Does nothing until the first message is up: call it again then."""
    if not panel.ts:
        return
    redraw(session, panel)
    announce_reports(session, panel)
    if panel.state in (PanelState.DONE, PanelState.FAILED):
        # With a few reports the thread reads best in order. A verdict never waits behind many.
        priority = Priority.BULK if _report_count(panel) <= MOST_REPORTS_POSTED_SINGLY else Priority.REPLY
        post_in_thread(session, panel, Notice.OUTCOME, priority, revision=panel.revision)


def announce_reports(session: Session, panel: Panel) -> None:
    """Each finished report once: as it arrives or, past six, with the others of its seat."""
    if not panel.ts:
        return
    query = select(PanelCall).where(
        PanelCall.panel_id == panel.id,
        col(PanelCall.step).in_([Step.REPORT, Step.REBUTTAL]),
        col(PanelCall.state).in_([CallState.WAITING, CallState.DONE]),
        ~col(PanelCall.announced),
    )
    by_seat = _report_count(panel) > MOST_REPORTS_POSTED_SINGLY
    groups: dict[tuple[str, str | None], list[PanelCall]] = defaultdict(list)
    for call in session.exec(query.order_by(col(PanelCall.id))):
        groups[call.step, call.seat if by_seat else call.key].append(call)
    for group in groups.values():
        finished = [call for call in group if call.state == CallState.DONE]
        if finished and (len(finished) == len(group) or panel.state != PanelState.RUNNING):
            for call in finished:
                call.announced = True
            post_in_thread(
                session, panel, Notice.REPORTS, Priority.BULK, calls=[c.id for c in finished], part=0
            )


def post_in_thread(
    session: Session, panel: Panel, notice: Notice, priority: Priority, **payload: Any
) -> None:
    letter = _letter(panel, notice, priority, **payload)
    letter.thread_ts = panel.ts
    enqueue(session, letter)


def _letter(panel: Panel, notice: Notice, priority: Priority, **payload: Any) -> Letter:
    return Letter(
        team_id=panel.team_id,
        owner_id=panel.owner_id,
        kind=notice,
        payload={"panel": panel.id, **payload},
        priority=priority,
        channel=panel.channel,
    )


def _report_count(panel: Panel) -> int:
    return len(panel.seats) * len(panel.lineup)
