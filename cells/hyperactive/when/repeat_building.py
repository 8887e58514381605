"""Makes a `Repeat` of a phrase's parts: its days, its times, its start and its end."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from cells.hyperactive.when.days import candidate_days, counted_month, moved
from cells.hyperactive.when.instants import LAST_MINUTE, first_ahead, time_of_day
from cells.hyperactive.when.named_holidays import refuse_if_it_differs
from cells.hyperactive.when.parts import (
    LAST,
    MONTHS_IN,
    TWO_TIMES,
    Edge,
    Parts,
    Span,
    TimeOfDay,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.repeat import MONDAY_TO_FRIDAY, Repeat
from cells.hyperactive.when.weekly_hours import DAY, EVERY_DAY, Window
from cells.hyperactive.when.words import length_text
from cells.hyperactive.when.zones import zone_for

UNCLEAR_REPEAT = "I can’t tell how that repeats. Try “every Friday at 4pm” or “monthly on the 1st”."
USUAL_HOURS = Window(timedelta(hours=9), timedelta(hours=18))
_DAILY, _WEEKLY, _MONTHLY = Span(1, Unit.DAY), Span(1, Unit.WEEK), Span(1, Unit.MONTH)
_LONGEST_STEP_IN_OWN_HOURS = timedelta(hours=4)
_DATES_OF_A_REPEAT_ARE_APART = 10
"""In days. "The 1st and 15th" is a repeat, but "the 20th and 21st" is two days."""


@dataclass(frozen=True)
class RepeatBuilder:
    now: datetime
    zone: ZoneInfo
    work_days: frozenset[int]
    day_hours: Window

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    def build(self, parts: Parts, named_zone: str | None) -> Repeat:
        if parts.shift:
            raise UnreadableWhen(UNCLEAR_REPEAT)
        if parts.step and parts.offset:  # "every 2 hours today"
            day = Parts(offset=parts.offset)
            parts = replace(parts, offset=None, every=_DAILY, start=day, end=day)
        every = parts.every or self._implied(parts)
        start = self._start(parts)
        at, *later = (_clock_at(each) for each in self._times(parts, every))
        repeat = Repeat(
            every.unit, every.count, start, at, parts.has_time, zone=named_zone, later_times=tuple(later)
        )
        repeat = _without_excepted(self._on_days(repeat, parts, every), parts)
        repeat = (
            self._counted_from_done(repeat, parts)
            if parts.from_done
            else self._anchored(repeat, parts, every)
        )
        return replace(repeat, until=self._last_day(repeat, parts))

    def _implied(self, parts: Parts) -> Span:
        """How often it comes where nobody said "every"."""
        if not parts.further:
            return _WEEKLY if parts.weekdays else Span(1, Unit.WORK_DAY)
        gaps = (later - day for day, later in pairwise((parts.month_day or 0, *parts.further)))
        is_two_days = parts.month_day and not parts.period and min(gaps) < _DATES_OF_A_REPEAT_ARE_APART
        if is_two_days or parts.month or parts.period not in (None, Span(0, Unit.MONTH)):
            raise UnreadableWhen(f"{TWO_TIMES} For a repeat, add “of every month”.")
        return _MONTHLY

    def _day(self, parts: Parts, since: datetime) -> date:
        if parts.problem:
            raise UnreadableWhen(parts.problem)
        if parts.holiday:
            refuse_if_it_differs(parts.holiday, self.zone.key)
        return first_ahead(parts, since, self.zone, None, self.work_days).astimezone(self.zone).date()

    def _start(self, parts: Parts) -> date:
        if parts.start is None:
            return max(self.today, self._during(parts.during)[0]) if parts.during else self.today
        if not parts.start.day_fields:
            raise UnreadableWhen("I can’t tell which day that repeat starts on.")
        return self._day(parts.start, self.now)

    def _during(self, during: Parts) -> tuple[date, date]:
        """The first and last day of "this week" or "in March"."""
        today, period = self.today, during.period
        if period and period.unit is Unit.WEEK:
            monday = today + timedelta(weeks=period.count, days=-today.weekday())
            return monday, monday + 6 * DAY
        size = MONTHS_IN[period.unit] if period else 1
        ahead = size * period.count if period else ((during.month or 0) - today.month) % 12
        first = counted_month(today, size, from_end=False) + relativedelta(months=ahead)
        return first, first + relativedelta(months=size, days=-1)

    def _times(self, parts: Parts, every: Span) -> list[timedelta]:
        if parts.step:
            return self._steps(parts, parts.step)
        if parts.between:
            raise UnreadableWhen(UNCLEAR_REPEAT)
        clocks = (parts.clock, *(parts.later_clocks or ()))
        times: list[timedelta] = []
        for clock in clocks:
            at = time_of_day(replace(parts, clock=clock))
            is_pm = clock and not clock.exact and times and at <= times[-1] and at < DAY / 2  # "at 9 and 9"
            times.append(at + DAY / 2 if is_pm else at)
        times = sorted(set(times))
        if times[-1] >= DAY and every.unit is not Unit.DAY:
            if times[-1] > DAY:
                raise UnreadableWhen("That runs past midnight. Name the day that it falls on.")
            times[-1] = LAST_MINUTE  # so that "every Friday at midnight" stays on Friday
        return times

    def _steps(self, parts: Parts, step: timedelta) -> list[timedelta]:
        if parts.clock or parts.day_part:
            raise UnreadableWhen("Name both ends, as in “every 2 hours from 9am to 5pm”.")
        if step > _LONGEST_STEP_IN_OWN_HOURS and not parts.between:
            raise UnreadableWhen(
                f"Every {length_text(step)} may mean round the clock. "
                "Name the times, as in “every day at 8am and 8pm”."
            )
        opens, last = self.day_hours.start, self.day_hours.end - timedelta(minutes=1)
        if parts.between:
            opens, last = (time_of_day(Parts(clock=clock)) for clock in parts.between)
            while last <= opens:
                last += DAY if parts.between[1].exact else DAY / 2
        times = [at for n in range((last - opens) // step + 1) if (at := opens + n * step) < opens + DAY]
        if len(times) < 2:
            raise UnreadableWhen(
                f"Every {length_text(step)} comes only once in those hours. "
                "Name the times, as in “every day at 8am and 8pm”."
            )
        return times

    def _on_days(self, repeat: Repeat, parts: Parts, every: Span) -> Repeat:
        work_days = self.work_days or MONDAY_TO_FRIDAY
        if parts.nth_work_day and every in (_MONTHLY, Span(1, Unit.QUARTER)):
            nth = LAST if parts.edge is Edge.END else parts.nth_work_day
            return replace(
                repeat, unit=Unit.MONTH, interval=MONTHS_IN[every.unit], nth=nth, weekdays=work_days
            )
        if every.unit in MONTHS_IN:
            return _monthly(
                replace(repeat, unit=Unit.MONTH, interval=every.count * MONTHS_IN[every.unit]), parts
            )
        if every.unit is Unit.DAY and not parts.day_fields:
            return repeat
        if every == Span(1, Unit.WORK_DAY) and not parts.day_fields:
            return replace(repeat, unit=Unit.WEEK, weekdays=work_days)
        if every.unit is Unit.WEEK and parts.day_fields <= {"weekdays"}:
            return replace(repeat, weekdays=parts.weekdays or frozenset({repeat.anchor.weekday()}))
        if every == _DAILY and parts.day_fields == {"weekdays"} and len(parts.weekdays or ()) > 1:
            return replace(repeat, unit=Unit.WEEK, weekdays=parts.weekdays or frozenset())
        raise UnreadableWhen(UNCLEAR_REPEAT)

    def _anchored(self, repeat: Repeat, parts: Parts, every: Span) -> Repeat:
        """Counts "every other Friday" from the first Friday ahead, and "every 2 weeks" from today."""
        if not parts.day_fields:
            return repeat
        probe = replace(repeat, interval=1)
        if parts.month:
            probe = replace(repeat, interval=12, anchor=date(repeat.anchor.year, parts.month, 1))
        elif every.unit in (Unit.QUARTER, Unit.YEAR) and (repeat.nth or parts.edge):
            size, from_end = MONTHS_IN[every.unit], (repeat.nth or 0) < 0 or parts.edge is Edge.END
            probe = replace(
                repeat, interval=size, anchor=counted_month(repeat.anchor, size, from_end=from_end)
            )
        clocks = zone_for(repeat.zone) if repeat.zone else self.zone
        latest, days = max((repeat.at, *repeat.later_times)), probe.days_from(repeat.anchor)
        return replace(repeat, anchor=next(d for d in days if datetime.combine(d, latest, clocks) > self.now))

    def _counted_from_done(self, repeat: Repeat, parts: Parts) -> Repeat:
        """Unless it is given a start, it was last done today."""
        if parts.day_fields or len(repeat.weekdays) > 1 or repeat.later_times:
            raise UnreadableWhen(
                "Only a plain gap, such as “every 10 days”, can count from when you last did it."
            )
        repeat = replace(repeat, from_done=True)
        return repeat if parts.start else repeat.done_on(repeat.anchor)

    def _last_day(self, repeat: Repeat, parts: Parts) -> date | None:
        if not (limits := parts.filled & {"end", "lasting", "times", "during"}):
            return None
        if len(limits) > 1:
            raise UnreadableWhen("That repeat ends in two ways. Which one do you mean?")
        first = repeat.day_of(repeat.next_after(self.now, self.zone), self.zone)
        if parts.times:
            if repeat.unit is Unit.DAY or repeat.later_times or repeat.from_done:
                raise UnreadableWhen(
                    "I can’t count those times. Name the hours, as in “at 9am and 5pm”, or say “for 3 days”."
                )
            return next(islice(repeat.days_from(first), parts.times - 1, None))
        if parts.lasting:
            if parts.lasting.unit is Unit.WORK_DAY:
                last = moved(first - DAY, parts.lasting, self.work_days)
            else:
                last = moved(first, parts.lasting, self.work_days) - DAY
            if next(repeat.days_from(first + DAY)) > last and not repeat.later_times:
                raise UnreadableWhen("That ends before it would repeat. Name the last day, with “until”.")
            return last
        if parts.during:
            last = self._during(parts.during)[1]
        elif parts.end and parts.end.day_fields:
            # "From Monday until Friday" ends on the Friday after that Monday.
            is_weekday = parts.end.day_fields == {"weekdays"}
            since = datetime.combine(first, time(), self.zone) if is_weekday else self.now
            last = self._day(replace(parts.end, clock=TimeOfDay(23, 59)), since)
        else:
            raise UnreadableWhen("I can’t tell which day that repeat ends on.")
        if last < first:
            raise UnreadableWhen(f"That repeat would end before its first time, {first:%a %d %b %Y}.")
        return last


def _clock_at(since_midnight: timedelta) -> time:
    return (datetime.min.replace(tzinfo=UTC) + since_midnight % DAY).time()


def _monthly(repeat: Repeat, parts: Parts) -> Repeat:
    fields = parts.day_fields - {"further"} - ({"period"} if parts.period == Span(0, Unit.MONTH) else set())
    repeat, yearly = replace(repeat, further=parts.further or ()), repeat.interval % 12 == 0
    if not fields:
        return replace(repeat, month_day=repeat.anchor.day)
    if yearly and fields == {"month", "month_day"} and not parts.further:
        candidate_days(parts, repeat.anchor, MONDAY_TO_FRIDAY)  # refuses February 30
        return replace(repeat, month_day=parts.month_day)
    if not yearly and fields in ({"month_day"}, {"edge"}):
        return replace(repeat, month_day=parts.month_day or (31 if parts.edge is Edge.END else 1))
    if parts.weekdays and fields - ({"month"} if yearly else set()) == {"nth", "weekdays"}:
        return replace(repeat, nth=parts.nth, weekdays=parts.weekdays)
    raise UnreadableWhen(UNCLEAR_REPEAT)


def _without_excepted(repeat: Repeat, parts: Parts) -> Repeat:
    if not parts.excepted:
        return repeat
    if (repeat.unit, repeat.interval) == (Unit.DAY, 1):
        repeat = replace(repeat, unit=Unit.WEEK, weekdays=EVERY_DAY)
    if repeat.unit is not Unit.WEEK:
        raise UnreadableWhen("I can leave a weekday out only of a daily or weekly repeat.")
    if repeat.weekdays <= parts.excepted:
        raise UnreadableWhen("That leaves no day for it to come on.")
    return replace(repeat, weekdays=repeat.weekdays - parts.excepted)
