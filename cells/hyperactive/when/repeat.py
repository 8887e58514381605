"""A repeating wall-clock time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from cells.hyperactive.when.parts import LAST, Unit
from cells.hyperactive.when.words import MONTH_NAMES, WEEKDAY_NAMES, ordinal_text, weekday_number
from cells.hyperactive.when.zones import zone_for

MONDAY_TO_FRIDAY = frozenset(range(5))


def weekday_in_month(month: date, weekday: int, nth: int) -> date:
    return nth_day_in_month(month, frozenset({weekday}), nth)


def nth_day_in_month(month: date, weekdays: frozenset[int], nth: int) -> date:
    """Counting only `weekdays`: the second Tuesday, or the last work day."""
    days = (month.replace(day=day) for day in range(1, (month + relativedelta(day=31)).day + 1))
    counted = [day for day in days if day.weekday() in weekdays]
    return counted[LAST if nth == LAST else min(nth, len(counted)) - 1]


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
    nth: int | None = None  # which such weekday of the month, or LAST
    zone: str | None = None  # only if the person named one
    until: date | None = None  # the last day that it may fall on

    def next_before_end(self, instant: datetime, zone: ZoneInfo) -> datetime | None:
        """As `next_after`, but None once the repeat has ended."""
        following = self.next_after(instant, zone)
        day = following.astimezone(zone_for(self.zone) if self.zone else zone).date()
        return None if self.until and day > self.until else following

    def next_after(self, instant: datetime, zone: ZoneInfo) -> datetime:
        """The first occurrence strictly after `instant`, in UTC, by the clocks of `zone` or its own.

        It takes no notice of `until`.
        """
        clocks = zone_for(self.zone) if self.zone else zone
        days = self.days_from(instant.astimezone(clocks).date() - timedelta(days=1))
        moments = (datetime.combine(day, self.at, clocks).astimezone(UTC) for day in days)
        return next(moment for moment in moments if moment > instant)

    def days_from(self, earliest: date) -> Iterator[date]:
        """Its days in order, for ever, with none before `earliest` or the anchor."""
        earliest = max(earliest, self.anchor)
        if self.unit is Unit.MONTH:
            passed = (earliest.year - self.anchor.year) * 12 + earliest.month - self.anchor.month
        else:
            passed = (earliest - self.anchor).days // (7 if self.unit is Unit.WEEK else 1)
        for step in count(passed - passed % self.interval, self.interval):
            yield from (day for day in self._days_of(step) if day >= earliest)

    def moved_to(self, day: date) -> Repeat:
        """As often, but on days like `day`: its weekday, its day of the month, or its "second Tuesday"."""
        nth = (day.day - 1) // 7 + 1
        is_last = (day + timedelta(weeks=1)).month != day.month
        return replace(
            self,
            anchor=day,
            weekdays=frozenset({day.weekday()} if self.weekdays else ()),
            month_day=self.month_day and day.day,
            nth=self.nth and (LAST if nth == 5 or (is_last and self.nth == LAST) else nth),
        )

    def _days_of(self, step: int) -> list[date]:
        if self.unit is Unit.DAY:
            return [self.anchor + timedelta(days=step)]
        if self.unit is Unit.WEEK:
            monday = self.anchor + timedelta(weeks=step, days=-self.anchor.weekday())
            return [monday + timedelta(days=weekday) for weekday in sorted(self.weekdays)]
        month = self.anchor + relativedelta(months=step, day=self.month_day)
        return [nth_day_in_month(month, self.weekdays, self.nth) if self.nth else month]

    def describe(self) -> str:
        """In words that `read_when` reads back: "every weekday at 09:00"."""
        zone = f" {self.zone}" if self.zone else ""
        return f"{self._describe_days()} at {self.at:%H:%M}{zone}{self.describe_end()}"

    def describe_end(self) -> str:
        return f" until {self.until.day} {self.until:%b %Y}" if self.until else ""

    def _describe_days(self) -> str:
        every = {1: f"every {self.unit}", 2: f"every other {self.unit}"}.get(
            self.interval, f"every {self.interval} {self.unit}s"
        )
        *others, last = [WEEKDAY_NAMES[day] for day in sorted(self.weekdays)] or [""]
        names = f"{', '.join(others)} and {last}" if others else last
        if self.unit is Unit.DAY:
            return every
        if self.unit is Unit.WEEK:
            if self.interval == 1 and self.weekdays == MONDAY_TO_FRIDAY:
                return "every weekday"
            return every.replace("week", names) if self.interval <= 2 else f"{every} on {names}"
        if self.nth:
            names = "business day" if others else names
            return f"{every} on the {'last' if self.nth == LAST else ordinal_text(self.nth)} {names}"
        if self.interval % 12 == 0:
            years = "year" if self.interval == 12 else f"{self.interval // 12} years"
            return f"every {years} on {MONTH_NAMES[self.anchor.month - 1]} {self.month_day}"
        return f"{every} on the {ordinal_text(self.month_day or self.anchor.day)}"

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
        }
        return " ".join(f"{name}={value}" for name, value in fields.items() if value)

    @classmethod
    def from_text(cls, text: str) -> Repeat:
        """The reverse of `to_text`. Raises ValueError for anything else."""
        try:
            fields = dict(field.split("=") for field in text.split())
            return cls(
                unit=Unit(fields["unit"]),
                interval=int(fields["every"]),
                anchor=date.fromisoformat(fields["from"]),
                at=time.fromisoformat(fields["at"]),
                has_time=fields["timed"] == "yes",
                weekdays=frozenset(weekday_number(day) for day in fields.get("on", "").split(",") if day),
                month_day=int(fields["day"]) if "day" in fields else None,
                nth=int(fields["nth"]) if "nth" in fields else None,
                zone=fields.get("zone"),
                until=date.fromisoformat(fields["until"]) if "until" in fields else None,
            )
        except (KeyError, ValueError) as error:
            raise ValueError(f"Not a stored repeat: {text!r}") from error
