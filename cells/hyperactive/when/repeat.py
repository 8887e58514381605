"""A repeating wall-clock time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from cells.hyperactive.when.parts import LAST, Unit
from cells.hyperactive.when.weekly_hours import DAY, EVERY_DAY
from cells.hyperactive.when.words import MONTH_NAMES, WEEKDAY_NAMES, length_text, ordinal_text, weekday_number
from cells.hyperactive.when.zones import zone_for

MONDAY_TO_FRIDAY = frozenset(range(5))
_SKIPPED_SHOWN = 5


def weekday_in_month(month: date, weekday: int, nth: int) -> date:
    return nth_day_in_month(month, frozenset({weekday}), nth)


def nth_day_in_month(month: date, weekdays: frozenset[int], nth: int) -> date:
    """Counting only `weekdays`: the second Tuesday, or the last work day."""
    days = (month.replace(day=day) for day in range(1, (month + relativedelta(day=31)).day + 1))
    counted = [day for day in days if day.weekday() in weekdays]
    return counted[nth if nth < 0 else min(nth, len(counted)) - 1]


@dataclass(frozen=True)
class Repeat:
    """Every `interval` days, weeks or months, counted from the one that holds `anchor`."""

    unit: Unit
    interval: int
    anchor: date
    at: time
    has_time: bool
    weekdays: frozenset[int] = frozenset()
    month_day: int | None = None  # a shorter month gives its last day
    nth: int | None = None  # which such weekday of the month; from its end if negative
    zone: str | None = None  # only if the person named one
    until: date | None = None  # the last day that it may fall on
    further: tuple[int, ...] = ()  # more days of the month, counted as `nth` or `month_day` is
    later_times: tuple[time, ...] = ()  # in order; one that is before `at` is past midnight
    from_done: bool = False  # each Done moves the anchor to that day
    skipped: frozenset[date] = frozenset()

    def next_before_end(self, instant: datetime, zone: ZoneInfo) -> datetime | None:
        """As `next_after`, but None once the repeat has ended."""
        following = self.next_after(instant, zone)
        return None if self.until and self.day_of(following, zone) > self.until else following

    def day_of(self, instant: datetime, zone: ZoneInfo) -> date:
        return instant.astimezone(zone_for(self.zone) if self.zone else zone).date()

    def next_after(self, instant: datetime, zone: ZoneInfo) -> datetime:
        """The first occurrence strictly after `instant`, in UTC, by the clocks of `zone` or its own.

        It takes no notice of `until`.
        """
        clocks = zone_for(self.zone) if self.zone else zone
        days = self.days_from(instant.astimezone(clocks).date() - timedelta(days=1))
        moments = (
            datetime.combine(day + DAY * (at < self.at), at, clocks).astimezone(UTC)
            for day in days
            for at in (self.at, *self.later_times)
        )
        return next(moment for moment in moments if moment > instant)

    def days_from(self, earliest: date) -> Iterator[date]:
        """Its days in order, for ever, with none before `earliest` or the anchor."""
        earliest = max(earliest, self.anchor)
        if self.unit is Unit.MONTH:
            passed = (earliest.year - self.anchor.year) * 12 + earliest.month - self.anchor.month
        else:
            passed = (earliest - self.anchor).days // (7 if self.unit is Unit.WEEK else 1)
        for step in count(passed - passed % self.interval, self.interval):
            yield from (day for day in self._days_of(step) if day >= earliest and day not in self.skipped)

    def moved_to(self, day: date) -> Repeat:
        """As often, but on days like `day`: its weekday, its day of the month, or its "second Tuesday"."""
        nth = (day.day - 1) // 7 + 1
        is_last = (day + timedelta(weeks=1)).month != day.month
        return replace(
            self,
            anchor=day,
            further=(),
            weekdays=frozenset({day.weekday()} if self.weekdays else ()),
            month_day=self.month_day and day.day,
            nth=self.nth and (LAST if nth == 5 or (is_last and self.nth == LAST) else nth),
        )

    def done_on(self, day: date) -> Repeat:
        """It next comes a whole gap after `day`."""
        since = replace(self.moved_to(day), skipped=frozenset())
        return replace(since, anchor=next(since.days_from(day + DAY)), skipped=self.skipped)

    def _days_of(self, step: int) -> list[date]:
        if self.unit is Unit.DAY:
            return [self.anchor + timedelta(days=step)]
        if self.unit is Unit.WEEK:
            monday = self.anchor + timedelta(weeks=step, days=-self.anchor.weekday())
            return [monday + timedelta(days=weekday) for weekday in sorted(self.weekdays)]
        month = self.anchor + relativedelta(months=step)
        if self.nth:
            return sorted({nth_day_in_month(month, self.weekdays, nth) for nth in (self.nth, *self.further)})
        return sorted({month + relativedelta(day=day) for day in (self.month_day, *self.further)})

    def describe(self) -> str:
        """In words that `read_when` reads back: "every weekday at 09:00"."""
        zone = f" {self.zone}" if self.zone else ""
        return f"{self.describe_days()}{self._describe_times()}{zone}{self.describe_end()}"

    def _describe_times(self) -> str:
        times = (self.at, *self.later_times)
        moments = (datetime.combine(self.anchor, at, UTC) for at in times)
        steps = {(later - earlier) % DAY for earlier, later in pairwise(moments)}
        if len(steps) == 1 and len(times) > 2:
            step = length_text(steps.pop()).removeprefix("1 ")
            return f", every {step} from {self.at:%H:%M} to {times[-1]:%H:%M}"
        return f" at {_listed([f'{at:%H:%M}' for at in times])}"

    def describe_end(self) -> str:
        return f" until {self.until.day} {self.until:%b %Y}" if self.until else ""

    def describe_skipped(self, today: date) -> str:
        """Those that are not over, or nothing."""
        days = [f"{day:%a} {day.day} {day:%b}" for day in sorted(self.skipped) if day >= today]
        more = [f"{len(days) - _SKIPPED_SHOWN} more"] if len(days) > _SKIPPED_SHOWN else []
        return _listed([*days[:_SKIPPED_SHOWN], *more])

    def describe_days(self) -> str:
        every = {1: f"every {self.unit}", 2: f"every other {self.unit}"}.get(
            self.interval, f"every {self.interval} {self.unit}s"
        )
        if self.from_done:
            return f"{every} after it was last done"
        names = _listed([WEEKDAY_NAMES[day] for day in sorted(self.weekdays)])
        if self.unit is Unit.DAY:
            return every
        if self.unit is Unit.WEEK:
            if self.interval == 1 and self.weekdays == MONDAY_TO_FRIDAY:
                return "every weekday"
            return every.replace("week", names) if self.interval <= 2 else f"{every} on {names}"
        month = MONTH_NAMES[self.anchor.month - 1]
        if self.interval % 12 == 0:
            every = "every year" if self.interval == 12 else f"every {self.interval // 12} years"
        if self.nth:
            if len(self.weekdays) > 1:
                names = "day" if self.weekdays == EVERY_DAY else "business day"
            days = f"the {_listed([_nth_text(nth) for nth in (self.nth, *self.further)])} {names}"
            if self.interval == 1 and self.weekdays == EVERY_DAY:
                return f"{days} of every month"
            if self.interval == 3 and self.anchor.month % 3 == (self.nth > 0):
                return f"{days} of every quarter"
            return f"{every} on {days}" + (f" of {month}" if self.interval % 12 == 0 else "")
        if self.interval % 12 == 0:
            return f"{every} on {month} {self.month_day}"
        dates = (self.month_day or self.anchor.day, *self.further)
        return f"{every} on the {_listed([ordinal_text(day) for day in dates])}"

    def to_text(self) -> str:
        """The stored form: "every=2 unit=week from=2027-01-15 at=09:00:00 timed=no on=fri"."""
        fields = {
            "every": self.interval,
            "unit": self.unit,
            "from": self.anchor,
            "at": self.at,
            "timed": "yes" if self.has_time else "no",
            "on": ",".join(WEEKDAY_NAMES[day][:3].lower() for day in sorted(self.weekdays)),
            "day": self.month_day,
            "nth": self.nth,
            "zone": self.zone,
            "until": self.until,
            "further": ",".join(map(str, self.further)),
            "later": ",".join(f"{at:%H:%M}" for at in self.later_times),
            "from_done": self.from_done and "yes",
            "skipped": ",".join(map(str, sorted(self.skipped))),
        }
        return " ".join(f"{name}={value}" for name, value in fields.items() if value)

    @classmethod
    def from_text(cls, text: str) -> Repeat:
        """The reverse of `to_text`. Raises ValueError for anything else."""
        try:
            fields = dict(field.split("=") for field in text.split())

            def each(name: str) -> list[str]:
                return fields[name].split(",") if name in fields else []

            return cls(
                unit=Unit(fields["unit"]),
                interval=int(fields["every"]),
                anchor=date.fromisoformat(fields["from"]),
                at=time.fromisoformat(fields["at"]),
                has_time=fields["timed"] == "yes",
                weekdays=frozenset(map(weekday_number, each("on"))),
                month_day=int(fields["day"]) if "day" in fields else None,
                nth=int(fields["nth"]) if "nth" in fields else None,
                zone=fields.get("zone"),
                until=date.fromisoformat(fields["until"]) if "until" in fields else None,
                further=tuple(map(int, each("further"))),
                later_times=tuple(map(time.fromisoformat, each("later"))),
                from_done="from_done" in fields,
                skipped=frozenset(map(date.fromisoformat, each("skipped"))),
            )
        except (KeyError, ValueError) as error:
            raise ValueError(f"Not a stored repeat: {text!r}") from error


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _nth_text(nth: int) -> str:
    if nth > 0:
        return ordinal_text(nth)
    return "last" if nth == LAST else f"{ordinal_text(-nth)} to last"
