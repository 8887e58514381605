"""Which items get no DM of their own: they join the next one, or else come in the day's first."""

from datetime import datetime

from cells.hyperactive.timing.deadlines import MORNING, heads_up_at
from cells.hyperactive.timing.hours import NEVER, Hours
from cells.hyperactive.vocabulary import Kind, Rule, Status, Timing
from cells.hyperactive.when.weekly_hours import DAY
from storage.tables.hyperactive import Item, shared_of

UNANSWERED_FOR_ONE_A_DAY = 10
"""After this many DMs with no response, a person is treated as if they had chosen one a day."""
NEWS_THAT_CAN_WAIT = (Rule.ACCEPTED, Rule.PROMISED, Rule.RESCHEDULED, Rule.REWORDED, Rule.REOPENED)


def daily_dm_at(since: datetime, hours: Hours) -> datetime:
    """The next 09:00 of a work day, when what is due on a day comes up, or else the start of its work."""
    day = hours.day_of(since)
    while since < NEVER:
        work = hours.work_on(day)
        at = hours.on(day, MORNING if work.start <= MORNING < work.end else work.start)
        if at >= since and hours.is_open_on(day):
            return at
        day += DAY
    return NEVER


def can_wait(item: Item, hours: Hours, *, has_one_a_day: bool) -> bool:
    """Of an item that has just been planned."""
    if item.next_at is None or item.timing == Timing.HELD:
        return False
    if item.notice and has_one_a_day and item.kind != Kind.QUESTION:  # A card's asker waits for its answer.
        needs_nothing = item.notice in (Rule.ACCEPTED, Rule.PROMISED) or item.status == Status.DONE
        return needs_nothing or not _is_pressing(item, item.next_at, hours)
    if item.notice:
        return item.notice in NEWS_THAT_CAN_WAIT and not _is_pressing(item, item.next_at, hours)
    if not has_one_a_day or item.timing != Timing.BOT or item.rule in (Rule.SETTLE, Rule.SNOOZE_OVER):
        return False
    return not (item.rule in (Rule.ASK, Rule.NUDGED) and _is_pressing(item, item.next_at, hours))


def _is_pressing(item: Item, since: datetime, hours: Hours) -> bool:
    """It has, or had until this news, a time of its own between today and the end of that DM's day."""
    shared, daily = shared_of(item), daily_dm_at(since, hours)
    heads_up = item.due_at and heads_up_at(item, item.due_at, hours)
    times = (item.due_at, heads_up, item.snoozed_until, shared and shared.earlier_due_at)
    return any(at and hours.day_of(since) <= hours.day_of(at) <= hours.day_of(daily) for at in times)
