"""A person's open items, a page at a time. Only that page is loaded in full."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache

from sqlalchemy import BindParameter, ColumnElement, bindparam, case, func, union_all
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.hyperactive.context import IS_OWN_AND_OPEN, PersonContext
from cells.hyperactive.items.arrival import next_dm_at
from cells.hyperactive.items.batches import STANDS_FOR_ITS_BATCH
from cells.hyperactive.items.entries import Entry, entries_for, load_items
from cells.hyperactive.items.lookup import Ref, find
from cells.hyperactive.items.stars import STARRED_FIRST
from cells.hyperactive.people.preferences import Preferences, preferences
from cells.hyperactive.vocabulary import BOTS_TIMINGS, WAITING_KINDS, Kind, Status
from storage.tables.hyperactive import Item

LISTED_KINDS = (Kind.GOAL, Kind.CARD, Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION, Kind.QUESTION)

_IS_LISTED = IS_OWN_AND_OPEN & STANDS_FOR_ITS_BATCH
_COUNT = select(func.count()).where(_IS_LISTED, col(Item.kind).in_(bindparam("kinds")))
_PARENTS = (
    select(Item.id, Item.goal_id)
    .where(IS_OWN_AND_OPEN, Item.kind == Kind.GOAL)
    .order_by(STARRED_FIRST, col(Item.id))
)


@dataclass(frozen=True, slots=True)
class Page:
    """Open items of one kind: the soonest first, then those without a time, oldest first."""

    entries: list[Entry]
    total: int
    offset: int = 0
    depths: dict[int, int] = field(default_factory=dict)
    """Goals come as a tree, and this is each one's depth, by id. One whose parent is closed is at the top."""

    @property
    def more(self) -> int:
        return max(0, self.total - self.offset - len(self.entries))


@dataclass(frozen=True, slots=True)
class Overview:
    pages: dict[Kind, Page]
    """One for each of `LISTED_KINDS`. Cards wait on the person; questions wait on others."""
    preferences: Preferences
    next_dm_at: datetime | None
    has_ever_filed: bool


def overview(ctx: PersonContext, per_kind: int = 8) -> Overview:
    pages = {Kind.GOAL: _goal_tree(ctx, 0, per_kind), **_lists(ctx, LISTED_KINDS[1:], 0, per_kind)}
    return Overview(pages, preferences(ctx), next_dm_at(ctx), ctx.profile.last_number > 0)


def page(ctx: PersonContext, kind: Kind, *, offset: int = 0, limit: int = 20) -> Page:
    return _goal_tree(ctx, offset, limit) if kind == Kind.GOAL else _lists(ctx, (kind,), offset, limit)[kind]


def comes_up_at(now: datetime | BindParameter[datetime]) -> ColumnElement[datetime]:
    """The end of an item's snooze or else its due time, by which lists are sorted."""
    return case((col(Item.snoozed_until) > now, col(Item.snoozed_until)), else_=col(Item.due_at))


def _lists(ctx: PersonContext, kinds: tuple[Kind, ...], offset: int, limit: int) -> dict[Kind, Page]:
    loaded = entries_for(ctx, ctx.run(_stretch_of_each(kinds), now=ctx.now, offset=offset, limit=limit).all())
    pages = {}
    for kind in kinds:
        entries = [entry for entry in loaded if entry.item.kind in _listed_under(kind)]
        total = (
            ctx.run(_COUNT, kinds=_listed_under(kind)).one()
            if offset or len(entries) == limit
            else len(entries)
        )
        pages[kind] = Page(entries, total, offset)
    return pages


def _listed_under(kind: Kind) -> tuple[Kind, ...]:
    return WAITING_KINDS if kind == Kind.QUESTION else (kind,)


@cache
def _stretch_of_each(kinds: tuple[Kind, ...]) -> SelectOfScalar[Item]:
    order = (STARRED_FIRST, comes_up_at(bindparam("now")).nulls_last(), col(Item.id))
    ids = select(Item.id).order_by(*order).offset(bindparam("offset")).limit(bindparam("limit"))
    lists = (ids.where(_IS_LISTED, col(Item.kind).in_(_listed_under(kind))) for kind in kinds)
    stretches = (select(listed.subquery().c.id) for listed in lists)
    return select(Item).where(col(Item.id).in_(union_all(*stretches))).order_by(*order)


def _goal_tree(ctx: PersonContext, offset: int, limit: int) -> Page:
    """A stretch of the whole tree, each goal before those under it. Only that stretch is loaded in full."""
    parents = dict(ctx.session.exec(_PARENTS, params=ctx.params()).all())
    children: dict[int | None, list[int]] = {}
    for goal_id in reversed(parents):
        children.setdefault(parents[goal_id] if parents[goal_id] in parents else None, []).append(goal_id)
    ordered, waiting = [], [(root, 0) for root in children.get(None, [])]
    while waiting:
        ordered.append(waiting.pop())
        goal_id, depth = ordered[-1]
        waiting += [(child, depth + 1) for child in children.get(goal_id, [])]
    depths = dict(ordered[offset : offset + limit])
    loaded = load_items(ctx.session, depths)
    goals = [loaded[goal_id] for goal_id in depths if goal_id in loaded]
    return Page(entries_for(ctx, goals), len(ordered), offset, depths)


def due_now(ctx: PersonContext, limit: int = 10) -> list[Entry]:
    """What needs the person today, whether or not a DM has said so. Items with a time come first."""
    awake = (~col(Item.paused), col(Item.snoozed_until).is_(None) | (col(Item.snoozed_until) <= ctx.now))
    by_tonight = col(Item.due_at) < ctx.hours.end_of_day(ctx.now)
    queries = [
        ctx.open_items(kind).where(by_tonight, *awake).order_by(col(Item.due_at))
        for kind in (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION)
    ]
    queries.append(ctx.open_items(Kind.CARD).where(*awake))
    queries.append(
        select(Item).where(
            ctx.owns(Item),
            col(Item.timing).in_(BOTS_TIMINGS),
            col(Item.next_at) <= ctx.now,
            Item.kind == Kind.GOAL,
        )
    )
    items = [item for query in queries for item in ctx.session.exec(query.limit(limit))]
    items.sort(key=lambda item: (item.due_at is None, item.due_at or ctx.now))
    return entries_for(ctx, items[:limit])


def items_under(ctx: PersonContext, goal: Ref, limit: int = 20) -> list[Entry]:
    query = select(Item).where(Item.goal_id == find(ctx, goal, Kind.GOAL).id, Item.status == Status.OPEN)
    return entries_for(ctx, ctx.session.exec(query.order_by(col(Item.id)).limit(limit)).all())
