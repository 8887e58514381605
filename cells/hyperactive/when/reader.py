"""Reads times for one person, with no need of their database rows."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from cells.hyperactive.when.periods import Period
from cells.hyperactive.when.reading import (
    find_deadline,
    find_period,
    find_when,
    read_when,
    split_leading_when,
)
from cells.hyperactive.when.resolve import When


@dataclass(frozen=True, slots=True)
class WhenReader:
    now: datetime
    zone: ZoneInfo
    work_days: frozenset[int]
    day_first: bool | None = None
    """Whether 4/7 is in July. None, where that is not known, asks."""

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    def read(self, text: str) -> When:
        return read_when(text, self.now, self.zone, work_days=self.work_days, day_first=self.day_first)

    def find(self, text: str) -> tuple[When, str] | None:
        return find_when(text, self.now, self.zone, work_days=self.work_days, day_first=self.day_first)

    def find_deadline(self, text: str) -> tuple[When, str] | None:
        return find_deadline(text, self.now, self.zone, work_days=self.work_days, day_first=self.day_first)

    def split_leading(self, text: str) -> tuple[When, str]:
        return split_leading_when(
            text, self.now, self.zone, work_days=self.work_days, day_first=self.day_first
        )

    def period(self, text: str) -> tuple[Period, str] | None:
        """The days that `text` names anywhere, and the text without them. Raises UnreadableWhen."""
        return find_period(text, self.today, work_days=self.work_days, day_first=self.day_first)
