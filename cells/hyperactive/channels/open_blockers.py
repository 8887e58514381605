"""A member's blocker stays open from one round to the next, until they clear it or name another."""

from collections.abc import Collection
from datetime import date

from sqlmodel import Session, col, delete, select

from cells.hyperactive.channels.digest import Shared, redraw_digest
from cells.hyperactive.channels.occurrences import open_rounds
from cells.hyperactive.context import PersonContext
from cells.kit.errors import Refusal
from storage.tables.channels import OpenBlocker, Response, Round, Schedule


def own_blocker(ctx: PersonContext, schedule_id: int) -> OpenBlocker | None:
    return ctx.session.exec(select(OpenBlocker).filter_by(**ctx.owner, schedule_id=schedule_id)).first()


def own_blockers(ctx: PersonContext, channel: str | None) -> list[tuple[OpenBlocker, str]]:
    """Each with its channel."""
    own = ctx.session.exec(select(OpenBlocker).filter_by(**ctx.owner).order_by(col(OpenBlocker.id))).all()
    placed = [(each, ctx.session.get_one(Round, each.round_id).channel) for each in own]
    return [(each, place) for each, place in placed if channel in (None, place)]


def follow_answer(ctx: PersonContext, round_: Round, day: date, shared: Shared) -> None:
    """Only the member's latest answer says whether they are blocked."""
    later = select(Round.id).filter_by(schedule_id=round_.schedule_id).where(Round.due_at > round_.due_at)
    answered = select(Response).filter_by(**ctx.owner).where(col(Response.answered_at).is_not(None))
    has_answered_since = ctx.session.exec(answered.where(col(Response.round_id).in_(later))).first()
    if has_answered_since or not ctx.session.get(Schedule, round_.schedule_id):
        return
    blocker = own_blocker(ctx, round_.schedule_id)
    if blocker and shared.is_blocked and blocker.text == shared.blocker:
        is_as_shown = blocker.blocked_by == shared.blocked_by
        blocker.round_id, blocker.blocked_by = round_.id, shared.blocked_by
        if not is_as_shown:
            _redraw_open(ctx.session, round_.schedule_id)
        return
    drop_blockers(ctx.session, round_.schedule_id, [ctx.person.user_id])
    if shared.is_blocked:
        ctx.session.add(
            OpenBlocker(
                **ctx.owner,
                schedule_id=round_.schedule_id,
                round_id=round_.id,
                since=day.isoformat(),
                text=shared.blocker,
                blocked_by=shared.blocked_by,
            )
        )
        _redraw_open(ctx.session, round_.schedule_id)


def clear(ctx: PersonContext, blocker_id: int) -> Round:
    """Gives the round in which it was last shared."""
    blocker = ctx.session.get(OpenBlocker, blocker_id)
    if blocker is None or (blocker.team_id, blocker.owner_id) != ctx.key:
        raise Refusal("That blocker is no longer open.")
    round_ = ctx.session.get_one(Round, blocker.round_id)
    ctx.session.get_one(Response, (round_.id, blocker.owner_id)).is_unblocked = True
    drop_blockers(ctx.session, blocker.schedule_id, [blocker.owner_id])
    return round_


def drop_blockers(session: Session, schedule_id: int, user_ids: Collection[str]) -> None:
    theirs = delete(OpenBlocker).filter_by(schedule_id=schedule_id)
    if session.exec(theirs.where(col(OpenBlocker.owner_id).in_(user_ids))).rowcount:
        _redraw_open(session, schedule_id)


def blocked_members(session: Session, schedule_id: int) -> list[str]:
    return list(session.exec(select(OpenBlocker.owner_id).filter_by(schedule_id=schedule_id)))


def _redraw_open(session: Session, schedule_id: int) -> None:
    for round_ in open_rounds(session, schedule_id):
        redraw_digest(session, round_)
