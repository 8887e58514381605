"""Changing a check-in that is running: its time, questions and members, and the days that it leaves out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from cells.hyperactive.channels import letters, members, schedules
from cells.hyperactive.channels.occurrences import (
    Coming,
    by_clocks_of,
    coming_in,
    day_in,
    days_to_skip,
    occurrence_on,
    open_rounds,
    repeat_of,
)
from cells.hyperactive.channels.open_blockers import blocked_members, drop_blockers
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.channels import FrozenSchedule, Response, Schedule, ScheduleData

MOST_SKIPPED_DAYS = 366
PAST_DAYS_KEPT = timedelta(days=3)
NO_CHANGE = "The check-in is like that already, so I changed nothing."


class Part(StrEnum):
    TIME = "time"
    QUESTIONS = "questions"
    MEMBERS = "members"
    SKIPPED = "skipped"
    PAUSED = "paused"
    RESUMED = "resumed"


@dataclass(frozen=True, slots=True)
class Arranged:
    """A check-in that has just been set up or changed."""

    schedule: FrozenSchedule
    participants: members.Participants
    coming: dict[str, Coming | None]
    """By each zone that its members are in."""
    changed: tuple[Part, ...] = ()
    days: Sequence[date] = ()
    """Those that it is now to skip."""
    keeps_old_questions: bool = False
    """For a day on which somebody has been asked already."""
    stays_out: tuple[str, ...] = ()
    """Those who were named, but have left it by their own choice."""


def arranged(ctx: PersonContext, schedule: Schedule, named: Collection[str] = ()) -> Arranged:
    zones = sorted(members.zones_of(ctx, schedule), key=lambda zone: _west_of_greenwich(ctx, zone))
    coming = {zone: coming_in(ctx.session, ZoneInfo(zone), schedule, ctx.now) for zone in zones}
    taking_part = members.participants(ctx.session, schedule)
    stays_out = tuple(each for each in named if each in taking_part.left)
    return Arranged(FrozenSchedule.of(schedule), taking_part, coming, stays_out=stays_out)


def _west_of_greenwich(ctx: PersonContext, zone: str) -> tuple[timedelta, str]:
    return -(ctx.now.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()), zone


def whole_time(ctx: PersonContext, schedule: ScheduleData, when: When) -> When:
    """An hour alone keeps the check-in's days, and days alone keep its hour."""
    old, zone = repeat_of(schedule), ctx.hours.zone
    if (when.fixed and not old) or (when.repeat and when.has_time):
        return when
    if old is None:
        return when if when.repeat else _moved_once(ctx, schedule, when)
    if when.repeat:
        repeat = replace(when.repeat, at=old.at, has_time=old.has_time, zone=when.repeat.zone or old.zone)
    elif when.has_day or when.fixed:
        raise Refusal(
            "A change is for good, so name an hour such as “10:15”, or a repeat such as "
            "“every weekday at 10:15 PT”. To leave out one day, skip it."
        )
    else:
        repeat = replace(old, at=when.at.astimezone(zone).time(), has_time=True, later_times=())
    return When(repeat.next_after(ctx.now, zone), True, True, bool(repeat.zone), repeat)


def _moved_once(ctx: PersonContext, schedule: ScheduleData, when: When) -> When:
    zone = ctx.hours.zone
    was, said = by_clocks_of(zone, schedule, schedule.due_at).astimezone(zone), when.at.astimezone(zone)
    at = datetime.combine(
        (said if when.has_day else was).date(), (said if when.has_time else was).time(), zone
    )
    if at <= ctx.now:
        raise Refusal("That would move the check-in into the past.")
    return When(at.astimezone(UTC), has_time=True, has_day=True, fixed=False)


def change(
    ctx: PersonContext,
    schedule: Schedule,
    *,
    when: When | None = None,
    questions: Sequence[str] = (),
    only: Collection[str] | None = None,
    added: Collection[str] = (),
    removed: Collection[str] = (),
) -> Arranged:
    """An empty `only` is the whole channel."""
    old, before = FrozenSchedule.of(schedule), members.participants(ctx.session, schedule)
    is_moved = when is not None and _move(ctx, schedule, whole_time(ctx, schedule, when))
    keeps_old_questions = bool(questions) and _reword(ctx, schedule, questions)
    if only is not None:
        members.set_members(ctx, schedule, only)
    if added:
        members.add(ctx, schedule, added)
    members.remove(ctx, schedule, removed)
    after = members.participants(ctx.session, schedule)
    if after.named == frozenset() and after != before:
        raise Refusal("That would leave nobody to ask. You can pause or stop the check-in instead.")
    blocked = blocked_members(ctx.session, schedule.id)
    drop_blockers(ctx.session, schedule.id, [each for each in blocked if each not in after])
    differs = {
        Part.TIME: is_moved,
        Part.QUESTIONS: schedule.questions != old.questions,
        Part.MEMBERS: after != before,
    }
    result = arranged(ctx, schedule, [*(only or ()), *added])
    if not (changed := tuple(part for part, is_new in differs.items() if is_new)):
        left = [f"<@{each}> left it, and only they can join again." for each in result.stays_out]
        raise Refusal(" ".join(left) or NO_CHANGE)
    schedules.refuse_a_copy(ctx.session, schedule)
    return replace(_announce(ctx, result, *changed), keeps_old_questions=keeps_old_questions)


