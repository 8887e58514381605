"""Reads times for one person, with no need of their database rows."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from cells.hyperactive.when.parts import UnreadableWhen
from cells.hyperactive.when.periods import Period
from cells.hyperactive.when.reading import (
    find_deadline,
    find_period,
    find_when,
    read_when,
    split_leading_when,
)
from cells.hyperactive.when.repeat_building import UNCLEAR_REPEAT, USUAL_HOURS
from cells.hyperactive.when.resolve import Circumstances, When
from cells.hyperactive.when.warning import read_warning
from cells.hyperactive.when.weekly_hours import Window

_BEFORE_DAYS = re.compile(r"(?i)^\s*(?:on\s+)?(?:the\s+)?")


@dataclass(frozen=True, slots=True)
class WhenReader:
    now: datetime
    zone: ZoneInfo
    work_days: frozenset[int]
    day_first: bool | None = None
    """Whether 4/7 is in July. None, where that is not known, asks."""
    day_hours: Window = USUAL_HOURS
    """The part of the day in which "every 2 hours" comes."""
    their_zone: ZoneInfo | None = None
    """The zone of "10 her time". None, where no one teammate is concerned, asks."""

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    @property
    def _known(self) -> Circumstances:
        return Circumstances(
            work_days=self.work_days,
            day_first=self.day_first,
            day_hours=self.day_hours,
            their_zone=self.their_zone,
        )

    def read(self, text: str) -> When:
        return read_when(text, self.now, self.zone, **self._known)

    def read_repeat(self, text: str) -> When:
        """As `read`, for words that are known to repeat, so that "monday to friday" needs no "every"."""
        with suppress(UnreadableWhen):
            if (when := self.read(text)).repeat:
                return when
        with suppress(UnreadableWhen):
            if (when := self.read(f"every {_BEFORE_DAYS.sub('', text)}")).repeat:
                return when
        self.read(text)  # It may know the cause.
        raise UnreadableWhen(UNCLEAR_REPEAT)

    def warning(self, text: str) -> timedelta:
        return read_warning(text)

    def find(self, text: str) -> tuple[When, str] | None:
        return find_when(text, self.now, self.zone, **self._known)

    def find_deadline(self, text: str) -> tuple[When, str] | None:
        return find_deadline(text, self.now, self.zone, **self._known)

    def split_leading(self, text: str) -> tuple[When, str]:
        return split_leading_when(text, self.now, self.zone, **self._known)

    def days(self, text: str) -> Period:
        """The days that the whole of `text` names. Raises UnreadableWhen."""
        period, rest = self.period(text) or (None, text)
        if period and rest.lower().strip(" .'’s") in ("", "on", "for", "the"):
            return period
        if (when := self.read(text)).repeat:
            raise UnreadableWhen("That is a repeat. Name a day, or a run of days such as “next week”.")
        day = when.at.astimezone(self.zone).date()
        return Period(day, day)

    def period(self, text: str) -> tuple[Period, str] | None:
        """The days that `text` names anywhere, and the text without them. Raises UnreadableWhen."""
        return find_period(text, self.today, work_days=self.work_days, day_first=self.day_first)
