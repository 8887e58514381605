"""Items that still wait, for hours, caps or Show more, when their own time comes."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, select

from cells.hyperactive.deadlines import is_promise_for_a_day, next_reminder
from cells.hyperactive.desk import Desk
from cells.hyperactive.planning import is_late
from cells.hyperactive.schedule import among
from cells.hyperactive.times import catch_up_with_reminders
from cells.hyperactive.vocabulary import Timing
from storage.tables.hyperactive import Item


def make_last_calls(desks: Sequence[Desk]) -> None:
    """Gives each such item the timing that lets it out now. Call it only when DMs are about to be drawn."""
    awake = {desk.key: desk for desk in desks if desk.hours.next_awake(desk.now) <= desk.now}
    if not awake:
        return
    query = select(Item).where(among(Item, awake), col(Item.last_call_at) <= desks[0].now)
    for item in desks[0].session.exec(query).all():
        if desk := awake.get((item.team_id, item.owner_id)):
            _call(desk, item)


def arrival(desk: Desk, item: Item) -> datetime | None:
    """When the item will really come up, after hours, caps and its last call."""
    if not (item.next_at and item.timing):
        return None
    usual = desk.may_send_at(item.next_at, item.timing)
    if item.last_call_at is None:
        return usual
    called = desk.hours.next_awake(max(item.last_call_at, desk.now))
    return min(usual, called) if _cannot_wait(desk, item, called) else usual


def _call(desk: Desk, item: Item) -> None:
    if item.repeat:
        # It keeps its place in the queue, or the same few repeats would fill every DM.
        place = item.urgent_at
        catch_up_with_reminders(item, desk.hours, desk.now)
        desk.replan(item)
        item.urgent_at = place
    if item.last_call_at and item.last_call_at > desk.now and is_promise_for_a_day(item):
        return
    item.last_call_at = next_reminder(item, desk.now, desk.hours)
    if item.timing != Timing.NAMED_TIME:
        item.timing = item.due_timing or Timing.BOT
        must_wait = desk.may_send_at(item.next_at or desk.now, item.timing) > desk.now
        if must_wait and _cannot_wait(desk, item, desk.now):
            item.timing = Timing.NAMED_TIME


def _cannot_wait(desk: Desk, item: Item, at: datetime) -> bool:
    """Work hours and caps give way to a promise that they would make late."""
    if is_promise_for_a_day(item):
        return not is_late(item, desk.hours, at)
    return item.due_timing == Timing.NAMED_TIME
