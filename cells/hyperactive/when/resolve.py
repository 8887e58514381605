"""Lays a phrase's parts on the calendar and the clock."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypedDict, Unpack
from zoneinfo import ZoneInfo

from cells.hyperactive.when.days import in_order
from cells.hyperactive.when.instants import first_ahead, very_soon
from cells.hyperactive.when.named_holidays import refuse_if_it_differs
from cells.hyperactive.when.parts import THEIR_ZONE, Parts, UnreadableWhen
from cells.hyperactive.when.repeat import MONDAY_TO_FRIDAY, Repeat
from cells.hyperactive.when.repeat_building import UNCLEAR_REPEAT, USUAL_HOURS, RepeatBuilder
from cells.hyperactive.when.weekly_hours import Window
from cells.hyperactive.when.zones import zone_key


@dataclass(frozen=True)
class When:
    at: datetime  # in UTC; for a repeat, its first time
    has_time: bool  # the person named a time of day, or elapsed time
    has_day: bool
    fixed: bool  # must not move when the person's zone changes: elapsed time, or a named zone
    repeat: Repeat | None = None
    usual_at: datetime | None = None  # what "at 10" would mean, were the other 10 o'clock not so near


class Circumstances(TypedDict, total=False):
    """What a time depends on besides the present and the zone. `WhenReader` explains each."""

    work_days: frozenset[int]
    day_first: bool | None
    day_hours: Window
    their_zone: ZoneInfo | None


def resolve(parts: Parts, now: datetime, zone: ZoneInfo, **known: Unpack[Circumstances]) -> When:
    parts, work_days = in_order(parts, known.get("day_first")), known.get("work_days", MONDAY_TO_FRIDAY)
    if parts.problem:
        raise UnreadableWhen(parts.problem)
    if parts.holiday:
        refuse_if_it_differs(parts.holiday, zone.key)
    now = now.astimezone(UTC)
    if parts.elapsed is not None:
        return When(now + parts.elapsed, has_time=True, has_day=False, fixed=True)
    if parts.earlier and not parts.clock:
        raise UnreadableWhen("I can’t tell which time to count back from.")
    named_zone = _named_zone(parts.zone, zone, known.get("their_zone"), now.year) if parts.zone else None
    if parts.repeats:
        repeat = RepeatBuilder(now, zone, work_days, known.get("day_hours", USUAL_HOURS)).build(
            parts, named_zone
        )
        return When(repeat.next_after(now, zone), repeat.has_time, True, bool(named_zone), repeat)
    if parts.start is not None:
        raise UnreadableWhen(
            "That is a start. Say how it repeats, or name one time without “from” or “starting”."
        )
    if parts.limits_repeat:
        raise UnreadableWhen(UNCLEAR_REPEAT)
    usual = first_ahead(parts, now, zone, named_zone, work_days)
    at = very_soon(parts, now, zone, named_zone, work_days) or usual
    return When(
        at, parts.has_time, bool(parts.day_fields), bool(named_zone), None, usual if usual != at else None
    )


def _named_zone(name: str, own: ZoneInfo, theirs: ZoneInfo | None, year: int) -> str:
    if name != THEIR_ZONE:
        return zone_key(name, own, year)
    if theirs is None:
        raise UnreadableWhen(
            "Whose time is that? Mention one teammate with @, or name the zone, as in “10am ET”."
        )
    return theirs.key
