"""Lays a phrase's parts on the calendar and the clock."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from cells.hyperactive.when.days import candidate_days, in_order, is_period_end, moved
from cells.hyperactive.when.named_holidays import refuse_if_it_differs
from cells.hyperactive.when.parts import (
    LAST,
    MONTHS_IN,
    DayPart,
    Edge,
    Parts,
    Span,
    TimeOfDay,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.repeat import MONDAY_TO_FRIDAY, Repeat
from cells.hyperactive.when.zones import zone_for, zone_key

_DAY = timedelta(days=1)
_LAST_MINUTE = timedelta(hours=23, minutes=59)
_HOURS_OF = {
    **dict.fromkeys((DayPart.EARLY_MORNING, DayPart.MORNING, DayPart.LATE_MORNING), range(12)),
    **dict.fromkeys((DayPart.EARLY_AFTERNOON, DayPart.AFTERNOON, DayPart.LATE_AFTERNOON), range(12, 20)),
    DayPart.END_OF_DAY: range(12, 25),
    **dict.fromkeys((DayPart.EVENING, DayPart.LATE_EVENING), range(15, 25)),
    **dict.fromkeys((DayPart.NIGHT, DayPart.LATE_NIGHT), range(17, 30)),
}
# "This afternoon", said at three, means by the end of it.
_CLOSE_OF = {
    DayPart.MORNING: timedelta(hours=12),
    DayPart.AFTERNOON: timedelta(hours=17),
    DayPart.EVENING: _LAST_MINUTE,
    DayPart.NIGHT: _LAST_MINUTE,
}
_UNCLEAR_REPEAT = "I can’t tell how that repeats. Try “every Friday at 4pm” or “monthly on the 1st”."


@dataclass(frozen=True)
class When:
    at: datetime  # in UTC; for a repeat, its first time
    has_time: bool  # the person named a time of day, or elapsed time
    has_day: bool
    fixed: bool  # must not move when the person's zone changes: elapsed time, or a named zone
    repeat: Repeat | None = None


def resolve(
    parts: Parts, now: datetime, zone: ZoneInfo, work_days: frozenset[int], day_first: bool | None = None
) -> When:
    parts = in_order(parts, day_first)
    if parts.problem:
        raise UnreadableWhen(parts.problem)
    if parts.holiday:
        refuse_if_it_differs(parts.holiday, zone.key)
    now = now.astimezone(UTC)
    if parts.elapsed is not None:
        return When(now + parts.elapsed, has_time=True, has_day=False, fixed=True)
    named_zone = zone_key(parts.zone, zone, now.year) if parts.zone else None
    if parts.every:
        repeat = replace(_repeat(parts, parts.every, now, zone, work_days), zone=named_zone)
        repeat = _anchored(repeat, parts, now, zone)
        repeat = replace(repeat, until=_last_day(repeat, parts, now, zone, work_days))
        return When(repeat.next_after(now, zone), repeat.has_time, True, bool(named_zone), repeat)
    if parts.limits_repeat:
        raise UnreadableWhen(_UNCLEAR_REPEAT)
    at = _first_ahead(parts, now, zone, named_zone, work_days)
    return When(at, _has_time(parts), bool(parts.day_fields), bool(named_zone))


def _has_time(parts: Parts) -> bool:
    return bool(parts.clock or parts.day_part)


def _first_ahead(
    parts: Parts, now: datetime, zone: ZoneInfo, named_zone: str | None, work_days: frozenset[int]
) -> datetime:
    today = now.astimezone(zone).date()
    clocks = zone_for(named_zone) if named_zone else zone
    days = candidate_days(parts, today, work_days)
    times = [_time_of_day(parts)]
    all_of_today = days == [today] and not _has_time(parts)
    if all_of_today:
        times += [timedelta(hours=DayPart.END_OF_DAY.value), _LAST_MINUTE]
    elif days == [today] and parts.clock is None and parts.day_part in _CLOSE_OF:
        times.append(_CLOSE_OF[parts.day_part])
    moments = [(datetime.combine(day, time(), clocks) + at).astimezone(UTC) for day in days for at in times]
    ahead = next((moment for moment in moments if moment > now), None)
    if ahead is None and not all_of_today and now not in moments:
        raise UnreadableWhen(f"That is in the past: {moments[-1].astimezone(zone):%a %d %b %Y, %H:%M}.")
    return ahead or now


def _time_of_day(parts: Parts) -> timedelta:
    """Wall-clock time since midnight; over 24 hours for the small hours of "Friday night"."""
    clock, part = parts.clock, parts.day_part
    if clock is None:
        return timedelta(
            hours=(part or (DayPart.END_OF_DAY if is_period_end(parts) else DayPart.MORNING)).value
        )
    if part is None:
        hour = clock.hour + 12 if not clock.exact and clock.hour <= 6 else clock.hour
    else:
        readings = range(clock.hour, 30, 24) if clock.exact else range(clock.hour % 12, 30, 12)
        fitting = [hour for hour in readings if hour in _HOURS_OF[part]]
        if not fitting:
            raise UnreadableWhen("The hour and the part of the day disagree. Which one do you mean?")
        hour = fitting[0]
    return timedelta(hours=hour, minutes=clock.minute, seconds=clock.second)


def _repeat(parts: Parts, every: Span, now: datetime, zone: ZoneInfo, work_days: frozenset[int]) -> Repeat:
    """The rule, anchored on the day it starts from."""
    start = now.astimezone(zone).date()
    if parts.start is not None:
        if not parts.start.day_fields:
            raise UnreadableWhen("I can’t tell which day that repeat starts on.")
        start = resolve(parts.start, now, zone, work_days).at.astimezone(zone).date()
    since_midnight = _time_of_day(parts)
    if since_midnight >= _DAY and every.unit is not Unit.DAY:
        if since_midnight > _DAY:
            raise UnreadableWhen("That runs past midnight. Name the day that it falls on.")
        since_midnight = _LAST_MINUTE  # so that "every Friday at midnight" stays on Friday
    at = (datetime.combine(start, time(), UTC) + since_midnight).time()
    repeat = Repeat(every.unit, every.count, start, at, _has_time(parts))
    if parts.shift:
        raise UnreadableWhen(_UNCLEAR_REPEAT)
    if parts.nth_work_day and every == Span(1, Unit.MONTH):
        nth = LAST if parts.edge is Edge.END else parts.nth_work_day
        return replace(repeat, nth=nth, weekdays=work_days or MONDAY_TO_FRIDAY)
    if every.unit in MONTHS_IN:
        return _monthly(replace(repeat, unit=Unit.MONTH, interval=every.count * MONTHS_IN[every.unit]), parts)
    if every.unit is Unit.DAY and not parts.day_fields:
        return repeat
    if every == Span(1, Unit.WORK_DAY) and not parts.day_fields:
        return replace(repeat, unit=Unit.WEEK, weekdays=work_days or MONDAY_TO_FRIDAY)
    if every.unit is Unit.WEEK and parts.day_fields <= {"weekdays"}:
        return replace(repeat, weekdays=parts.weekdays or frozenset({start.weekday()}))
    if every == Span(1, Unit.DAY) and parts.day_fields == {"weekdays"} and len(parts.weekdays or ()) > 1:
        return replace(repeat, unit=Unit.WEEK, weekdays=parts.weekdays or frozenset())
    raise UnreadableWhen(_UNCLEAR_REPEAT)


def _last_day(
    repeat: Repeat, parts: Parts, now: datetime, zone: ZoneInfo, work_days: frozenset[int]
) -> date | None:
    if not (limits := parts.filled & {"end", "lasting", "times"}):
        return None
    if len(limits) > 1:
        raise UnreadableWhen("That repeat ends in two ways. Which one do you mean?")
    first = repeat.next_after(now, zone).astimezone(zone_for(repeat.zone) if repeat.zone else zone).date()
    if parts.times:
        if repeat.unit is Unit.DAY:
            raise UnreadableWhen("I can repeat something once a day at most. To end it, say “for 3 days”.")
        return next(islice(repeat.days_from(first), parts.times - 1, None))
    if parts.lasting:
        if parts.lasting.unit is Unit.WORK_DAY:
            last = moved(first - _DAY, parts.lasting, work_days)
        else:
            last = moved(first, parts.lasting, work_days) - _DAY
        if next(repeat.days_from(first + _DAY)) > last:
            raise UnreadableWhen("That ends before it would repeat. Name the last day, with “until”.")
        return last
    if not (parts.end and parts.end.day_fields):
        raise UnreadableWhen("I can’t tell which day that repeat ends on.")
    # "From Monday until Friday" ends on the Friday after that Monday.
    since = datetime.combine(first, time(), zone) if parts.end.day_fields == {"weekdays"} else now
    end = replace(parts.end, clock=TimeOfDay(23, 59))
    last = resolve(end, since, zone, work_days).at.astimezone(zone).date()
    if last < first:
        raise UnreadableWhen(f"That repeat would end before its first time, {first:%a %d %b %Y}.")
    return last


def _monthly(repeat: Repeat, parts: Parts) -> Repeat:
    fields = parts.day_fields - ({"period"} if parts.period == Span(0, Unit.MONTH) else set())
    yearly = repeat.interval % 12 == 0
    if not fields:
        return replace(repeat, month_day=repeat.anchor.day)
    if yearly and parts.month and fields == {"month", "month_day"}:
        candidate_days(parts, repeat.anchor, MONDAY_TO_FRIDAY)  # refuses February 30
        return replace(repeat, month_day=parts.month_day)
    if not yearly and fields in ({"month_day"}, {"edge"}):
        return replace(repeat, month_day=parts.month_day or (31 if parts.edge is Edge.END else 1))
    if not yearly and parts.weekdays and fields == {"nth", "weekdays"}:
        return replace(repeat, nth=parts.nth, weekdays=parts.weekdays)
    raise UnreadableWhen(_UNCLEAR_REPEAT)


def _anchored(repeat: Repeat, parts: Parts, now: datetime, zone: ZoneInfo) -> Repeat:
    """Counts "every other Friday" from the first Friday ahead, and "every 2 weeks" from today."""
    if not parts.day_fields:
        return repeat
    probe = replace(repeat, interval=1)
    if parts.month:
        probe = replace(repeat, interval=12, anchor=date(repeat.anchor.year, parts.month, 1))
    clocks = zone_for(repeat.zone) if repeat.zone else zone
    days = probe.days_from(repeat.anchor)
    return replace(repeat, anchor=next(d for d in days if datetime.combine(d, repeat.at, clocks) > now))
