"""The week in figures: promises kept, late and dropped, and goals moved."""

from dataclasses import dataclass, field
from datetime import date

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.filing import review_offer
from cells.hyperactive.timing.next_reminder import is_late
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.hyperactive.when.weekly_hours import DAY
from storage.tables.hyperactive import Change, FrozenItem, Item, load_many
from storage.tables.item_kinds import CardData


@dataclass(frozen=True, slots=True)
class Day:
    """The promises closed on one day. A repeat counts once for each occurrence."""

    day: date
    kept: list[FrozenItem] = field(default_factory=list)
    late: list[FrozenItem] = field(default_factory=list)
    dropped: list[FrozenItem] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Review:
    days: list[Day]
    """The last seven, ending today."""
    overdue: list[FrozenItem]
    """Promises that are late and still open."""
    goals_moved: list[FrozenItem]
    goals_still: list[FrozenItem]

    @property
    def kept(self) -> list[FrozenItem]:
        return [promise for day in self.days for promise in day.kept]

    @property
    def late(self) -> list[FrozenItem]:
        return [promise for day in self.days for promise in day.late]

    @property
    def dropped(self) -> list[FrozenItem]:
        return [promise for day in self.days for promise in day.dropped]


def review(ctx: PersonContext) -> Review:
    """Run it as a change: looking at the review answers its offer, so that it goes on coming."""
    if offer := review_offer(ctx):
        offer.ignored, offer.still_since = 0, ctx.now
        ctx.replan(offer)
    first_day = ctx.hours.day_of(ctx.now) - 6 * DAY
    start = ctx.hours.on(first_day)
    due = load_many(ctx.session, ctx.open_items(Kind.PROMISE).where(col(Item.due_at) < ctx.now))
    moved = select(Item).where(ctx.owns(Item), Item.kind == Kind.GOAL, col(Item.moved_at) >= start)
    still = ctx.open_items(Kind.GOAL).where(col(Item.moved_at).is_(None) | (col(Item.moved_at) < start))
    return Review(
        days=_closed_promises(ctx, first_day),
        overdue=[promise.frozen() for promise in due if is_late(promise, ctx.hours, ctx.now)],
        goals_moved=[goal.frozen() for goal in ctx.session.exec(moved.order_by(col(Item.number)))],
        goals_still=[
            goal.frozen()
            for goal in ctx.session.exec(still.where(~col(Item.paused)).order_by(col(Item.number)))
        ],
    )


def _closed_promises(ctx: PersonContext, first_day: date) -> list[Day]:
    days = {day: Day(day) for day in (first_day + DAY * step for step in range(7))}
    closings = (
        ChangeKind.DONE,
        ChangeKind.DONE_LATE,
        ChangeKind.DROPPED,
        ChangeKind.ANSWERED,
        ChangeKind.SETTLED,
    )
    query = (
        select(Change, Item)
        .join(Item, col(Item.id) == Change.item_id)
        .where(ctx.owns(Change), col(Change.at).between(ctx.hours.on(first_day), ctx.now))
        .where(col(Change.action).in_(closings), ~col(Change.undone))
    )
    for change, subject in ctx.session.exec(query.order_by(col(Change.id))).all():
        day = days[ctx.hours.day_of(change.at)]
        if subject.kind == Kind.PROMISE:
            lists: dict[str, list[FrozenItem]] = {
                ChangeKind.DONE_LATE: day.late,
                ChangeKind.DROPPED: day.dropped,
            }
            lists.get(change.action, day.kept).append(subject.frozen())
        elif promise := _closed_by_card(ctx, subject, change):
            (day.late if is_late(promise, ctx.hours, change.at) else day.kept).append(promise.frozen())
    return list(days.values())


def _closed_by_card(ctx: PersonContext, card: CardData, change: Change) -> Item | None:
    target_id = card.effect.get("id")
    closed_it = change.fields.get(str(target_id), {}).get("status") == [Status.OPEN, Status.DONE]
    return ctx.item(target_id) if closed_it else None
