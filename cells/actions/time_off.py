"""The action for time off."""

from pydantic import Field

from cells.actions.action import changes
from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.hyperactive import preferences, time_off
from cells.hyperactive.context import PersonContext
from cells.hyperactive.preferences import Preferences
from cells.hyperactive.when import Period, When
from cells.kit.actor import Actor


class TimeOff(Input):
    days: str = Field(description='In the writer\'s words, such as "thursday and friday"')


async def take_time_off(core: Core, actor: Actor, given: TimeOff) -> Preferences:
    """Hold all reminders on days when the writer is away."""
    return await take_days_off(
        core, actor, await core.hyperactive.parse(actor, time_off.read_time_off, given.days)
    )


@changes
def take_days_off(ctx: PersonContext, away: Period | When) -> Preferences:
    return time_off.take_time_off(ctx, away) if isinstance(away, Period) else preferences.pause(ctx, away)
