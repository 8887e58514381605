"""When a person may be messaged: arithmetic over their zone, hours, Do Not Disturb and time off."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile
from typing import TypeAlias
from zoneinfo import ZoneInfo

from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.when.public_holidays import is_holiday
from cells.hyperactive.when.weekly_hours import (
    DAY,
    EVERY_DAY,
    Window,
    read_dates,
    read_days,
    read_hours_by_day,
    read_intervals,
    read_window,
)
from storage.tables.hyperactive import Profile

Span: TypeAlias = tuple[datetime, datetime]

NEVER = datetime(9000, 1, 1, tzinfo=UTC)
"""The end of a pause that has none, and the opening of hours that never open."""
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
WHOLE_DAY = Window(timedelta(0), DAY)
SEARCH_DAYS = 16


@dataclass(frozen=True, slots=True)
class Hours:
    zone: ZoneInfo
    quiet: Window | None
    work: Window | None
    work_days: frozenset[int]
    open_days: frozenset[int]
    """The days on which the bot may speak of its own accord. A night shift belongs to the day it starts."""
    away: tuple[Span, ...] = ()
    """Do Not Disturb, the pause and days off, in order of their starts."""
    holidays: str = ""
    """The country or region whose public holidays are not work days."""
    days_off: frozenset[date] = frozenset()
    days_off_set_at: datetime | None = None
    status_away_until: datetime | None = None
    """Until then a Slack status holds what the bot times itself."""
    hours_off: frozenset[Span] = frozenset()
    """Time off that is not whole days."""
    by_day: tuple[tuple[int, Window], ...] = ()
    """The weekdays whose work hours differ from `work`."""

    @classmethod
    def of(cls, profile: Profile, settings: HyperactiveSettings) -> "Hours":
        work = read_window(settings.work_hours if profile.work_hours is None else profile.work_hours)
        quiet = read_window(settings.quiet_hours if profile.quiet_hours is None else profile.quiet_hours)
        days = read_days(settings.work_days if profile.work_days is None else profile.work_days)
        # Whoever sets or clears their own hours keeps the days that their settings show.
        has_own = profile.work_days is not None or profile.work_hours is not None
        days_were_chosen = has_own or "work_days" in settings.model_fields_set
        away = []
        if profile.paused_until:
            away.append((LONG_AGO, profile.paused_until))
        if profile.dnd_start and profile.dnd_end:
            away.append((profile.dnd_start, profile.dnd_end))
        open_days = days if work or days_were_chosen else EVERY_DAY
        hours = cls(
            ZoneInfo(profile.tz),
            quiet,
            work,
            days,
            open_days,
            tuple(away),
            settings.holidays if profile.holidays is None else profile.holidays,
            read_dates(profile.days_off),
            profile.days_off_set_at,
            profile.status_away_until,
            read_intervals(profile.days_off),
            read_hours_by_day(profile.hours_by_day),
        )
        off = [(hours.on(day), hours.on(day, DAY)) for day in hours.days_off] + [*hours.hours_off]
        return replace(hours, away=tuple(sorted(away + off))) if off else hours

    def work_on(self, day: date) -> Window:
        return next((own for weekday, own in self.by_day if weekday == day.weekday()), self.work or WHOLE_DAY)

    def is_away_on(self, day: date) -> bool:
        """Whether the day is a holiday or time off, or a pause or a Slack status lasts past its middle.

        A weekend is not time away: see `work_days`.
        """
        noon = self.on(day, DAY / 2)
        is_paused = any(start == LONG_AGO and noon < end for start, end in self.away)
        has_status = self.status_away_until is not None and noon < self.status_away_until
        return day in self.days_off or is_holiday(self.holidays, day) or is_paused or has_status

    def is_open_on(self, day: date) -> bool:
        """Whether the bot may speak of its own accord on that day."""
        return (
            day.weekday() in self.open_days
            and day not in self.days_off
            and not is_holiday(self.holidays, day)
        )

    def next_message_at(self, wanted: datetime) -> datetime:
        """When the person may next be messaged about something that is timed for `wanted`.

        That is outside quiet hours, Do Not Disturb, a pause and time off. It is `NEVER` in an endless pause.
        """
        return self.back_from_time_off(wanted) or self.next_awake(wanted)

    def back_from_time_off(self, instant: datetime) -> datetime | None:
        """When work starts again, if time off holds what is timed for `instant` until a later day."""
        if not (self.days_off or self.hours_off):
            return None
        awake = self.next_awake(instant)
        if awake < self.end_of_day(instant):
            return None
        was_held = self.day_of(awake) - DAY in self.days_off or any(
            max(instant, awake - DAY) < end <= awake for _, end in self.hours_off
        )
        return self.next_working(awake) if was_held else None

    def day_of(self, instant: datetime) -> date:
        return instant.astimezone(self.zone).date()

    def on(self, day: date, since_midnight: timedelta = timedelta(0)) -> datetime:
        """The instant at which the wall clock shows that time."""
        return (datetime.combine(day, time(), self.zone) + since_midnight).astimezone(UTC)

    def end_of_day(self, instant: datetime) -> datetime:
        return self.on(self.day_of(instant), DAY)

    def next_awake(self, instant: datetime) -> datetime:
        """The first moment from `instant` on that is outside quiet hours, Do Not Disturb and a pause."""
        return next(self.awake_spans(instant))[0]

    def next_working(self, instant: datetime, named_day: date | None = None) -> datetime:
        """As `next_awake`, but within work hours, on a work day or on `named_day`."""
        return next(self.working_spans(instant, named_day))[0]

    def after_working_for(self, start: datetime, duration: timedelta) -> datetime:
        for opens, closes in self.working_spans(start):
            if closes - opens >= duration:
                return opens + duration
            duration -= closes - opens
        return NEVER

    def working_time(self, start: datetime, end: datetime) -> timedelta:
        total = timedelta(0)
        for opens, closes in self.working_spans(start):
            if opens >= end:
                break
            total += min(closes, end) - opens
        return total

    def after_work_days(self, start: datetime, days: float) -> datetime:
        """The same time of day, that many work days on. A fraction of a day is plain elapsed time."""
        local = start.astimezone(self.zone)
        for _ in range(int(days)):
            local += DAY
            while local.weekday() not in self.work_days or is_holiday(self.holidays, local.date()):
                local += DAY
        return local.astimezone(UTC) + DAY * (days % 1)

    def awake_spans(self, start: datetime) -> Iterator[Span]:
        return self._open_spans(start, lambda _day: WHOLE_DAY, lambda _day: True)

    def working_spans(self, start: datetime, named_day: date | None = None) -> Iterator[Span]:
        def is_open(day: date) -> bool:
            is_work_day = day.weekday() in self.open_days and not is_holiday(self.holidays, day)
            return is_work_day or day == named_day

        back = self.status_away_until
        if back and start < back:
            if named_day:
                end = min(back, self.on(named_day, self.work_on(named_day).end))
                spans = self._open_spans(start, self.work_on, lambda day: day == named_day)
                for opens, closes in takewhile(lambda span: span[0] < end, spans):
                    yield opens, min(closes, end)
            start = back
        yield from self._open_spans(start, self.work_on, is_open)

    def _open_spans(
        self, start: datetime, window_on: Callable[[date], Window], is_open: Callable[[date], bool]
    ) -> Iterator[Span]:
        """The open stretches from `start` on. The last begins at `NEVER`, where a frozen timer can wait."""
        for leaves, returns in self.away:
            if leaves <= start < returns:
                start = returns
        day = self.day_of(start)
        if window_on(day - DAY).end > DAY:
            day -= DAY
        closed_days = 0
        while start < NEVER and closed_days < SEARCH_DAYS:
            closed_days += 1
            if is_open(day):
                for opens, closes in self._outside_quiet_hours(window_on(day)):
                    span = (max(start, self.on(day, opens)), self.on(day, closes))
                    closed_days = 0
                    yield from _without(span, self.away)
            day += DAY
        yield NEVER, datetime.max.replace(tzinfo=UTC)

    def _outside_quiet_hours(self, window: Window) -> Iterator[Window]:
        start = window.start
        if self.quiet:
            for shift in (-DAY, timedelta(0), DAY):
                falls, lifts = self.quiet.start + shift, self.quiet.end + shift
                if start < min(falls, window.end):
                    yield Window(start, min(falls, window.end))
                start = max(start, lifts)
        if start < window.end:
            yield Window(start, window.end)


def _without(span: Span, holes: tuple[Span, ...]) -> Iterator[Span]:
    start, end = span
    for opens, closes in holes:
        if start < min(opens, end):
            yield start, min(opens, end)
        start = max(start, closes)
    if start < end:
        yield start, end
