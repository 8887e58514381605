"""Setting up, listing and stopping a channel's check-ins and reminders."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete, select, update

from cells.hyperactive.channels import letters
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import Repeat, When
from cells.kit.errors import Refusal, refuse_if_longer
from storage.database import insert_if_absent
from storage.tables.channels import FrozenSchedule, OptOut, Response, Round, Schedule


class ScheduleKind(StrEnum):
    CHECK_IN = "check-in"
    REMINDER = "reminder"


class StopCause(StrEnum):
    BY_CREATOR = "by_creator"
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
EARLIEST_ZONE = timezone(timedelta(hours=14))
ON_TIME = timedelta(hours=1)
"""Later than this, a reminder or a question counts as late."""
ALREADY_STOPPED = "That has already stopped."


@dataclass(frozen=True, slots=True)
class Listed:
    schedule: FrozenSchedule
    is_own: bool
    has_left: bool


def start_check_in(ctx: PersonContext, channel: str, when: When, questions: Sequence[str]) -> FrozenSchedule:
    asked = list(dict.fromkeys(filter(None, (" ".join(question.split()) for question in questions))))
    if len(asked) > MOST_QUESTIONS:
        raise Refusal(f"That is {len(asked)} questions; a channel check-in has {MOST_QUESTIONS} at most.")
    for question in asked:
        refuse_if_longer(question, LONGEST_QUESTION, "A question")
    schedule = _add(ctx, channel, ScheduleKind.CHECK_IN, when, questions=asked or DEFAULT_QUESTIONS)
    letters.owe_channel(ctx.session, schedule.team_id, channel, letters.STARTED, {"schedule": schedule.id})
    return schedule


def start_reminder(ctx: PersonContext, channel: str, when: When, text: str) -> FrozenSchedule:
    if not text.strip():
        raise Refusal("What should I remind the channel about?")
    refuse_if_longer(text, LONGEST_REMINDER, "The reminder")
    return _add(ctx, channel, ScheduleKind.REMINDER, when, text=text.strip())


def _add(
    ctx: PersonContext,
    channel: str,
    kind: ScheduleKind,
    when: When,
    text: str = "",
    questions: Sequence[str] = (),
) -> FrozenSchedule:
    refuse_unfit_repeat(kind, when.repeat)
    schedule = Schedule(
        **ctx.owner,
        channel=channel,
        kind=kind,
        slot=0,
        text=text,
        questions=list(questions),
        due_at=when.at,
        repeat=when.repeat.to_text() if when.repeat else None,
        is_fixed=when.fixed,
        tz=ctx.person.tz,
    )
    # Where a check-in's time was over before it was set up, it was not missed.
    schedule.next_at = max(_opening(schedule), ctx.now)
    alike = select(Schedule).filter_by(team_id=schedule.team_id, channel=channel, kind=kind)
    if any(_says_the_same(schedule, other) for other in ctx.session.exec(alike)):
        raise Refusal(f"<#{channel}> already has that {kind}.")
    for slot in range(MOST_IN_A_CHANNEL[kind]):
        schedule.slot = slot
        if insert_if_absent(ctx.session, schedule):
            return FrozenSchedule.of(ctx.session.exec(alike.filter_by(slot=slot)).one())
    raise Refusal(
        f"<#{channel}> has {MOST_IN_A_CHANNEL[kind]} {kind}s, which is the limit. "
        "`/hyperactive channel` lists them, and whoever set one up can stop it."
    )


def refuse_unfit_repeat(kind: ScheduleKind, repeat: Repeat | None) -> None:
    if repeat and repeat.from_done:
        raise Refusal(f"Nobody marks a channel's {kind} done, so it can't count from when it was last done.")
    if repeat and repeat.later_times and kind == ScheduleKind.CHECK_IN:
        raise Refusal("A channel check-in comes once a day at most. Name one time of day.")


def _says_the_same(new: Schedule, old: Schedule) -> bool:
    times = [Repeat.from_text(each.repeat).describe() if each.repeat else each.due_at for each in (new, old)]
    return times[0] == times[1] and (new.text, new.questions) == (old.text, old.questions)


def _opening(schedule: Schedule) -> datetime:
    """A check-in's round opens as soon as its time has come anywhere on Earth."""
    if schedule.kind == ScheduleKind.REMINDER or schedule.is_fixed:
        return schedule.due_at
    return schedule.due_at.astimezone(ZoneInfo(schedule.tz)).replace(tzinfo=EARLIEST_ZONE).astimezone(UTC)


