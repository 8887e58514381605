"""Setting up, listing and stopping a channel's check-ins and reminders."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete, select, update

from cells.hyperactive.channels import letters, members
from cells.hyperactive.channels.occurrences import (
    EARLIEST_ZONE,
    Coming,
    by_clocks_of,
    coming_in,
    days_to_skip,
    first_anywhere,
    repeat_of,
)
from cells.hyperactive.channels.open_blockers import blocked_members, drop_blockers
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import Repeat, When
from cells.kit.errors import Refusal, refuse_if_longer
from storage.database import insert_if_absent
from storage.tables.channels import (
    FrozenSchedule,
    NamedMember,
    OptOut,
    Response,
    Round,
    Schedule,
    ScheduleData,
)


class ScheduleKind(StrEnum):
    CHECK_IN = "check-in"
    REMINDER = "reminder"


class StopCause(StrEnum):
    BY_CREATOR = "by_creator"
    BY_ADMIN = "by_admin"
    CREATOR_LEFT = "creator_left"
    CREATOR_FORGOTTEN = "creator_forgotten"
    ARCHIVED = "archived"
    SHARED_OUTSIDE = "shared_outside"
    CANNOT_POST = "cannot_post"


MOST_IN_A_CHANNEL = {ScheduleKind.CHECK_IN: 3, ScheduleKind.REMINDER: 10}
MOST_QUESTIONS = 5
LONGEST_QUESTION = 150
LONGEST_REMINDER = 1_000
DEFAULT_QUESTIONS = ("How is it going?",)
ON_TIME = timedelta(hours=1)
"""Later than this, a reminder or a question counts as late."""
ALREADY_STOPPED = "That has already stopped."


@dataclass(frozen=True, slots=True)
class Listed:
    schedule: FrozenSchedule
    may_manage: bool
    participants: members.Participants
    has_left: bool
    coming: Coming | None
    """A check-in's next day, in the reader's zone."""
    days_to_skip: list[date]


def checked_questions(questions: Sequence[str]) -> list[str]:
    asked = list(dict.fromkeys(filter(None, (" ".join(question.split()) for question in questions))))
    if len(asked) > MOST_QUESTIONS:
        raise Refusal(f"That is {len(asked)} questions; a channel check-in has {MOST_QUESTIONS} at most.")
    for question in asked:
        refuse_if_longer(question, LONGEST_QUESTION, "A question")
    return asked or list(DEFAULT_QUESTIONS)


def start_check_in(
    ctx: PersonContext, channel: str, when: When, questions: Sequence[str], only: Collection[str] = ()
) -> FrozenSchedule:
    schedule = _add(ctx, channel, ScheduleKind.CHECK_IN, when, questions=checked_questions(questions))
    members.set_members(ctx, schedule, only)
    letters.owe_channel(ctx.session, schedule.team_id, channel, letters.STARTED, {"schedule": schedule.id})
    return FrozenSchedule.of(schedule)


def start_reminder(ctx: PersonContext, channel: str, when: When, text: str) -> FrozenSchedule:
    if not text.strip():
        raise Refusal("What should I remind the channel about?")
    refuse_if_longer(text, LONGEST_REMINDER, "The reminder")
    return FrozenSchedule.of(_add(ctx, channel, ScheduleKind.REMINDER, when, text=text.strip()))


def _add(
    ctx: PersonContext,
    channel: str,
    kind: ScheduleKind,
    when: When,
    text: str = "",
    questions: Sequence[str] = (),
) -> Schedule:
    refuse_unfit_repeat(kind, when.repeat)
    schedule = Schedule(
        **ctx.owner,
        channel=channel,
        kind=kind,
        slot=0,
        text=text,
        questions=list(questions),
        due_at=when.at,
        tz=ctx.person.tz,
    )
    set_time(ctx, schedule, when)
    refuse_a_copy(ctx.session, schedule)
    alike = select(Schedule).filter_by(team_id=schedule.team_id, channel=channel, kind=kind)
    for slot in range(MOST_IN_A_CHANNEL[kind]):
        schedule.slot = slot
        if insert_if_absent(ctx.session, schedule):
            return ctx.session.exec(alike.filter_by(slot=slot)).one()
    raise Refusal(
        f"<#{channel}> has {MOST_IN_A_CHANNEL[kind]} {kind}s, which is the limit. "
        "`/hyperactive channel` lists them, and whoever set one up can stop it."
    )


def refuse_unfit_repeat(kind: ScheduleKind, repeat: Repeat | None) -> None:
    if repeat and repeat.from_done:
        raise Refusal(f"Nobody marks a channel's {kind} done, so it can't count from when it was last done.")
    if repeat and repeat.later_times and kind == ScheduleKind.CHECK_IN:
        raise Refusal("A channel check-in comes once a day at most. Name one time of day.")


def set_time(ctx: PersonContext, schedule: Schedule, when: When) -> None:
    is_local = schedule.kind == ScheduleKind.CHECK_IN
    schedule.due_at = first_anywhere(when, ctx.hours.zone, ctx.now) if is_local else when.at
    schedule.repeat = when.repeat.to_text() if when.repeat else None
    schedule.is_fixed, schedule.tz, schedule.time_set_at = when.fixed, ctx.person.tz, ctx.now
    # Where a check-in's time was over before it was set up, it was not missed.
    schedule.next_at = max(_opening(schedule), ctx.now)


def time_key(repeat: Repeat | None, due_at: datetime) -> str | datetime:
    """Equal for two schedules that run at the same times."""
    return repeat.describe() if repeat else due_at


def refuse_a_copy(session: Session, new: Schedule) -> None:
    def key(each: Schedule) -> object:
        return time_key(repeat_of(each), each.due_at), each.text, each.questions

    alike = select(Schedule).filter_by(team_id=new.team_id, channel=new.channel, kind=new.kind)
    if any(other is not new and key(other) == key(new) for other in session.exec(alike)):
        raise Refusal(f"<#{new.channel}> already has that {new.kind}.")


def _opening(schedule: Schedule) -> datetime:
    """A check-in's round opens as soon as its time has come anywhere on Earth."""
    if schedule.kind == ScheduleKind.REMINDER:
        return schedule.due_at
    return by_clocks_of(EARLIEST_ZONE, schedule, schedule.due_at)


