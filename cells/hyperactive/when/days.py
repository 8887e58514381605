"""The calendar days that a phrase's parts can mean."""

from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from cells.hyperactive.when.named_holidays import holiday_days
from cells.hyperactive.when.parts import (
    MONTHS_IN,
    TOO_FAR,
    TWO_TIMES,
    Edge,
    Parts,
    Span,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.repeat import MONDAY_TO_FRIDAY, nth_day_in_month
from cells.hyperactive.when.words import MONTH_NAMES, WEEKDAY_NAMES

_FRIDAY = 4
_MOST_WORK_DAYS = 26_000  # a hundred years of them


def in_order(parts: Parts, day_first: bool | None) -> Parts:
    """With "4/7" read in the person's order. It has a problem if that order is not known."""
    start, end = (limit and in_order(limit, day_first) for limit in (parts.start, parts.end))
    parts = replace(parts, start=start, end=end)
    if not (parts.either_order and parts.month and parts.month_day):
        return parts
    first, second = parts.month, parts.month_day
    if day_first:
        return replace(parts, month=second, month_day=first, either_order=None)
    # Those who put the month first write no dots.
    if day_first is False and "." not in parts.either_order:
        return replace(parts, either_order=None)
    return replace(
        parts,
        problem=f"“{parts.either_order}” is ambiguous: {MONTH_NAMES[first - 1]} {second} "
        f"or {first} {MONTH_NAMES[second - 1]}? Write the month as a word.",
    )


def candidate_days(parts: Parts, today: date, work_days: frozenset[int]) -> list[date]:
    """In order; the first whose time is still ahead is meant."""
    if parts.year and parts.year > today.year + 100:
        raise UnreadableWhen(TOO_FAR)
    if parts.year and parts.year < today.year:
        raise UnreadableWhen(f"{parts.year} is in the past.")
    if parts.weekdays and len(parts.weekdays) > 1:
        raise UnreadableWhen("That names two different days or more. Pick one, or put “every” before them.")
    days = _named_days(parts, today, work_days)
    if parts.not_today:
        days = [day for day in days if day > today] or days
    if parts.shift is None:
        return days
    if not parts.day_fields:
        raise UnreadableWhen("I can’t tell which day to count from.")
    base = next((day for day in days if day > today), days[-1])
    return [moved(base, parts.shift, work_days)]


def moved(day: date, span: Span, work_days: frozenset[int]) -> date:
    if span.unit in MONTHS_IN:
        return day + relativedelta(months=span.count * MONTHS_IN[span.unit])
    if span.unit is not Unit.WORK_DAY:
        return day + timedelta(days=span.count * (7 if span.unit is Unit.WEEK else 1))
    if abs(span.count) > _MOST_WORK_DAYS:
        raise UnreadableWhen(TOO_FAR)
    step = timedelta(days=1 if span.count > 0 else -1)
    for _ in range(abs(span.count)):
        day += step
        while day.weekday() not in (work_days or MONDAY_TO_FRIDAY):
            day += step
    return day


def _named_days(parts: Parts, today: date, work_days: frozenset[int]) -> list[date]:
    fields = parts.day_fields
    if parts.weekdays and not parts.nth:
        return _on_weekday(parts, min(parts.weekdays), today, work_days)
    if parts.nth_work_day:
        step = -1 if parts.edge is Edge.END else 1
        edges = _named_days(replace(parts, nth_work_day=None), today, work_days)
        inwards = Span(step * parts.nth_work_day, Unit.WORK_DAY)
        return [moved(edge - timedelta(days=step), inwards, work_days) for edge in edges]
    if parts.holiday:
        if fields - {"holiday", "year", "period"} or (parts.period and parts.period.unit is not Unit.YEAR):
            raise UnreadableWhen(TWO_TIMES)
        year = parts.year or (parts.period and today.year + parts.period.count)
        days = holiday_days(parts.holiday, range(year or today.year, (year or today.year + 1) + 1))
        return [today] if today in days else days
    if not fields:
        # From yesterday, which in a named zone may still be running.
        return [today + timedelta(days=step) for step in range(-1, 3)]
    if parts.offset and fields == {"offset"}:
        return [moved(today, parts.offset, work_days)]
    if parts.offset:
        day = moved(today, parts.offset, work_days)
        if day not in _named_days(replace(parts, offset=None), today, work_days):
            raise UnreadableWhen(TWO_TIMES)
        return [day]
    if parts.period and fields <= {"period", "edge"}:
        return _edge_of_period(parts.period, parts.edge, today)
    return _in_months(parts, today)


def _on_weekday(parts: Parts, weekday: int, today: date, work_days: frozenset[int]) -> list[date]:
    this_week = today + timedelta(days=weekday - today.weekday())
    others = parts.day_fields - {"weekdays"}
    if not others:
        days = [this_week + timedelta(weeks=step) for step in range(-1, 3)]
        return [day for day in days if day >= today - timedelta(days=1)]
    weeks = parts.period or parts.offset
    if weeks and weeks.unit is Unit.WEEK and others in ({"period"}, {"offset"}):
        day = this_week + timedelta(weeks=weeks.count)
        # On a Sunday, "this weekend" is not over yet.
        return [today if (weekday, today - day) == (5, timedelta(days=1)) else day]
    if parts.period and parts.period.unit is Unit.WEEK and parts.month_day:
        parts = replace(parts, period=None)
    days = _named_days(replace(parts, weekdays=None), today, work_days)
    day = next((day for day in days if day >= today), days[-1])
    if day.weekday() != weekday:
        raise UnreadableWhen(
            f"The weekday and the date disagree: {MONTH_NAMES[day.month - 1]} {day.day}, {day.year} "
            f"is a {WEEKDAY_NAMES[day.weekday()]}, not a {WEEKDAY_NAMES[weekday]}."
        )
    return [day]


def is_period_end(parts: Parts) -> bool:
    """Whether it means a period's end, as "end of month" and a bare "this week" do."""
    this_period = parts.day_fields == {"period"} and parts.period is not None and parts.period.count == 0
    return this_period or parts.edge is Edge.END


def _edge_of_period(period: Span, edge: Edge | None, today: date) -> list[date]:
    at_end = is_period_end(Parts(period=period, edge=edge))
    # "Start of the month" can only be the next one, and so can "end of week" once Friday is over.
    rolls_on = period.count == 0 and (not at_end or period.unit is Unit.WEEK)
    steps = (0, 1) if rolls_on else (period.count,)
    if period.unit is Unit.WEEK:
        day = today + timedelta(days=(_FRIDAY if at_end else 0) - today.weekday())
        return [day + timedelta(weeks=step) for step in steps]
    size = MONTHS_IN[period.unit]
    first = counted_month(today, size, from_end=False)
    return [first + relativedelta(months=size * (step + at_end), days=-at_end) for step in steps]


def _in_months(parts: Parts, today: date) -> list[date]:
    which_day = parts.day_fields & {"month_day", "nth", "edge"}
    if len(which_day) > 1:
        raise UnreadableWhen(TWO_TIMES)
    if not which_day:
        raise UnreadableWhen("That names a month but no day. Which day do you mean?")
    if not (parts.month_day or parts.month or parts.period):
        raise UnreadableWhen("I can’t tell which month you mean.")
    days = [day for month in _months(parts, today) if (day := _day_in(month, parts))]
    if not days:
        month = MONTH_NAMES[parts.month - 1] if parts.month else "that month"
        raise UnreadableWhen(f"There is no such date: {month} has no day {parts.month_day}.")
    # Today's own date means today, never a year from now.
    return [today] if parts.month and today in days else days


def counted_month(day: date, size: int, *, from_end: bool) -> date:
    """The first or the last month of the quarter or year, `size` months long, that holds `day`."""
    return date(day.year, day.month - (day.month - 1) % size + (size - 1) * from_end, 1)


def _months(parts: Parts, today: date) -> list[date]:
    period = parts.period
    if parts.month and (period is None or period.unit is Unit.YEAR):
        year = parts.year or (period and today.year + period.count)
        years = [year] if year else range(today.year, today.year + 9)
        return [date(year, parts.month, 1) for year in years]
    if parts.nth and not parts.month and period and period.unit in (Unit.QUARTER, Unit.YEAR):
        size = MONTHS_IN[period.unit]
        month = counted_month(today, size, from_end=parts.nth < 0)
        return [
            month + relativedelta(months=size * step) for step in ([period.count] if period.count else (0, 1))
        ]
    if parts.month or (period and period.unit is not Unit.MONTH):
        raise UnreadableWhen(TWO_TIMES)
    steps = [period.count] if period and period.count else range(4)
    return [today + relativedelta(months=step, day=1) for step in steps]


def _day_in(month: date, parts: Parts) -> date | None:
    if parts.nth and parts.weekdays:
        return nth_day_in_month(month, parts.weekdays, parts.nth)
    day = month + relativedelta(day=parts.month_day or (31 if parts.edge is Edge.END else 1))
    return day if parts.month_day in (None, day.day) else None
