"""The actions for time off."""

from typing import Annotated, Any, TypeAlias

from pydantic import PlainValidator, TypeAdapter, ValidationInfo, WithJsonSchema

from cells.actions.declaration import Group, Question, declare
from cells.actions.inputs import AS_STORED, Input
from cells.hyperactive.context import PersonContext
from cells.hyperactive.people import preferences, time_off
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import Span
from cells.hyperactive.when import Period, When, WhenReader
from cells.hyperactive.when.spans.absences import read_half_day
from cells.kit.errors import Refusal

Absence: TypeAlias = Period | Span | When
"""Whole days, some hours, or from now until a time."""
_ABSENCE: TypeAdapter[Absence] = TypeAdapter(Absence)


def _read_absence(value: object, info: ValidationInfo) -> Absence:
    if not isinstance(value, str):
        return _ABSENCE.validate_python(value)
    if not isinstance(info.context, WhenReader):
        raise ValueError("validate words with a WhenReader as the context")
    away = time_off.read_time_off(info.context, value)
    return read_half_day(info.context, value) or away


_IN_WORDS: dict[str, Any] = {
    "type": "string",
    "description": 'Such as "thursday and friday", or "jan 20 to jan 22"',
}


class TimeOff(Input):
    days: Annotated[Absence, PlainValidator(_read_absence), AS_STORED, WithJsonSchema(_IN_WORDS)]


@declare("away", Group.TIME, is_main=True, question=Question("Take {days} off?", "Yes"))
def take_time_off(ctx: PersonContext, given: TimeOff) -> Preferences:
    """Take time off, in which I hold all reminders."""
    match given.days:
        case Period():
            return time_off.take_time_off(ctx, given.days)
        case When():
            return preferences.pause(ctx, given.days)
    return time_off.take_hours_off(ctx, given.days)


@declare(
    "cancel_away",
    Group.TIME,
    has_subcommand=False,
    question=Question("Cancel your time off for {days}?", "Yes"),
)
def cancel_time_off(ctx: PersonContext, given: TimeOff) -> Preferences:
    """Cancel the time off on some days, and keep the rest."""
    if isinstance(given.days, When):
        raise Refusal("Name the days that you will work after all.")
    days = given.days.days if isinstance(given.days, Period) else [ctx.hours.day_of(given.days[0])]
    return time_off.cancel_time_off(ctx, frozenset(days))
