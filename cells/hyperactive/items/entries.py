"""What the cell hands to whoever shows it: items with their goals, and receipts for changes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from cells.hyperactive.context import IS_OWN_AND_OPEN, PersonContext
from cells.hyperactive.items.arrival import heads_up_and_reminder
from cells.hyperactive.items.batches import Standing, standings_in
from cells.hyperactive.items.lookup import Ref, find, goals_above
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.timing.next_reminder import is_late
from cells.hyperactive.vocabulary import LOOSE_ENDS, Kind, Status
from storage.people import find_person
from storage.tables.comments import Comment, FrozenComment
from storage.tables.hyperactive import FrozenItem, FrozenShared, Item, load_many, shared_of
from storage.tables.item_kinds import GoalData, PromiseData

GOALS_IN_A_MENU = 99
COMMENTS_SHOWN = 5
MOST_LOADED_IN_ONE_STATEMENT = 20
"""Among more, so many may be shared that a second statement for all of those pays."""
TEAMMATE_HEARS = "teammate_hears"
"""In `session.info` once the transaction has changed something that another person sees."""

_WITH_IDS = select(Item).where(col(Item.id).in_(bindparam("ids")))
_NEWEST_GOALS = (
    select(Item.id, Item.number, Item.text)
    .where(IS_OWN_AND_OPEN, Item.kind == Kind.GOAL, col(Item.due_at).is_(None))
    .order_by(col(Item.id).desc())
    .limit(bindparam("limit"))
)
_NEXT_FOLLOW_UP = (
    select(Item)
    .where(Item.goal_id == bindparam("goal"), Item.kind == Kind.FOLLOW_UP, col(Item.next_at).is_not(None))
    .order_by(col(Item.next_at))
    .limit(1)
)


class GoalTitle(NamedTuple):
    """What a menu needs of a goal."""

    id: int
    number: int
    text: str


@dataclass(frozen=True, slots=True)
class Entry:
    """An item, its goal, and the owner's hours and present time, in which to word it."""

    item: FrozenItem
    goal: GoalData | None
    hours: Hours
    now: datetime
    shared: FrozenShared | None = None
    batch: tuple[Standing, ...] = ()
    """If it is one of a request to several people: how far each has got."""

    @classmethod
    def of(cls, ctx: PersonContext, item: Item, goal: Item | None) -> "Entry":
        shared = FrozenShared.of(row) if (row := shared_of(item)) else None
        batch = standings_in(ctx.session, item.batch_id)
        return cls(item.frozen(), goal.frozen() if goal else None, ctx.hours, ctx.now, shared, batch)

    @property
    def goal_title(self) -> str:
        return self.goal.text if self.goal else LOOSE_ENDS

    @property
    def is_open(self) -> bool:
        return self.item.status == Status.OPEN

    @property
    def is_late(self) -> bool:
        if self.shared and self.item.kind != Kind.PROMISE:
            return self.is_open and self.shared.late_at is not None and self.shared.late_at <= self.now
        return self.is_open and is_late(self.item, self.hours, self.now)

    @property
    def is_back(self) -> bool:
        """It has come due, or come up in a DM, since its last change, which so no longer answers it."""
        item = self.item
        moments = () if item.paused else (item.due_at, item.shown_at)
        return any(at and item.changed_at < at <= self.now for at in moments)


@dataclass(frozen=True, slots=True)
class Receipt:
    """An item as it stands after a change; `item.last_action` names the change."""

    entry: Entry
    arrives_at: datetime | None
    """When it will really come up, after hours and caps. `hours.NEVER` during a pause with no end."""
    heads_up_at: datetime | None
    follow_up: "Receipt | None"
    """A goal's next check-in."""
    other_goals: Sequence[GoalTitle]
    """Where a menu may move it: the newest goals, and one more than fit if there are more."""
    teammate_zone: ZoneInfo | None = None
    """Of whoever the card is put to or the promise is owed to, if Cellbot knows them."""
    likely_goal: GoalTitle | None = None
    """The goal that a new item plainly belongs to. It is only offered."""
    teammate_hears: bool = False
    """Another person sees the change, be it to this item or to one that changed with it."""
    teammate_is_asked: bool = False
    """`arrives_at` is when the teammate is asked a request, not when it comes up for its owner."""
    before_new_date: FrozenItem | None = None
    """The item as it stood, if this change gave it another time."""
    comments: Sequence[FrozenComment] = ()
    """Only from `show`: the latest under a request, oldest first, and one more than is shown if there is."""

    @property
    def item(self) -> FrozenItem:
        return self.entry.item


def load_items(session: Session, ids: Iterable[int | None]) -> dict[int | None, Item]:
    wanted = list(set(ids) - {None})
    if len(wanted) > MOST_LOADED_IN_ONE_STATEMENT:
        return {item.id: item for item in load_many(session, _WITH_IDS.params(ids=wanted))}
    return {item.id: item for item in session.exec(_WITH_IDS, params={"ids": wanted})} if wanted else {}


def load_goals(session: Session, items: Iterable[Item]) -> dict[int | None, Item]:
    return load_items(session, (item.goal_id for item in items))


def entries_for(ctx: PersonContext, items: Sequence[Item]) -> list[Entry]:
    goals = load_goals(ctx.session, items)
    return [Entry.of(ctx, item, goals.get(item.goal_id)) for item in items]


def open_goals(ctx: PersonContext, limit: int = GOALS_IN_A_MENU) -> Sequence[GoalTitle]:
    """The newest first."""
    return [
        GoalTitle(*goal) for goal in ctx.session.exec(_NEWEST_GOALS, params=ctx.params(limit=limit)).all()
    ]


def show(ctx: PersonContext, ref: Ref) -> Receipt:
    receipt = receipt_for(ctx, find(ctx, ref))
    if receipt.item.shared_id is None:
        return receipt
    query = select(Comment).filter_by(shared_id=receipt.item.shared_id).order_by(col(Comment.id).desc())
    latest = ctx.session.exec(query.limit(COMMENTS_SHOWN + 1)).all()
    return replace(receipt, comments=[FrozenComment.of(each) for each in reversed(latest)])


def receipt_for(ctx: PersonContext, item: Item) -> Receipt:
    heads_up_at, arrives_at = heads_up_and_reminder(ctx, item)
    follow_up = ctx.run(_NEXT_FOLLOW_UP, goal=item.id).first() if item.kind == Kind.GOAL else None
    is_loose = (
        item.goal_id is None and item.status == Status.OPEN and item.kind not in (Kind.GOAL, Kind.REVIEW)
    )
    return Receipt(
        Entry.of(ctx, item, next(iter(goals_above(ctx, item)), None)),
        arrives_at,
        heads_up_at,
        receipt_for(ctx, follow_up) if follow_up else None,
        open_goals(ctx, GOALS_IN_A_MENU + 1) if is_loose else (),
        _teammate_zone(ctx, item),
        teammate_hears=TEAMMATE_HEARS in ctx.session.info,
    )


def _teammate_zone(ctx: PersonContext, item: PromiseData) -> ZoneInfo | None:
    owed = re.fullmatch(r"<@(\w+)>", item.to_whom)
    user_id = item.teammate_id if item.kind == Kind.QUESTION else owed and owed[1]
    person = find_person(ctx.session, item.team_id, user_id) if user_id else None
    return person.zone if person and person.profile_checked_at else None
