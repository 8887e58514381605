"""Leaving some of a repeat's times out, while the repeat goes on."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.lookup import Ref, find_open
from cells.hyperactive.timing.due_times import latest_occurrence, pass_occurrence
from cells.hyperactive.vocabulary import ChangeKind
from cells.hyperactive.when import Period, Repeat
from cells.hyperactive.when.weekly_hours import DAY
from cells.kit.errors import Refusal

MOST_SKIPPED_DAYS = 100


def skip(ctx: PersonContext, ref: Ref, days: Period | None = None) -> Receipt:
    """With no `days`, it skips the present occurrence. That counts as neither kept nor missed."""
    item, hours = find_open(ctx, ref), ctx.hours
    if not (item.repeat and item.due_at):
        raise Refusal(f"#{item.number} doesn't repeat, so there is nothing to skip. Move it or drop it.")
    repeat = Repeat.from_text(item.repeat)
    present = latest_occurrence(item, hours.zone, ctx.now) or item.due_at
    skips_present = days is None or hours.day_of(present) in days
    dates = _dates_in(ctx, repeat, days) if days else set()
    if not (dates or skips_present):
        raise Refusal(f"#{item.number} has nothing to skip then. It comes {repeat.describe()}.")
    if skips_present and not repeat.later_times:
        dates.add(repeat.day_of(present, hours.zone))
    yesterday = hours.day_of(ctx.now) - DAY
    repeat = replace(repeat, skipped=frozenset(day for day in repeat.skipped | dates if day >= yesterday))
    if len(repeat.skipped) > MOST_SKIPPED_DAYS:
        raise Refusal(f"I can skip {MOST_SKIPPED_DAYS} days at most. Give #{item.number} a later start.")
    if skips_present and repeat.next_before_end(max(present, ctx.now), hours.zone) is None:
        raise Refusal(f"That would leave #{item.number} no time to come. Drop it instead.")
    with changing(ctx, item, ChangeKind.SKIPPED if skips_present else ChangeKind.EDITED):
        item.repeat = repeat.to_text()
        if skips_present:
            item.due_at = present
            pass_occurrence(item, hours.zone, ctx.now)
    return receipt_for(ctx, item)


def _dates_in(ctx: PersonContext, repeat: Repeat, days: Period) -> set[date]:
    """Those that are still to come, as the repeat's own zone dates them."""
    hours, dates = ctx.hours, set[date]()
    at: datetime | None = max(ctx.now, hours.on(days.first) - timedelta(seconds=1))
    while at and (at := repeat.next_before_end(at, hours.zone)) and hours.day_of(at) <= days.last:
        if hours.day_of(at) in days:
            dates.add(repeat.day_of(at, hours.zone))
        if len(dates) > MOST_SKIPPED_DAYS:
            break
    return dates
