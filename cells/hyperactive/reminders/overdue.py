"""Overdue promises that have come up before. Where there are several, a DM folds them into one line."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for, load_items
from cells.hyperactive.vocabulary import Kind, Status
from storage.tables.hyperactive import Item

NAMED = 3
MAY_FOLD = (col(Item.nudges) > 0) & col(Item.repeat).is_(None) & ~col(Item.starred)
"""A repeat or a starred promise keeps its row."""


@dataclass(frozen=True, slots=True)
class OverdueLine:
    count: int
    named: list[Entry]


def foldable_ids(ctx: PersonContext, at: datetime) -> Sequence[int]:
    """Of those that were overdue at that moment and still are, the latest first."""
    is_open = (Item.status == Status.OPEN, Item.kind == Kind.PROMISE, col(Item.snoozed_until).is_(None))
    was_late = col(Item.due_at) < ctx.hours.on(ctx.hours.day_of(at))
    query = select(Item.id).where(ctx.owns(Item), *is_open, was_late, MAY_FOLD)
    return ctx.session.exec(query.order_by(col(Item.due_at).desc(), col(Item.id))).all()


def overdue_line(ctx: PersonContext, ids: Sequence[int], came_up: Collection[int]) -> OverdueLine:
    """It counts them all, and first names those whose reminder brought the line up."""
    first = sorted(ids, key=lambda each: each not in came_up)[:NAMED]
    loaded = load_items(ctx.session, first)
    return OverdueLine(len(ids), entries_for(ctx, [loaded[each] for each in first]))