def _move(ctx: PersonContext, schedule: Schedule, when: When) -> bool:
    """Nobody is asked twice for one day, and whoever has yet to be asked gets the new time."""
    old = FrozenSchedule.of(schedule)
    if schedules.time_key(when.repeat, when.at) == schedules.time_key(repeat_of(old), old.due_at):
        return False
    schedules.set_time(ctx, schedule, when)
    days_begun: set[date] = set()
    for round_ in open_rounds(ctx.session, schedule.id):
        day = round_.due_at.astimezone(ZoneInfo(round_.tz)).date()
        if day not in days_begun and (moved := occurrence_on(schedule, day)):
            round_.due_at, round_.tz, round_.next_at = moved, schedule.tz, ctx.now
        days_begun.add(day)
    while schedule.next_at and day_in(schedule, schedule.due_at) in days_begun:
        schedules.move_on(schedule, schedule.due_at)
    members.plan_again(ctx.session, schedule, ctx.now)
    return True


def _reword(ctx: PersonContext, schedule: Schedule, questions: Sequence[str]) -> bool:
    """Whether a round keeps its questions, so that no answer stands under one that it was not given to."""
    schedule.questions, is_kept = schedules.checked_questions(questions), False
    for round_ in open_rounds(ctx.session, schedule.id):
        has_begun = (col(Response.asks) > 0) | col(Response.answered_at).is_not(None)
        if ctx.session.exec(select(Response).filter_by(round_id=round_.id).where(has_begun)).first():
            is_kept |= round_.questions != schedule.questions
        else:
            round_.questions = schedule.questions
    return is_kept


def next_day(ctx: PersonContext, schedule: ScheduleData) -> date:
    if (coming := coming_in(ctx.session, ctx.hours.zone, schedule, ctx.now)) is None:
        raise Refusal(
            "The check-in is paused already." if schedule.is_paused else "It has no day left to skip."
        )
    return coming.day


def skip(ctx: PersonContext, schedule: Schedule, days: Collection[date]) -> Arranged:
    today = ctx.hours.day_of(ctx.now)
    if not (ahead := {day for day in days if day >= today}):
        raise Refusal("That is in the past.")
    kept = {day for day in map(date.fromisoformat, schedule.skipped_days) if day >= today - PAST_DAYS_KEPT}
    if len(ahead | kept) > MOST_SKIPPED_DAYS:
        raise Refusal(f"A check-in can skip {MOST_SKIPPED_DAYS} days at most. For longer, pause it.")
    if not (running := {day for day in ahead if occurrence_on(schedule, day)}):
        raise Refusal("The check-in doesn't run then, so there is nothing to skip.")
    if running <= kept:
        raise Refusal(NO_CHANGE)
    schedule.skipped_days = [day.isoformat() for day in sorted(ahead | kept)]
    return _announce(ctx, arranged(ctx, schedule), Part.SKIPPED, days=sorted(ahead))


def pause(ctx: PersonContext, schedule: Schedule) -> Arranged:
    if schedule.is_paused:
        raise Refusal("The check-in is paused already.")
    schedule.is_paused = True
    return _announce(ctx, arranged(ctx, schedule), Part.PAUSED)


def resume(ctx: PersonContext, schedule: Schedule) -> Arranged:
    """Ends a pause, and brings back every day that was to be skipped."""
    if not (schedule.is_paused or days_to_skip(schedule, ctx.hours.day_of(ctx.now))):
        raise Refusal("The check-in isn't paused, and has no day to skip.")
    today = ctx.hours.day_of(ctx.now).isoformat()
    schedule.is_paused, schedule.skipped_days = False, [day for day in schedule.skipped_days if day < today]
    members.plan_again(ctx.session, schedule, ctx.now)
    return _announce(ctx, arranged(ctx, schedule), Part.RESUMED)


def _announce(ctx: PersonContext, result: Arranged, *changed: Part, days: Sequence[date] = ()) -> Arranged:
    schedule = result.schedule
    payload = {"schedule": schedule.id, "by": ctx.person.user_id, "changed": list(changed)}
    payload["days"] = [day.isoformat() for day in days]
    letters.owe_channel(ctx.session, schedule.team_id, schedule.channel, letters.CHANGED, payload)
    return replace(result, changed=changed, days=days)
