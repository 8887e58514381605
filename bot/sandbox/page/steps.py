"""The steps by which the page moves the clock."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum

from dateutil.relativedelta import relativedelta


class TimeStep(StrEnum):
    FIVE_MINUTES = "five_minutes"
    HOUR = "hour"
    MORNING = "morning"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def after(self, now: datetime) -> datetime:
        """Where it leads from `now`, in that zone. A day or more keeps the wall-clock time."""
        match self:
            case TimeStep.FIVE_MINUTES:
                return now.astimezone(UTC) + timedelta(minutes=5)
            case TimeStep.HOUR:
                return now.astimezone(UTC) + timedelta(hours=1)
            case TimeStep.MORNING:
                nine = now.replace(hour=9, minute=0, second=0, microsecond=0)
                return nine if nine > now else nine + timedelta(days=1)
            case TimeStep.DAY:
                return now + timedelta(days=1)
            case TimeStep.WEEK:
                return now + timedelta(weeks=1)
            case TimeStep.MONTH:
                return now + relativedelta(months=1)