def move_on(schedule: Schedule, after: datetime) -> None:
    repeat = repeat_of(schedule)
    following = repeat.next_before_end(after, ZoneInfo(schedule.tz)) if repeat else None
    schedule.due_at = following or schedule.due_at
    schedule.next_at = _opening(schedule) if following else None


def in_channels(ctx: PersonContext, channels: Collection[str]) -> list[Listed]:
    query = select(Schedule).filter_by(team_id=ctx.person.team_id).where(col(Schedule.channel).in_(channels))
    return [_listed(ctx, each) for each in ctx.session.exec(query.order_by(col(Schedule.id))).all()]


def _listed(ctx: PersonContext, schedule: Schedule) -> Listed:
    taking_part, is_check_in = (
        members.participants(ctx.session, schedule),
        schedule.kind == ScheduleKind.CHECK_IN,
    )
    coming = coming_in(ctx.session, ctx.hours.zone, schedule, ctx.now) if is_check_in else None
    has_left = ctx.person.user_id not in taking_part
    skipped = days_to_skip(schedule, ctx.hours.day_of(ctx.now))
    return Listed(
        FrozenSchedule.of(schedule), _may_manage(ctx, schedule), taking_part, has_left, coming, skipped
    )


def find(ctx: PersonContext, schedule_id: int, *, lock: bool = True) -> Schedule:
    schedule = ctx.session.get(Schedule, schedule_id, with_for_update=lock or None)
    if schedule is None or schedule.team_id != ctx.person.team_id:
        raise Refusal(ALREADY_STOPPED)
    return schedule


def _may_manage(ctx: PersonContext, schedule: ScheduleData) -> bool:
    return schedule.owner_id == ctx.person.user_id or ctx.person.is_admin


def require_manager(ctx: PersonContext, schedule: ScheduleData, to_do: str) -> None:
    if not _may_manage(ctx, schedule):
        raise Refusal(f"Only <@{schedule.owner_id}>, who set it up, or a workspace admin can {to_do}.")


def stop_by_hand(ctx: PersonContext, schedule_id: int) -> FrozenSchedule:
    schedule = find(ctx, schedule_id)
    require_manager(ctx, schedule, "stop it")
    stopped, is_own = FrozenSchedule.of(schedule), schedule.owner_id == ctx.person.user_id
    stop(ctx.session, schedule, StopCause.BY_CREATOR if is_own else StopCause.BY_ADMIN, ctx.person.user_id)
    return stopped


def stop(session: Session, schedule: Schedule, cause: StopCause, by: str | None = None) -> None:
    """Nobody is asked again. Its creator and a check-in's channel are told, unless they know or can't be."""
    rounds = select(Round.id).filter_by(schedule_id=schedule.id).where(col(Round.next_at).is_not(None))
    session.exec(update(Response).where(col(Response.round_id).in_(rounds)).values(ask_at=None))
    payload = {"kind": schedule.kind, "channel": schedule.channel, "repeat": schedule.repeat, "cause": cause}
    payload["by"] = by
    can_post = cause not in (StopCause.ARCHIVED, StopCause.SHARED_OUTSIDE, StopCause.CANNOT_POST)
    if schedule.kind == ScheduleKind.CHECK_IN and can_post:
        letters.owe_channel(session, schedule.team_id, schedule.channel, letters.STOPPED, payload)
    if cause not in (StopCause.BY_CREATOR, StopCause.CREATOR_FORGOTTEN):
        letters.owe_creator(session, schedule, letters.STOPPED, payload | {"text": schedule.text})
    remove(session, schedule)


def remove(session: Session, schedule: Schedule) -> None:
    drop_blockers(session, schedule.id, blocked_members(session, schedule.id))
    for table in (OptOut, NamedMember):
        session.exec(delete(table).filter_by(schedule_id=schedule.id))
    session.delete(schedule)
