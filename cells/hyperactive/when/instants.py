"""The one instant that a phrase names."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from cells.hyperactive.when.days import candidate_days, is_period_end
from cells.hyperactive.when.parts import TWO_TIMES, DayPart, Parts, UnreadableWhen
from cells.hyperactive.when.zones import zone_for

LAST_MINUTE = timedelta(hours=23, minutes=59)
_SOON = timedelta(hours=2)
_HALF_A_DAY = timedelta(hours=12)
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
    DayPart.EARLY_AFTERNOON: timedelta(hours=14),
    DayPart.AFTERNOON: timedelta(hours=17),
    DayPart.EVENING: LAST_MINUTE,
    DayPart.NIGHT: LAST_MINUTE,
}


def first_ahead(
    parts: Parts, now: datetime, zone: ZoneInfo, named_zone: str | None, work_days: frozenset[int]
) -> datetime:
    if parts.later_clocks:
        raise UnreadableWhen(TWO_TIMES)
    today = now.astimezone(zone).date()
    days = candidate_days(parts, today, work_days)
    times = [time_of_day(parts)]
    all_of_today = days == [today] and not parts.has_time
    is_today = days == [today] or (parts.day_part is DayPart.EARLY_AFTERNOON and not parts.day_fields)
    if all_of_today:
        times += [timedelta(hours=DayPart.END_OF_DAY.value), LAST_MINUTE]
    elif is_today and parts.clock is None and parts.day_part in _CLOSE_OF:
        times.append(_CLOSE_OF[parts.day_part])
    elif is_today and _lacks_am_or_pm(parts) and times[0] < _HALF_A_DAY:
        times.append(times[0] + _HALF_A_DAY)
    moments = _moments(days, times, named_zone, zone)
    ahead = next((moment for moment in moments if moment > now), None)
    if ahead is None and not all_of_today and now not in moments:
        raise UnreadableWhen(f"That is in the past: {moments[-1].astimezone(zone):%a %d %b %Y, %H:%M}.")
    return ahead or now


def very_soon(
    parts: Parts, now: datetime, zone: ZoneInfo, named_zone: str | None, work_days: frozenset[int]
) -> datetime | None:
    """The reading of an hour with no am or pm that falls in the next two hours, if one does."""
    today = now.astimezone(zone).date()
    if not _lacks_am_or_pm(parts) or parts.later_clocks:
        return None
    days = candidate_days(parts, today, work_days)
    if parts.day_fields and days != [today]:
        return None
    early = time_of_day(parts) % _HALF_A_DAY
    moments = _moments(days, [early, early + _HALF_A_DAY], named_zone, zone)
    return next((moment for moment in moments if now < moment <= now + _SOON), None)


def _lacks_am_or_pm(parts: Parts) -> bool:
    return bool(parts.clock and not parts.clock.exact and not parts.day_part)


def _moments(
    days: list[date], times: list[timedelta], named_zone: str | None, zone: ZoneInfo
) -> list[datetime]:
    clocks = zone_for(named_zone) if named_zone else zone
    return [(datetime.combine(day, time(), clocks) + at).astimezone(UTC) for day in days for at in times]


def time_of_day(parts: Parts) -> timedelta:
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
    return timedelta(hours=hour, minutes=clock.minute, seconds=clock.second) - (parts.earlier or timedelta())
