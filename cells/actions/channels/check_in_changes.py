"""The actions that change, skip, pause and resume a channel's check-in."""

import re
from typing import Annotated

from pydantic import Field, PlainValidator, TypeAdapter, ValidationInfo, WithJsonSchema

from cells.actions.action import reads
from cells.actions.channels import readings
from cells.actions.channels.access import require_open
from cells.actions.channels.check_in import user_ids
from cells.actions.channels.naming import Named, locating, managed_check_ins, members_of_choice, mentions_of
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import AS_STORED, Time
from cells.hyperactive.channels import changing, schedules
from cells.hyperactive.channels.changing import Arranged
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import Period, UnreadableWhen, When, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.channels import FrozenSchedule, Schedule

_PERIOD = TypeAdapter(Period)
_JOINING_WORDS = re.compile(r"\b(?:on|for|only|just|s)\b|\W", re.I)


def read_days(reader: WhenReader, text: str) -> Period:
    found = reader.period(text)
    if found is None or _JOINING_WORDS.sub("", found[1]):
        raise UnreadableWhen(
            f"I can't read “{text[:60]}” as days. Try “friday”, “next week” or “until monday”."
        )
    return found[0]


def _read_days(value: object, info: ValidationInfo) -> Period | None:
    if not isinstance(value, str):
        return None if value is None else _PERIOD.validate_python(value)
    if not isinstance(info.context, WhenReader):
        raise ValueError("validate words with a WhenReader as the context")
    return read_days(info.context, value)


Days = Annotated[
    Period | None,
    PlainValidator(_read_days),
    AS_STORED,
    WithJsonSchema({"type": "string", "description": "Days, in the writer's words"}),
]


def _managed(ctx: PersonContext, given: Named, to_do: str) -> Schedule:
    schedule = schedules.find(ctx, given.id)
    schedules.require_manager(ctx, schedule, to_do)
    require_open(ctx, schedule.channel)
    return schedule


def _as_it_is(ctx: PersonContext, given: Named) -> FrozenSchedule:
    return FrozenSchedule.of(schedules.find(ctx, given.id, lock=False))


@reads
def schedule_to_manage(ctx: PersonContext, given: Named) -> FrozenSchedule:
    schedule = _as_it_is(ctx, given)
    schedules.require_manager(ctx, schedule, "change or stop it")
    return schedule


class CheckInChange(Named):
    when: Time[When | None] = None
    questions: tuple[str, ...] = Field(default=(), description="All of them")
    members: tuple[str, ...] = Field(default=(), description="Only these, or everyone")
    add: tuple[str, ...] = Field(default=(), description="People")
    remove: tuple[str, ...] = Field(default=(), description="People")

    @property
    def teammates(self) -> tuple[str, ...]:
        return user_ids([*self.members, *self.add])


async def _locate_change(core: Core, actor: Actor, given: CheckInChange) -> CheckInChange:
    """A proposal then shows the days as well as the hour."""
    found = await locating(managed_check_ins)(core, actor, given)

    def whole_time(ctx: PersonContext) -> When | None:
        return found.when and changing.whole_time(ctx, _as_it_is(ctx, found), found.when)

    filled = {
        "when": await core.hyperactive.look(actor, whole_time),
        "members": await members_of_choice(core, actor, given.members),
        "add": await mentions_of(core, actor, given.add),
        "remove": await mentions_of(core, actor, given.remove),
    }
    return found.model_copy(update=filled)


@declare(
    "checkin_change",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Change {about} in {channel}[ to {when}]?", "Change it"),
    locate=_locate_change,
    data=readings.arranged,
)
def change_check_in(ctx: PersonContext, given: CheckInChange) -> Arranged:
    """Change a channel check-in's time, questions or members."""
    schedule = _managed(ctx, given, "change it")
    if not any((given.when, given.questions, given.members, given.add, given.remove)):
        raise Refusal("What should I change: its time, its questions or its members?")
    return changing.change(
        ctx,
        schedule,
        when=given.when,
        questions=given.questions,
        only=user_ids(given.members) if given.members else None,
        added=user_ids(given.add),
        removed=user_ids(given.remove),
    )


class CheckInSkip(Named):
    days: Days = None


async def _locate_skip(core: Core, actor: Actor, given: CheckInSkip) -> CheckInSkip:
    """By the time of a tap, "the next" may be another day."""
    found = await locating(managed_check_ins)(core, actor, given)
    if found.days:
        return found
    day = await core.hyperactive.look(actor, lambda ctx: changing.next_day(ctx, _as_it_is(ctx, found)))
    return found.model_copy(update={"days": Period(day, day)})


@declare(
    "checkin_skip",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Skip {about} for all of {channel} on {days}?", "Skip it"),
    locate=_locate_skip,
    data=readings.arranged,
)
def skip_check_in(ctx: PersonContext, given: CheckInSkip) -> Arranged:
    """Skip a channel check-in's next day, or other days, for everybody."""
    schedule = _managed(ctx, given, "skip it for everybody. To pass yourself, tap Skip today when I ask you")
    return changing.skip(ctx, schedule, given.days.days if given.days else [changing.next_day(ctx, schedule)])


@declare(
    "checkin_pause",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Pause {about} in {channel}, until it is resumed?", "Pause it"),
    locate=locating(managed_check_ins),
    data=readings.arranged,
)
def pause_check_in(ctx: PersonContext, given: Named) -> Arranged:
    """Pause a channel check-in until it is resumed."""
    return changing.pause(ctx, _managed(ctx, given, "pause it"))


@declare(
    "checkin_resume",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Resume {about} in {channel}?", "Resume it"),
    locate=locating(managed_check_ins),
    data=readings.arranged,
)
def resume_check_in(ctx: PersonContext, given: Named) -> Arranged:
    """End a channel check-in's pause, and bring back its skipped days."""
    return changing.resume(ctx, _managed(ctx, given, "resume it"))
