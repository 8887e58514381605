"""The action for time off."""

from datetime import date

from pydantic import Field

from cells.actions.action import changes
from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.availability import read_half_day
from cells.hyperactive.people import preferences, time_off
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import Span
from cells.hyperactive.when import Period, When
from cells.kit.actor import Actor


class TimeOff(Input):
    days: str = Field(description='In the writer\'s words, such as "thursday and friday"')


async def take_time_off(core: Core, actor: Actor, given: TimeOff) -> Preferences:
    """Hold all reminders on days when the writer is away."""
    away = await core.hyperactive.parse(actor, time_off.read_time_off, given.days)
    if half := await core.hyperactive.parse(actor, read_half_day, given.days):
        return await take_hours_off(core, actor, half)
    return await take_days_off(core, actor, away)


@changes
def take_days_off(ctx: PersonContext, away: Period | When) -> Preferences:
    return time_off.take_time_off(ctx, away) if isinstance(away, Period) else preferences.pause(ctx, away)


@changes
def take_hours_off(ctx: PersonContext, span: Span) -> Preferences:
    return time_off.take_hours_off(ctx, span)


@changes
def cancel_time_off(ctx: PersonContext, days: frozenset[date]) -> Preferences:
    return time_off.cancel_time_off(ctx, days)
