"""Reads the spans that the tagger marks as times. Each is read whole, or refused with the cause."""

from cells.hyperactive.when.spans.absences import Absence, read_absences
from cells.hyperactive.when.spans.hours import read_quiet_hours, read_weekdays, read_work_hours
from cells.hyperactive.when.spans.times import read_length, read_period, read_span, within

__all__ = [
    "Absence",
    "read_absences",
    "read_length",
    "read_period",
    "read_quiet_hours",
    "read_span",
    "read_weekdays",
    "read_work_hours",
    "within",
]
