"""The week in figures: promises kept, late and dropped, and goals moved."""

from dataclasses import dataclass, field
from datetime import date

from sqlmodel import col, select

from cells.hyperactive.desk import Desk
from cells.hyperactive.filing import review_offer
from cells.hyperactive.planning import is_late
from cells.hyperactive.timetable import DAY
from cells.hyperactive.vocabulary import Action, Kind, Status
from storage.tables.hyperactive import Change, Item


@dataclass(frozen=True, slots=True)
class Day:
    """The promises closed on one day. A repeat counts once for each occurrence."""

    day: date
    kept: list[Item] = field(default_factory=list)
    late: list[Item] = field(default_factory=list)
    dropped: list[Item] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Review:
    days: list[Day]
    """The last seven, ending today."""
    overdue: list[Item]
    """Promises that are late and still open."""
    goals_moved: list[Item]
    goals_still: list[Item]

    @property
    def kept(self) -> list[Item]:
        return [promise for day in self.days for promise in day.kept]

    @property
    def late(self) -> list[Item]:
        return [promise for day in self.days for promise in day.late]

    @property
    def dropped(self) -> list[Item]:
        return [promise for day in self.days for promise in day.dropped]


def review(desk: Desk) -> Review:
    """Run it as a change: looking at the review answers its offer, so that it goes on coming."""
    if offer := review_offer(desk):
        offer.ignored, offer.still_since = 0, desk.now
        desk.replan(offer)
    first_day = desk.hours.day_of(desk.now) - 6 * DAY
    start = desk.hours.on(first_day)
    due = desk.session.exec(desk.open_items(Kind.PROMISE).where(col(Item.due_at) < desk.now))
    moved = select(Item).where(desk.owns(Item), Item.kind == Kind.GOAL, col(Item.moved_at) >= start)
    still = desk.open_items(Kind.GOAL).where(col(Item.moved_at).is_(None) | (col(Item.moved_at) < start))
    return Review(
        days=_closed_promises(desk, first_day),
        overdue=[promise for promise in due if is_late(promise, desk.hours, desk.now)],
        goals_moved=list(desk.session.exec(moved.order_by(col(Item.number)))),
        goals_still=list(desk.session.exec(still.where(~col(Item.paused)).order_by(col(Item.number)))),
    )


def _closed_promises(desk: Desk, first_day: date) -> list[Day]:
    days = {day: Day(day) for day in (first_day + DAY * step for step in range(7))}
    closings = (Action.DONE, Action.DONE_LATE, Action.DROPPED, Action.ANSWERED, Action.SETTLED)
    query = (
        select(Change, Item)
        .join(Item, col(Item.id) == Change.item_id)
        .where(desk.owns(Change), col(Change.at).between(desk.hours.on(first_day), desk.now))
        .where(col(Change.action).in_(closings), ~col(Change.undone))
    )
    for change, subject in desk.session.exec(query.order_by(col(Change.id))).all():
        day = days[desk.hours.day_of(change.at)]
        if subject.kind == Kind.PROMISE:
            lists: dict[str, list[Item]] = {Action.DONE_LATE: day.late, Action.DROPPED: day.dropped}
            lists.get(change.action, day.kept).append(subject)
        elif promise := _closed_by_card(desk, subject, change):
            (day.late if is_late(promise, desk.hours, change.at) else day.kept).append(promise)
    return list(days.values())


def _closed_by_card(desk: Desk, card: Item, change: Change) -> Item | None:
    target_id = card.effect.get("id")
    closed_it = change.fields.get(str(target_id), {}).get("status") == [Status.OPEN, Status.DONE]
    return desk.item(target_id) if closed_it else None
