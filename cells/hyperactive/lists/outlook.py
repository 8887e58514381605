"""Lists that span kinds. Every open promise, check-in and decision is in one of the first three."""

from datetime import datetime

from sqlalchemy import ColumnElement, case, func
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.stars import STARRED_FIRST
from cells.hyperactive.lists.overview import Page, comes_up_at
from cells.hyperactive.vocabulary import BOTS_TIMINGS, Kind, Status
from storage.tables.hyperactive import Item

TIMED_KINDS = (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION)
LOOK_AHEAD = 30
"""No longer used: a page now counts every item. Kept for programs that import it."""

_IS_TIMED = col(Item.kind).in_(TIMED_KINDS)


def due_page(ctx: PersonContext, *, offset: int = 0, limit: int = 20) -> Page:
    """What is due by tonight, and then the goals that have stood still."""
    has_stood_still = (
        (col(Item.kind) == Kind.GOAL) & col(Item.timing).in_(BOTS_TIMINGS) & (col(Item.next_at) <= ctx.now)
    )
    return _page(ctx, (_IS_TIMED & _is_due(ctx)) | has_stood_still, offset, limit)


def ahead_page(ctx: PersonContext, *, offset: int = 0, limit: int = 20) -> Page:
    """What falls due or comes back from a snooze next, and then what is paused or has no time."""
    return _page(ctx, _IS_TIMED & ~_is_due(ctx) & ~_is_standing(ctx.now), offset, limit)


def standing_page(ctx: PersonContext, *, offset: int = 0, limit: int = 20) -> Page:
    """The decisions that have no time to be revisited."""
    return _page(ctx, _is_standing(ctx.now), offset, limit)


def page_under(ctx: PersonContext, goal_id: int, *, offset: int = 0, limit: int = 20) -> Page:
    return _page(ctx, col(Item.goal_id) == goal_id, offset, limit)


def coming_up(ctx: PersonContext, limit: int) -> list[Entry]:
    return ahead_page(ctx, limit=limit).entries


def _is_due(ctx: PersonContext) -> ColumnElement[bool]:
    due_at, snoozed_until = col(Item.due_at), col(Item.snoozed_until)
    is_awake = ~col(Item.paused) & (snoozed_until.is_(None) | (snoozed_until <= ctx.now))
    return due_at.is_not(None) & (due_at < ctx.hours.end_of_day(ctx.now)) & is_awake


def _is_standing(now: datetime) -> ColumnElement[bool]:
    return (col(Item.kind) == Kind.DECISION) & comes_up_at(now).is_(None)


def _page(ctx: PersonContext, belongs: ColumnElement[bool], offset: int, limit: int) -> Page:
    """The starred first, and then the soonest."""
    listed = ctx.owns(Item) & (col(Item.status) == Status.OPEN) & belongs
    soonest = case((~col(Item.paused), comes_up_at(ctx.now))).nulls_last()
    query = (
        select(Item).where(listed).order_by(STARRED_FIRST, soonest, col(Item.id)).offset(offset).limit(limit)
    )
    items = ctx.session.exec(query).all()
    is_all = not offset and len(items) < limit
    total = len(items) if is_all else ctx.session.exec(select(func.count()).where(listed)).one()
    return Page(entries_for(ctx, items), total, offset)
