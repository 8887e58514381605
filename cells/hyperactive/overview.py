"""A person's open items, a page at a time. Each list is read off an index, so its cost is its length."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import col, select

from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Entry, entries_for
from cells.hyperactive.lookup import Ref, find
from cells.hyperactive.preferences import Preferences, preferences
from cells.hyperactive.vocabulary import Action, Kind, Status, Timing
from storage.tables.hyperactive import Change, Item

LISTED_KINDS = (Kind.GOAL, Kind.CARD, Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION, Kind.QUESTION)


@dataclass(frozen=True, slots=True)
class Page:
    """Open items of one kind: the soonest first, then those without a time, oldest first."""

    entries: list[Entry]
    total: int
    offset: int = 0

    @property
    def more(self) -> int:
        return max(0, self.total - self.offset - len(self.entries))


@dataclass(frozen=True, slots=True)
class Overview:
    pages: dict[Kind, Page]
    """One for each of `LISTED_KINDS`. Cards wait on the person; questions wait on others."""
    preferences: Preferences
    next_pulse_at: datetime | None
    has_ever_filed: bool


def overview(desk: Desk, per_kind: int = 8) -> Overview:
    pages = {kind: page(desk, kind, limit=per_kind) for kind in LISTED_KINDS}
    return Overview(pages, preferences(desk), desk.profile.next_pulse_at, desk.profile.last_number > 0)


def page(desk: Desk, kind: Kind, *, offset: int = 0, limit: int = 20) -> Page:
    query = desk.open_items(kind).order_by(col(Item.due_at).nulls_last(), col(Item.id))
    items = desk.session.exec(query.offset(offset).limit(limit)).all()
    total = len(items)
    if offset or total == limit:
        count = select(func.count()).where(desk.owns(Item), Item.status == Status.OPEN, Item.kind == kind)
        total = desk.session.exec(count).one()
    return Page(entries_for(desk, items), total, offset)


def as_tree(goals: Sequence[Entry]) -> list[tuple[int, Entry]]:
    """(depth, goal), each goal followed by those under it. One whose parent is not given is a root."""
    given = {entry.item.id for entry in goals}
    children: dict[int | None, list[Entry]] = {}
    for entry in reversed(goals):
        children.setdefault(entry.item.goal_id if entry.item.goal_id in given else None, []).append(entry)
    tree, waiting = [], [(0, root) for root in children.get(None, [])]
    while waiting:
        depth, entry = waiting.pop()
        tree.append((depth, entry))
        waiting += [(depth + 1, child) for child in children.get(entry.item.id, [])]
    return tree


def due_now(desk: Desk, limit: int = 10) -> list[Entry]:
    """What needs the person today, whether or not a DM has said so. Items with a time come first."""
    awake = (~col(Item.paused), col(Item.snoozed_until).is_(None) | (col(Item.snoozed_until) <= desk.now))
    by_tonight = col(Item.due_at) < desk.hours.end_of_day(desk.now)
    queries = [
        desk.open_items(kind).where(by_tonight, *awake).order_by(col(Item.due_at))
        for kind in (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION)
    ]
    queries.append(desk.open_items(Kind.CARD).where(*awake))
    queries.append(
        select(Item).where(
            desk.owns(Item),
            col(Item.timing).in_((Timing.BOT, Timing.HELD)),
            col(Item.next_at) <= desk.now,
            Item.kind == Kind.GOAL,
        )
    )
    items = [item for query in queries for item in desk.session.exec(query.limit(limit))]
    items.sort(key=lambda item: (item.due_at is None, item.due_at or desk.now))
    return entries_for(desk, items[:limit])


def items_under(desk: Desk, goal: Ref, limit: int = 20) -> list[Entry]:
    query = select(Item).where(Item.goal_id == find(desk, goal, Kind.GOAL).id, Item.status == Status.OPEN)
    return entries_for(desk, desk.session.exec(query.order_by(col(Item.id)).limit(limit)).all())


def notes_on(desk: Desk, ref: Ref, limit: int = 5) -> Sequence[Change]:
    """The latest progress notes on an item and on those directly under it. `detail` holds the words."""
    item = find(desk, ref)
    family = select(Item.id).where((col(Item.id) == item.id) | (col(Item.goal_id) == item.id))
    query = select(Change).where(col(Change.item_id).in_(family), Change.action == Action.NOTED)
    return desk.session.exec(
        query.where(~col(Change.undone)).order_by(col(Change.id).desc()).limit(limit)
    ).all()
