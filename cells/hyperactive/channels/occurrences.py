"""When a schedule comes round, and when that is for a member in another zone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from cells.hyperactive.when import Repeat, When
from storage.tables.channels import Response, Round, ScheduleData
from storage.tables.people import Person

EARLIEST_ZONE = timezone(timedelta(hours=14))
LATEST_ZONE = timezone(timedelta(hours=-11))
ASK_WITHIN = timedelta(hours=18)
"""An evening's question outlasts the night, and a morning's does not run into the next day's."""
LATEST_START = time(20)
"""A repeat that is set up after this hour of a member's day starts with their next."""
_INSTANT = timedelta(seconds=1)


@dataclass(frozen=True, slots=True)
class Coming:
    """When a zone is next asked."""

    day: date
    is_at_once: bool = False


def repeat_of(schedule: ScheduleData) -> Repeat | None:
    return Repeat.from_text(schedule.repeat) if schedule.repeat else None


def day_in(schedule: ScheduleData, due_at: datetime) -> date:
    return due_at.astimezone(ZoneInfo(schedule.tz)).date()


def by_clocks_of(zone: tzinfo, schedule: ScheduleData, due_at: datetime) -> datetime:
    """The instant at which that occurrence's time comes in `zone`."""
    if schedule.is_fixed:
        return due_at
    return due_at.astimezone(ZoneInfo(schedule.tz)).replace(tzinfo=zone).astimezone(UTC)


def first_anywhere(when: When, zone: ZoneInfo, now: datetime) -> datetime:
    """Today's time may have passed in `zone`, and still be ahead further west."""
    if when.fixed or not when.repeat:
        return when.at
    return min(when.at, when.repeat.next_after(now.astimezone(LATEST_ZONE).replace(tzinfo=zone), zone))


def occurrences_from(schedule: ScheduleData, start: datetime) -> Iterator[datetime]:
    if (repeat := repeat_of(schedule)) is None:
        yield from [schedule.due_at] * (schedule.due_at >= start)
        return
    last = start - _INSTANT
    while following := repeat.next_before_end(last, ZoneInfo(schedule.tz)):
        yield (last := following)


def occurrence_on(schedule: ScheduleData, day: date) -> datetime | None:
    midnight = datetime.combine(day, time(), ZoneInfo(schedule.tz)).astimezone(UTC)
    first = next(occurrences_from(schedule, midnight), None)
    return first if first and day_in(schedule, first) == day else None


def days_to_skip(schedule: ScheduleData, today: date) -> list[date]:
    return [day for day in map(date.fromisoformat, schedule.skipped_days) if day >= today]


def is_called_off(schedule: ScheduleData, due_at: datetime) -> bool:
    """By a pause, a skip, or a change to other days."""
    day = day_in(schedule, due_at)
    if schedule.is_paused or day.isoformat() in schedule.skipped_days:
        return True
    if schedule.time_set_at is None or day < day_in(schedule, schedule.time_set_at):
        return False
    return next(occurrences_from(schedule, due_at), None) != due_at


def has_begun_in(zone: ZoneInfo, schedule: ScheduleData, due_at: datetime) -> bool:
    """False for an occurrence that was over in `zone` before the check-in had its time."""
    named, set_at = by_clocks_of(zone, schedule, due_at), schedule.time_set_at
    if set_at is None or schedule.is_fixed or named >= set_at:
        return True
    if not schedule.repeat:
        return set_at < named + ASK_WITHIN
    return set_at <= due_at and set_at < datetime.combine(day_in(schedule, due_at), LATEST_START, zone)


def open_rounds(session: Session, schedule_id: int) -> list[Round]:
    query = select(Round).filter_by(schedule_id=schedule_id).where(col(Round.next_at).is_not(None))
    return list(session.exec(query.order_by(col(Round.due_at))))


def coming_in(session: Session, zone: ZoneInfo, schedule: ScheduleData, now: datetime) -> Coming | None:
    """None while it is paused, and once it is over."""
    if schedule.is_paused:
        return None
    begun = [
        each.due_at
        for each in open_rounds(session, schedule.id)
        if _awaits(session, zone, schedule, each, now)
    ]
    later = occurrences_from(schedule, schedule.due_at) if schedule.next_at else ()
    for times in (begun, (each for each in later if has_begun_in(zone, schedule, each))):
        for due_at in times:
            if not is_called_off(schedule, due_at):
                named = by_clocks_of(zone, schedule, due_at)
                return Coming(named.astimezone(zone).date(), named <= now)
    return None


def _awaits(session: Session, zone: ZoneInfo, schedule: ScheduleData, round_: Round, now: datetime) -> bool:
    """Whether that zone has yet to be asked."""
    there = select(Person.user_id).filter_by(team_id=round_.team_id, tz=zone.key)
    query = select(Response.asks, Response.ask_at).filter_by(round_id=round_.id)
    parts = session.exec(query.where(col(Response.owner_id).in_(there))).all()
    is_ahead = by_clocks_of(zone, schedule, round_.due_at) > now
    return not any(asks for asks, _ in parts) and (is_ahead or any(at and at <= now for _, at in parts))
