"""The actions that set up a channel's reminder, list what a channel has, and stop a check-in or reminder."""

from dataclasses import dataclass

from cells.actions.channels import readings
from cells.actions.channels.access import InChannel, require_open
from cells.actions.channels.naming import Named, locating, schedule_finder
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Time
from cells.hyperactive.channels import polls, schedules
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from storage.tables.channels import FrozenSchedule


class NewChannelReminder(InChannel):
    when: Time[When]
    text: str


@declare(
    "remind",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Shall I remind {channel}, in your name, {when}?", "Set it up"),
    data=readings.schedule,
)
def start_reminder(ctx: PersonContext, new: NewChannelReminder) -> FrozenSchedule:
    """Post a reminder in a channel, once or repeatedly."""
    require_open(ctx, new.channel)
    return schedules.start_reminder(ctx, new.channel, new.when, new.text)


@dataclass(frozen=True, slots=True)
class ChannelListing:
    channel: str
    schedules: list[schedules.Listed]
    polls: list[polls.Count]


@declare(
    "channel",
    Group.CHANNELS,
    only_reads=True,
    data=lambda found: readings.listing(found.schedules, found.polls),
)
async def list_channel(core: Core, actor: Actor, given: InChannel) -> ChannelListing:
    """List a channel's check-ins, reminders and open polls."""

    def listing(ctx: PersonContext) -> ChannelListing:
        channel = given.channel
        return ChannelListing(channel, schedules.in_channels(ctx, [channel]), polls.open_in(ctx, channel))

    await core.hyperactive.membership.require_member(actor, given.channel)
    return await core.hyperactive.look(actor, listing)


schedules_to_stop = schedule_finder(None, lambda listed: listed.may_manage)


@declare(
    "stop",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Stop {about} in {channel} for good?", "Stop it"),
    locate=locating(schedules_to_stop),
    data=readings.schedule,
)
def stop(ctx: PersonContext, given: Named) -> FrozenSchedule:
    """Stop a channel's check-in or reminder for good."""
    return schedules.stop_by_hand(ctx, given.id)
