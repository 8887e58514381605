"""The steps by which the page moves the clock."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum

from dateutil.relativedelta import relativedelta


class Step(StrEnum):
    FIVE_MINUTES = "five_minutes"
    HOUR = "hour"
    MORNING = "morning"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def after(self, now: datetime) -> datetime:
        """Where it leads from `now`, in that zone. A day or more keeps the wall-clock time."""
        match self:
            case Step.FIVE_MINUTES:
                return now.astimezone(UTC) + timedelta(minutes=5)
            case Step.HOUR:
                return now.astimezone(UTC) + timedelta(hours=1)
            case Step.MORNING:
                nine = now.replace(hour=9, minute=0, second=0, microsecond=0)
                return nine if nine > now else nine + timedelta(days=1)
            case Step.DAY:
                return now + timedelta(days=1)
            case Step.WEEK:
                return now + timedelta(weeks=1)
            case Step.MONTH:
                return now + relativedelta(months=1)
