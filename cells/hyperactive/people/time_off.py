"""Days and hours in which a person is away: reading them, taking them, and coming back."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlmodel import col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import changing
from cells.hyperactive.people.preferences import Preferences, preferences, store_days_off
from cells.hyperactive.timing.hours import Span
from cells.hyperactive.vocabulary import ChangeKind, Kind
from cells.hyperactive.when import Period, UnreadableWhen, When, WhenReader
from cells.hyperactive.when.weekly_hours import DAY
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

MOST_DAYS_OFF = 366
PAST_DAYS_KEPT = timedelta(days=31)
LONGEST_RUN_OF_DAYS = 200
"""In characters. Searching a longer text would only cost time."""
WHICH_DAYS = "Which days are you away? Try “thursday and friday”, “jan 20 to jan 22” or “through tuesday”."
_OPEN_ENDED = re.compile(r"\b(?:from|starting|onwards?)\b", re.I)
_FOR_A_WHILE = re.compile(r"\b(?:until|till?|for|back)\b(?: (?:at|in|by)\b)?(?P<when>.*)", re.I)
_EXCEPTION = re.compile(r"\b(?:except|excluding|but not|every)\b", re.I)


def read_time_off(reader: WhenReader, text: str) -> Period | When:
    """The days that a sentence names or, for "until 3pm" and "for 2 hours", when the absence ends."""
    found = reader.period(text)
    if found is None:
        if while_ := _FOR_A_WHILE.search(text):
            return reader.read(while_["when"])
        raise UnreadableWhen(WHICH_DAYS)
    period, rest = found
    if reader.period(rest) or _EXCEPTION.search(text):
        raise UnreadableWhen(f"I only understood some of those days. {WHICH_DAYS}")
    if period.first == period.last and len(_OPEN_ENDED.findall(text)) > len(_OPEN_ENDED.findall(rest)):
        raise UnreadableWhen("Until when are you away? Try “from monday to thursday”.")
    return period


def is_run_of_days(reader: WhenReader, text: str) -> bool:
    """Whether all of the text names several days, as "jan 20 to jan 22" does."""
    if len(text) > LONGEST_RUN_OF_DAYS:
        return False
    try:
        found = reader.period(text)
    except UnreadableWhen:
        return False
    return found is not None and not found[1] and found[0].first < found[0].last


def take_time_off(ctx: PersonContext, period: Period) -> Preferences:
    """Adds days on which every DM is held. Nothing is dropped."""
    today = ctx.hours.day_of(ctx.now)
    added = frozenset(day for day in period.days if day >= today)
    if not added:
        raise Refusal("Those days are in the past.")
    if len(added | {day for day in ctx.hours.days_off if day >= today}) > MOST_DAYS_OFF:
        raise Refusal(f"I can keep {MOST_DAYS_OFF} days off at most. For longer, use a pause.")
    with changing(ctx, None, ChangeKind.PAUSED) as pending:
        store_days_off(ctx, added | {day for day in ctx.hours.days_off if day >= today - PAST_DAYS_KEPT})
        ctx.profile.days_off_set_at = ctx.now
    during = col(Item.due_at).between(ctx.hours.on(min(added)), ctx.hours.on(max(added), DAY))
    promises = ctx.session.exec(ctx.open_items(Kind.PROMISE).where(during).order_by(col(Item.due_at)))
    due = tuple(item.frozen() for item in promises if item.due_at and ctx.hours.day_of(item.due_at) in added)
    return replace(
        preferences(ctx), change_id=pending.change_id, added_days_off=tuple(sorted(added)), due_while_off=due
    )


def take_hours_off(ctx: PersonContext, span: Span) -> Preferences:
    """As `take_time_off`, for an absence that starts or ends within a day."""
    if span[1] <= ctx.now:
        raise Refusal("Those hours are in the past.")
    if len(ctx.hours.hours_off) >= MOST_DAYS_OFF or span[1] - span[0] > MOST_DAYS_OFF * DAY:
        raise Refusal(f"I can keep {MOST_DAYS_OFF} days off at most. For longer, use a pause.")
    with changing(ctx, None, ChangeKind.PAUSED) as pending:
        store_days_off(ctx, ctx.hours.days_off, ctx.hours.hours_off | {span})
    return replace(preferences(ctx), change_id=pending.change_id)


def cancel_time_off(ctx: PersonContext, days: frozenset[date]) -> Preferences:
    """Other time off stays."""
    hours = ctx.hours
    kept = {span for span in hours.hours_off if hours.day_of(span[0]) not in days}
    cancelled = (days & hours.days_off) | {hours.day_of(start) for start, _ in hours.hours_off - kept}
    if not cancelled:
        hint = " To end your pause, say “resume”." if preferences(ctx).paused_until else ""
        raise Refusal(f"You have no time off then.{hint}")
    with changing(ctx, None, ChangeKind.RESUMED) as pending:
        store_days_off(ctx, hours.days_off - days, kept)
    return replace(preferences(ctx), change_id=pending.change_id, cancelled_days_off=tuple(sorted(cancelled)))


def is_away_on(ctx: PersonContext, day: date) -> bool:
    """Whether the person is away or on holiday on that day of their own calendar."""
    return ctx.hours.is_away_on(day)


def is_just_back(ctx: PersonContext) -> bool:
    """Whether this is their first work day after an absence, and the bot has not yet spoken since."""
    hours, today = ctx.hours, ctx.hours.day_of(ctx.now)
    ends: list[datetime] = [hours.on(day, DAY) for day in hours.days_off if day < today]
    if hours.status_away_until:
        if hours.status_away_until > ctx.now:
            return False
        ends.append(hours.status_away_until)
    if not ends or (ctx.profile.shared_at and ctx.profile.shared_at >= hours.next_working(max(ends))):
        return False
    return hours.day_of(hours.next_working(max(ends))) == today
