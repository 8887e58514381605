"""When an item comes up. A confirmation states this moment, and the pulse lets the item out by it."""

from datetime import datetime

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.timing.deadlines import is_promise_for_a_day, late_from, reminder_at
from cells.hyperactive.timing.due_times import latest_occurrence
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.timing.next_reminder import NextReminder, after_heads_up
from cells.hyperactive.vocabulary import Rule, Timing
from storage.tables.hyperactive import Item
from storage.tables.item_kinds import DatedData


def comes_at(ctx: PersonContext, item: DatedData, reminder: NextReminder | None = None) -> datetime | None:
    """The moment after hours, time off, caps and its last call: of `reminder`, or else of its next one."""
    if reminder is None:
        if not (item.next_at and item.rule and item.timing):
            return None
        reminder = NextReminder(item.next_at, Rule(item.rule), Timing(item.timing), item.last_call_at)
    if reminder.rule == Rule.SETTLE:
        # Settling is no DM, so only the news of it waits for the caps.
        return ctx.hours.next_working(max(reminder.at, ctx.now))
    usual = ctx.may_send_at(reminder.at, reminder.timing)
    if reminder.last_call_at is None:
        return usual
    called = ctx.may_send_at(reminder.last_call_at, Timing.NAMED_TIME)
    if usual > called and not cannot_wait(ctx, item, called):
        called = ctx.may_send_at(reminder.last_call_at, item.due_timing or Timing.BOT)
    return min(usual, called)


def heads_up_and_reminder(ctx: PersonContext, item: DatedData) -> tuple[datetime | None, datetime | None]:
    """When each comes. A heads-up that can't get out ahead of its reminder takes the reminder's place."""
    first = comes_at(ctx, item)
    if (
        item.rule == Rule.HEADS_UP
        and item.due_at
        and first
        and first < reminder_at(item, item.due_at, ctx.hours)
    ):
        return first, comes_at(ctx, item, after_heads_up(item, item.due_at, ctx.hours, ctx.now))
    return None, first


def next_dm_at(ctx: PersonContext) -> datetime | None:
    """Outside hours and caps the pulse may look at a person and send nothing, as when it settles a card."""
    look = ctx.profile.next_pulse_at
    timing = Timing.DAILY if ctx.has_one_dm_a_day else Timing.BOT
    if look is None or (opens := ctx.may_send_at(look, timing)) == look:
        return look
    by_then = (col(Item.next_at) <= opens) | (col(Item.last_call_at) <= opens)
    items = ctx.session.exec(select(Item).where(ctx.owns(Item), by_then))
    moments = (opens if item.rule == Rule.SETTLE else comes_at(ctx, item) for item in items)
    soonest = min(filter(None, moments), default=NEVER)
    return soonest if soonest < NEVER else None


def cannot_wait(ctx: PersonContext, item: DatedData, at: datetime) -> bool:
    """Work hours and caps give way to a named time, and to a promise that they would make late."""
    if not is_promise_for_a_day(item):
        return item.due_timing == Timing.NAMED_TIME
    due_at = latest_occurrence(item, ctx.hours.zone, ctx.hours.end_of_day(at))
    if due_at is None or (due_at != item.due_at and at < reminder_at(item, due_at, ctx.hours)):
        return False  # The occurrence that was missed is late already, and the next has yet to come.
    return at < late_from(item, due_at, ctx.hours)
