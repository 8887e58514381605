"""Lists that span kinds: what is due, and what is ahead."""

from sqlmodel import col

from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Entry, entries_for
from cells.hyperactive.overview import Page, due_now
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item

TIMED_KINDS = (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION)
LOOK_AHEAD = 30


def due_page(desk: Desk, *, offset: int = 0, limit: int = 20) -> Page:
    """What is due, cards aside. `total` stops counting a little way past the page."""
    due = [entry for entry in due_now(desk, offset + limit + LOOK_AHEAD) if entry.item.kind != Kind.CARD]
    return Page(due[offset : offset + limit], len(due), offset)


def coming_up(desk: Desk, limit: int) -> list[Entry]:
    """What falls due or comes back from a snooze next, and then the promises that have no time."""
    due_at, snoozed_until = col(Item.due_at), col(Item.snoozed_until)
    is_ahead = (due_at >= desk.hours.end_of_day(desk.now)) | (snoozed_until > desk.now)
    is_awake = snoozed_until.is_(None) | (snoozed_until <= desk.now)
    queries = [
        desk.open_items(kind).where(is_ahead, ~col(Item.paused)).order_by(due_at) for kind in TIMED_KINDS
    ]
    queries.append(desk.open_items(Kind.PROMISE).where(due_at.is_(None), is_awake))
    items = [item for query in queries for item in desk.session.exec(query.limit(limit))]
    items.sort(key=lambda item: (item.due_at is None, item.due_at or desk.now, item.id))
    return entries_for(desk, items[:limit])
