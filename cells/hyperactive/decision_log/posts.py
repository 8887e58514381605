"""The messages that a channel's log owes, queued in the transaction that changes it."""

from enum import StrEnum

from sqlmodel import Session

from storage.outbox import enqueue
from storage.tables.decisions import SharedDecision
from storage.tables.outbox import Letter

DECISION_LETTER = "hyperactive.shared_decision"
"""Its payload holds `decision`, the id, and for a reply in the thread `reply`, its place in `replies`."""


class Event(StrEnum):
    """What a decision's thread is told of. The values are a stored format."""

    REVISED = "revised"
    REVISION_UNDONE = "revision_undone"
    REWORDED = "reworded"
    DROPPED = "dropped"
    RESTORED = "restored"


def post(session: Session, decision: SharedDecision) -> None:
    enqueue(session, _letter(decision.team_id, decision.channel, decision.id))


def redraw(session: Session, decision: SharedDecision) -> None:
    if decision.ts:
        redraw_at(session, decision.team_id, decision.channel, decision.id, decision.ts)


def redraw_at(session: Session, team_id: str, channel: str, decision_id: int, ts: str) -> None:
    """Once the decision has left the log, this blanks the message."""
    letter = _letter(team_id, channel, decision_id)
    letter.edits_ts = ts
    enqueue(session, letter)


def tell_thread(session: Session, decision: SharedDecision, event: Event) -> None:
    decision.replies = [*decision.replies, {"event": event, "choice": decision.choice}]
    if decision.ts:
        _post_reply(session, decision, len(decision.replies) - 1)


def posted(session: Session, letter: Letter, channel: str, ts: str) -> None:
    """Catches up with whatever happened while the message was on its way."""
    decision = session.get(SharedDecision, letter.payload["decision"], with_for_update=True)
    if decision is None:
        redraw_at(session, letter.team_id, channel, letter.payload["decision"], ts)
    elif (place := letter.payload.get("reply")) is not None:
        replies = enumerate(decision.replies)
        decision.replies = [reply | {"ts": ts} if at == place else reply for at, reply in replies]
    else:
        decision.ts = ts
        if decision.revision:
            redraw(session, decision)
        for place in range(len(decision.replies)):
            _post_reply(session, decision, place)


def _post_reply(session: Session, decision: SharedDecision, place: int) -> None:
    letter = _letter(decision.team_id, decision.channel, decision.id, reply=place)
    letter.thread_ts = decision.ts
    enqueue(session, letter)


def _letter(team_id: str, channel: str, decision_id: int, **more: int) -> Letter:
    # It is the channel's letter, so that it is still sent if the decision's owner is forgotten.
    payload = {"decision": decision_id, **more}
    return Letter(team_id=team_id, owner_id=channel, kind=DECISION_LETTER, payload=payload, channel=channel)
