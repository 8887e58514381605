"""The actions that start a channel's check-in, and that leave or join one."""

from collections.abc import Sequence

from pydantic import Field

from cells.actions.channels import readings
from cells.actions.channels.access import InChannel, require_open
from cells.actions.channels.naming import EVERYONE, Named, locating, members_of_choice, schedule_finder
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Time, user_id_in
from cells.hyperactive.channels import changing, members, schedules
from cells.hyperactive.channels.changing import Arranged
from cells.hyperactive.channels.schedules import ScheduleKind
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from storage.tables.channels import FrozenSchedule


def user_ids(mentions: Sequence[str]) -> tuple[str, ...]:
    return tuple(user_id_in(each) for each in mentions if each != EVERYONE)


class NewChannelCheckIn(InChannel):
    when: Time[When]
    questions: tuple[str, ...] = ()
    members: tuple[str, ...] = Field(default=(), description="Only if it is not for the whole channel")

    @property
    def teammates(self) -> tuple[str, ...]:
        return user_ids(self.members)


async def _name_members(core: Core, actor: Actor, new: NewChannelCheckIn) -> NewChannelCheckIn:
    return new.model_copy(update={"members": await members_of_choice(core, actor, new.members)})


@declare(
    "checkin",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Start a check-in in {channel}, {when}?", "Start it"),
    locate=_name_members,
    data=readings.arranged,
)
def start_check_in(ctx: PersonContext, new: NewChannelCheckIn) -> Arranged:
    """Start a stand-up or another check-in for a channel."""
    require_open(ctx, new.channel)
    started = schedules.start_check_in(ctx, new.channel, new.when, new.questions, new.teammates)
    return changing.arranged(ctx, schedules.find(ctx, started.id))


class TakingPart(Named):
    takes_part: bool


check_ins_to_leave = schedule_finder(ScheduleKind.CHECK_IN, lambda listed: not listed.has_left)
check_ins_to_join = schedule_finder(ScheduleKind.CHECK_IN, lambda listed: listed.has_left)


async def _locate_part(core: Core, actor: Actor, given: TakingPart) -> TakingPart:
    return await locating(check_ins_to_join if given.takes_part else check_ins_to_leave)(core, actor, given)


@declare(
    "take_part",
    Group.CHANNELS,
    has_subcommand=False,
    question=lambda given: (
        Question("Join {about} in {channel}?", "Join")
        if given.takes_part
        else Question("Leave {about} in {channel}?", "Leave")
    ),
    locate=_locate_part,
    data=readings.schedule,
)
def set_taking_part(ctx: PersonContext, given: TakingPart) -> FrozenSchedule:
    """Leave a channel's check-in, or join it."""
    schedule = schedules.find(ctx, given.id)
    if given.takes_part:
        require_open(ctx, schedule.channel)
        members.join(ctx, schedule)
    else:
        members.leave(ctx, schedule)
    return FrozenSchedule.of(schedule)
