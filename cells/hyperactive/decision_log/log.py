"""Keeps each channel's log in step with the items that were shared there, whatever changed them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, update
from sqlmodel import Session, col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log import posts
from cells.hyperactive.decision_log.membership import why_closed
from cells.hyperactive.decision_log.posts import Event
from cells.hyperactive.decision_log.reasons import why_and_dissent
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.kit.errors import Refusal
from storage.database import insert_if_absent
from storage.tables.decisions import DecisionLog, DecisionVector, SharedDecision
from storage.tables.hyperactive import Change, Item
from storage.tables.item_kinds import DecisionData

CHANGED_ITEMS = "changed_decisions"
"""In a session's `info`: for each decision that was changed, by item id, whether a channel hears of it."""
CHANGED_IN_LOGS = "decisions_changed_in_logs"
"""In a session's `info`: the ids of the decisions that have changed in a log, or left it."""


def follow_items(ctx: PersonContext, items: Iterable[Item]) -> None:
    for item in items:
        if item.kind == Kind.DECISION and item.id:
            _delete_vector(ctx.session, item.id, "")
            changed = ctx.session.info.setdefault(CHANGED_ITEMS, {})
            changed[item.id] = _follow(ctx, item) or changed.get(item.id, False)


def shared_from(session: Session, item_id: int) -> dict[str, SharedDecision]:
    """By channel."""
    query = select(SharedDecision).filter_by(item_id=item_id).with_for_update()
    return {decision.channel: decision for decision in session.exec(query)}


def shared_by(session: Session, team_id: str, owner_id: str) -> Sequence[SharedDecision]:
    query = select(SharedDecision).filter_by(team_id=team_id, owner_id=owner_id).with_for_update()
    return session.exec(query).all()


def count_shared_by(session: Session, team_id: str, owner_id: str) -> dict[str, int]:
    """By channel."""
    query = select(SharedDecision.channel, func.count()).filter_by(team_id=team_id, owner_id=owner_id)
    return dict(session.exec(query.group_by(SharedDecision.channel)).all())


def take_out(session: Session, decision: SharedDecision) -> None:
    """Deletes it from the log, and blanks every message that quotes it."""
    for ts in filter(None, [decision.ts, *(reply.get("ts") for reply in decision.replies)]):
        posts.redraw_at(session, decision.team_id, decision.channel, decision.id, ts)
    _count_change(session, decision)
    for later in _redraw_quotations(session, decision):
        later.recalls_id = None
    session.delete(decision)


def _redraw_quotations(session: Session, decision: SharedDecision) -> Sequence[SharedDecision]:
    """Gives the later decisions whose posts quote it."""
    session.info.setdefault(CHANGED_IN_LOGS, set()).add(decision.id)
    same_log = select(SharedDecision).filter_by(team_id=decision.team_id, channel=decision.channel)
    quoting = session.exec(same_log.filter_by(recalls_id=decision.id)).all()
    for later in quoting:
        later.revision += 1
        posts.redraw(session, later)
    return quoting


def _follow(ctx: PersonContext, item: DecisionData) -> bool:
    """Whether any log changed."""
    logged = shared_from(ctx.session, item.id)
    wanted = [] if item.status == Status.WITHDRAWN else item.shared_in
    gone = [decision for channel, decision in logged.items() if channel not in wanted]
    for decision in gone:
        take_out(ctx.session, decision)
    changed = [
        _update(ctx, item, logged[each]) if each in logged else _enter(ctx, item, each) for each in wanted
    ]
    return bool(gone) or any(changed)


def _enter(ctx: PersonContext, item: DecisionData, channel: str) -> bool:
    if cause := why_closed(ctx.session, channel):
        raise Refusal(cause)
    decision = SharedDecision(
        **ctx.owner,
        channel=channel,
        item_id=item.id,
        decided_at=_decided_at(ctx, item),
        tz=ctx.profile.tz,
        private_choices=len(item.earlier_choices),
        **_shared_part(item),
    )
    ctx.session.add(decision)
    ctx.session.flush()
    _count_change(ctx.session, decision)
    posts.post(ctx.session, decision)
    return True


def _update(ctx: PersonContext, item: DecisionData, decision: SharedDecision) -> bool:
    shared = _shared_part(item)
    revisions = len(item.earlier_choices) - decision.private_choices - len(decision.earlier)
    if not revisions and shared == decision.model_dump(include=set(shared)):
        return False
    if cause := why_closed(ctx.session, decision.channel):
        raise Refusal(
            f"#{item.number} is in a channel's log, so I would have to post that change there. {cause} "
            f"To change it for yourself alone, first take it out with `/hyperactive unshare {item.number}`."
        )
    event = None
    if revisions > 0:
        replaced = decision.model_dump(mode="json", include={"choice", "why", "dissent", "decided_at"})
        event, decision.earlier, decision.decided_at = Event.REVISED, [*decision.earlier, replaced], ctx.now
    elif revisions < 0:
        decision.decided_at = datetime.fromisoformat(decision.earlier[-1]["decided_at"])
        event, decision.earlier = Event.REVISION_UNDONE, decision.earlier[:-1]
    elif shared["is_dropped"] != decision.is_dropped:
        event = Event.RESTORED if decision.is_dropped else Event.DROPPED
    elif shared["choice"] != decision.choice:
        event = Event.REWORDED
    decision.sqlmodel_update(shared)
    decision.revision += 1
    _count_change(ctx.session, decision)
    posts.redraw(ctx.session, decision)
    _redraw_quotations(ctx.session, decision)
    if event:
        posts.tell_thread(ctx.session, decision, event)
    return True


def _shared_part(item: DecisionData) -> dict[str, Any]:
    """All of an item that a channel ever sees."""
    why, dissent = why_and_dissent(item.why)
    is_dropped = item.status == Status.DROPPED
    return {"choice": item.text, "why": why, "dissent": dissent, "link": item.link, "is_dropped": is_dropped}


def _decided_at(ctx: PersonContext, item: DecisionData) -> datetime:
    revisions = select(Change.at).filter_by(item_id=item.id, action=ChangeKind.REVISED, undone=False)
    return ctx.session.exec(revisions.order_by(col(Change.id).desc())).first() or item.created_at


def _count_change(session: Session, decision: SharedDecision) -> None:
    _delete_vector(session, decision.item_id, decision.channel)
    key = {"team_id": decision.team_id, "channel": decision.channel}
    insert_if_absent(session, DecisionLog(team_id=decision.team_id, channel=decision.channel))
    session.exec(update(DecisionLog).filter_by(**key).values(revision=DecisionLog.revision + 1))


def _delete_vector(session: Session, item_id: int, channel: str) -> None:
    """A vector gives away its words, so it must not outlast them."""
    session.flush()  # The row is then locked, and no vector of the old words can be stored after this.
    session.connection().execute(delete(DecisionVector).filter_by(item_id=item_id, channel=channel))
