"""Items that still wait, for hours, caps or Show more, when their own time comes."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.schedule import among
from cells.hyperactive.timing.deadlines import is_promise_for_a_day, next_reminder
from cells.hyperactive.timing.due_times import catch_up_with_reminders
from cells.hyperactive.timing.next_reminder import is_late
from cells.hyperactive.vocabulary import Timing
from storage.tables.hyperactive import Item


def make_last_calls(contexts: Sequence[PersonContext]) -> None:
    """Gives each such item the timing that lets it out now. Call it only when DMs are about to be drawn."""
    awake = {ctx.key: ctx for ctx in contexts if ctx.hours.next_awake(ctx.now) <= ctx.now}
    if not awake:
        return
    query = select(Item).where(among(Item, awake), col(Item.last_call_at) <= contexts[0].now)
    for item in contexts[0].session.exec(query).all():
        if ctx := awake.get((item.team_id, item.owner_id)):
            _call(ctx, item)


def arrival(ctx: PersonContext, item: Item) -> datetime | None:
    """When the item will really come up, after hours, caps and its last call."""
    if not (item.next_at and item.timing):
        return None
    usual = ctx.may_send_at(item.next_at, item.timing)
    if item.last_call_at is None:
        return usual
    called = ctx.hours.next_awake(max(item.last_call_at, ctx.now))
    return min(usual, called) if _cannot_wait(ctx, item, called) else usual


def _call(ctx: PersonContext, item: Item) -> None:
    if item.repeat:
        # It keeps its place in the queue, or the same few repeats would fill every DM.
        place = item.urgent_at
        catch_up_with_reminders(item, ctx.hours, ctx.now)
        ctx.replan(item)
        item.urgent_at = place
    if item.last_call_at and item.last_call_at > ctx.now and is_promise_for_a_day(item):
        return
    item.last_call_at = next_reminder(item, ctx.now, ctx.hours)
    if item.timing != Timing.NAMED_TIME:
        item.timing = item.due_timing or Timing.BOT
        must_wait = ctx.may_send_at(item.next_at or ctx.now, item.timing) > ctx.now
        if must_wait and _cannot_wait(ctx, item, ctx.now):
            item.timing = Timing.NAMED_TIME


def _cannot_wait(ctx: PersonContext, item: Item, at: datetime) -> bool:
    """Work hours and caps give way to a promise that they would make late."""
    if is_promise_for_a_day(item):
        return not is_late(item, ctx.hours, at)
    return item.due_timing == Timing.NAMED_TIME