def move_on(schedule: Schedule, after: datetime) -> None:
    repeat = Repeat.from_text(schedule.repeat) if schedule.repeat else None
    following = repeat.next_before_end(after, ZoneInfo(schedule.tz)) if repeat else None
    schedule.due_at = following or schedule.due_at
    schedule.next_at = _opening(schedule) if following else None


def in_channel(ctx: PersonContext, channel: str) -> list[Listed]:
    query = select(Schedule).filter_by(team_id=ctx.person.team_id, channel=channel)
    left = set(ctx.session.exec(select(OptOut.schedule_id).filter_by(**ctx.owner)))
    return [
        Listed(FrozenSchedule.of(each), each.owner_id == ctx.person.user_id, each.id in left)
        for each in ctx.session.exec(query.order_by(col(Schedule.id)))
    ]


def _find(ctx: PersonContext, schedule_id: int) -> Schedule:
    schedule = ctx.session.get(Schedule, schedule_id, with_for_update=True)
    if schedule is None or schedule.team_id != ctx.person.team_id:
        raise Refusal(ALREADY_STOPPED)
    return schedule


def set_taking_part(ctx: PersonContext, schedule_id: int, takes_part: bool) -> FrozenSchedule:
    schedule = _find(ctx, schedule_id)
    if takes_part:
        ctx.session.exec(delete(OptOut).filter_by(**ctx.owner, schedule_id=schedule_id))
    else:
        insert_if_absent(ctx.session, OptOut(**ctx.owner, schedule_id=schedule_id))
    return FrozenSchedule.of(schedule)


def stop_own(ctx: PersonContext, schedule_id: int) -> FrozenSchedule:
    schedule = _find(ctx, schedule_id)
    if schedule.owner_id != ctx.person.user_id:
        raise Refusal(f"Only <@{schedule.owner_id}>, who set it up, can stop it.")
    stopped = FrozenSchedule.of(schedule)
    stop(ctx.session, schedule, StopCause.BY_CREATOR)
    return stopped


def stop(session: Session, schedule: Schedule, cause: StopCause) -> None:
    """Nobody is asked again. Its creator and a check-in's channel are told, unless they know or can't be."""
    rounds = select(Round.id).filter_by(schedule_id=schedule.id).where(col(Round.next_at).is_not(None))
    session.exec(update(Response).where(col(Response.round_id).in_(rounds)).values(ask_at=None))
    payload = {"kind": schedule.kind, "channel": schedule.channel, "repeat": schedule.repeat, "cause": cause}
    can_post = cause in (StopCause.BY_CREATOR, StopCause.CREATOR_LEFT, StopCause.CREATOR_FORGOTTEN)
    if schedule.kind == ScheduleKind.CHECK_IN and can_post:
        letters.owe_channel(session, schedule.team_id, schedule.channel, letters.STOPPED, payload)
    if cause not in (StopCause.BY_CREATOR, StopCause.CREATOR_FORGOTTEN):
        letters.owe_creator(session, schedule, letters.STOPPED, payload | {"text": schedule.text})
    remove(session, schedule)


def remove(session: Session, schedule: Schedule) -> None:
    session.exec(delete(OptOut).filter_by(schedule_id=schedule.id))
    session.delete(schedule)
