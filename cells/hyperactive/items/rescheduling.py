"""Moving an item's own time, where a snooze moves only its reminder."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlmodel import col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin, Ref, find_open
from cells.hyperactive.vocabulary import Kind, Timing
from cells.hyperactive.when import Repeat, When, WhenReader
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item


def reschedule(
    ctx: PersonContext,
    ref: Ref,
    to: When | None,
    *,
    by: timedelta | None = None,
    warning: timedelta | None = None,
) -> Receipt:
    """A goal's time is that of its next follow-up. Of a repeat, only the present occurrence moves."""
    item = find_open(ctx, ref)
    if item.kind == Kind.GOAL:
        follow_ups = ctx.open_items(Kind.FOLLOW_UP).where(Item.goal_id == item.id)
        item = ctx.session.exec(follow_ups.order_by(col(Item.due_at))).first() or item
    to = to and _as_meant_for(ctx, item, to)
    when = new_time(item.due_at, item.due_timing == Timing.NAMED_TIME, ctx.when_reader, to, by)
    if when is None and warning is not None:
        return editing.edit(ctx, Pin(item.id), warning=warning)
    if when is None:
        raise Refusal(f"Say when #{item.number} should move to.")
    if when.at <= ctx.now and when.has_time:
        raise Refusal(f"That would move #{item.number} into the past.")
    if item.kind == Kind.GOAL:
        return filing.file_follow_up(ctx, item.text, when, goal=Pin(item.id), warning=warning)
    if (
        item.kind not in (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION, Kind.REQUEST, Kind.WAIT)
        and not warning
    ):
        return progress.snooze(ctx, Pin(item.id), when)
    if item.repeat and not when.repeat:
        repeat = Repeat.from_text(item.repeat)
        # "Make it 4pm", of a repeat that has never come up, corrects the hour of all of it.
        is_an_hour = to and not (to.has_day or to.fixed)
        if item.shown_at is None and is_an_hour and not (repeat.zone or repeat.later_times):
            repeat = replace(repeat, at=when.at.astimezone(ctx.hours.zone).time(), has_time=True)
        when = replace(when, repeat=repeat)
    return editing.edit(ctx, Pin(item.id), when=when, warning=warning)


def new_time(
    due: datetime | None, has_time: bool, reader: WhenReader, to: When | None, by: timedelta | None = None
) -> When | None:
    """For something now `due`. "Make it 4pm" keeps its day, and "make it friday" keeps its hour."""
    zone = reader.zone
    if by is not None:
        start = due if due and (due > reader.now or by < timedelta(0)) else reader.now
        at = (start.astimezone(zone) + by).astimezone(UTC)
        return When(at, has_time or bool(by % timedelta(days=1)), has_day=True, fixed=False)
    if to is None or due is None or to.fixed or to.repeat:
        return to
    day = to.at if to.has_day else due
    clock = due if has_time and not to.has_time else to.at
    at = datetime.combine(day.astimezone(zone).date(), clock.astimezone(zone).time(), zone)
    if at <= reader.now:
        return to
    return replace(to, at=at.astimezone(UTC), has_day=True, has_time=has_time or to.has_time, usual_at=None)


def _as_meant_for(ctx: PersonContext, item: Item, when: When) -> When:
    """What the words leave open is taken from the item: "Wednesdays" keeps its hour and its end."""
    hours, new = ctx.hours, when.repeat
    if item.due_at is None:
        return when
    if new is None:
        # Said at nine in the evening of Friday's item, "make it 10" is not about the next hour.
        is_for_another_day = not when.has_day and hours.day_of(item.due_at) > hours.day_of(when.at)
        return replace(when, at=when.usual_at) if when.usual_at and is_for_another_day else when
    old = Repeat.from_text(item.repeat) if item.repeat else None
    if old and old.has_time and not new.has_time:
        new = replace(new, at=old.at, later_times=old.later_times, zone=old.zone, has_time=True)
    elif item.due_timing == Timing.NAMED_TIME and not new.has_time:
        new = replace(new, at=item.due_at.astimezone(hours.zone).time().replace(microsecond=0), has_time=True)
    if old:
        new = replace(new, until=new.until or old.until, skipped=old.skipped)
    if (first := new.next_before_end(ctx.now, hours.zone)) is None:
        raise Refusal(f"#{item.number} would end before it came. Name a new last day, with “until”.")
    return When(first, new.has_time, has_day=True, fixed=bool(new.zone), repeat=new)
