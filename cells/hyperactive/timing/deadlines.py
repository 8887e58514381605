"""The moments that an item's own time gives it, chosen so that a promise comes up before it is late."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count, takewhile

from cells.hyperactive.timing.hours import Hours, Span
from cells.hyperactive.vocabulary import Kind, Timing
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.warning import warned_at
from cells.hyperactive.when.weekly_hours import DAY
from storage.tables.item_kinds import DatedData

HEADS_UP = timedelta(hours=1)
MORNING = timedelta(hours=9)
GRACE = timedelta(hours=1)
"""A promise for a time comes up at that time, and its owner needs a while to act on it."""


def is_promise_for_a_day(item: DatedData) -> bool:
    return item.kind == Kind.PROMISE and item.due_timing != Timing.NAMED_TIME


def late_from(item: DatedData, due_at: datetime, hours: Hours) -> datetime:
    return hours.end_of_day(due_at) if is_promise_for_a_day(item) else due_at + GRACE


def reminder_at(item: DatedData, due_at: datetime, hours: Hours) -> datetime:
    """A promise for a day comes up on that day: in work hours if any are left, else outside quiet hours."""
    if not is_promise_for_a_day(item):
        return due_at
    usual, day = _usual(hours), hours.day_of(due_at)
    since, late = max(item.changed_at, hours.on(day)), hours.end_of_day(due_at)
    for spans in (usual.working_spans(since, day), usual.awake_spans(since)):
        if left := _opening_before(late, spans):
            coming = (max(opens, due_at) for opens, closes in left if closes > due_at)
            return next(coming, _near_the_end(left[-1]))
    return due_at


def heads_up_at(item: DatedData, due_at: datetime, hours: Hours) -> datetime | None:
    """When an item is announced ahead of its own reminder, if it is."""
    if item.warning_minutes and (
        asked := _warning_at(item, timedelta(minutes=item.warning_minutes), due_at, hours)
    ):
        return asked
    if item.kind != Kind.PROMISE:
        return None
    if item.repeat:
        return _heads_up_of_occurrence(item, Repeat.from_text(item.repeat), due_at, hours)
    if item.nudges or (item.shown_at and not item.wants_heads_up):
        return None
    usual = _usual(hours)
    if _is_on_a_free_day(item, due_at, usual) or _is_well_into_quiet_hours(item, due_at, usual):
        return _last_chance_before(item, due_at, usual)
    return due_at - HEADS_UP if item.wants_heads_up and not is_promise_for_a_day(item) else None


def next_reminder(item: DatedData, after: datetime, hours: Hours) -> datetime | None:
    """The first moment after `after` at which the item's own time, or its repeat, brings it up."""
    if item.due_at is None:
        return None
    if not item.nudges and (first := reminder_at(item, item.due_at, hours)) > after:
        return first
    if not item.repeat:
        return None
    repeat = Repeat.from_text(item.repeat)
    following: datetime | None = max(item.due_at, after - DAY)
    while following and (following := repeat.next_before_end(following, hours.zone)):
        if (reminder := reminder_at(item, following, hours)) > after:
            return reminder
    return None


def _warning_at(item: DatedData, warning: timedelta, due_at: datetime, hours: Hours) -> datetime | None:
    """None once it is given or missed. One that quiet hours or time off would make late comes before them."""
    is_timed, is_present = item.due_timing == Timing.NAMED_TIME, due_at == item.due_at
    if (is_present and item.nudges) or (warning % DAY and not is_timed):
        return None
    usual, wanted = _usual(hours), warned_at(due_at, warning, hours.zone)
    given_from = wanted if is_timed else hours.on(hours.day_of(wanted))
    if usual.next_message_at(wanted) >= due_at:
        if (last_chance := _last_chance_before(item, due_at, usual)) is None:
            return None
        wanted, given_from = last_chance, last_chance - HEADS_UP
    is_given = item.shown_at is not None and item.shown_at >= given_from
    is_missed = wanted < item.changed_at or (not is_present and wanted <= (item.due_at or wanted))
    return None if is_given or is_missed else wanted


def _heads_up_of_occurrence(
    item: DatedData, repeat: Repeat, due_at: datetime, hours: Hours
) -> datetime | None:
    """None if the repeat comes up around then anyway, as a daily one does on the day before a weekend."""
    usual = _usual(hours)
    is_free = _is_on_a_free_day(item, due_at, usual)
    if not (is_free or _is_well_into_quiet_hours(item, due_at, usual)):
        return None
    if (early := _last_chance_before(item, due_at, usual)) is None:
        return None
    around = hours.on(hours.day_of(early)) if is_free else early - HEADS_UP
    occurrence = repeat.next_before_end(around, hours.zone)
    comes_anyway = (occurrence and occurrence < due_at) or (item.shown_at and item.shown_at >= around)
    return None if comes_anyway else early


def _is_on_a_free_day(item: DatedData, due_at: datetime, hours: Hours) -> bool:
    """A time of day that is named on a weekend or a holiday is meant, so only time off counts for it."""
    day = hours.day_of(due_at)
    return not hours.is_open_on(day) if is_promise_for_a_day(item) else day in hours.days_off


def _is_well_into_quiet_hours(item: DatedData, due_at: datetime, hours: Hours) -> bool:
    return not is_promise_for_a_day(item) and hours.next_awake(due_at) >= late_from(item, due_at, hours)


def _last_chance_before(item: DatedData, due_at: datetime, hours: Hours) -> datetime | None:
    """On the work day before a free day, or else just before quiet hours."""
    since = item.changed_at
    if hours.day_of(due_at) in hours.days_off:
        since = max(since, hours.days_off_set_at or since)
    if _is_on_a_free_day(item, due_at, hours):
        return _on_the_work_day_before(due_at, since, hours)
    awake = _opening_before(due_at, hours.awake_spans(max(since, due_at - DAY)))
    return _near_the_end(awake[-1]) if awake else None


def _on_the_work_day_before(due_at: datetime, since: datetime, hours: Hours) -> datetime | None:
    day = hours.day_of(due_at)
    work_day = next(day - n * DAY for n in count(1) if hours.is_open_on(day - n * DAY))
    morning = hours.on(work_day, MORNING)
    spans = _opening_before(
        min(hours.on(day), hours.on(work_day, hours.work_on(work_day).end)),
        hours.working_spans(max(since, hours.on(work_day))),
    )
    if not spans:
        return None
    opens, closes = spans[-1]
    return max(opens, morning) if since < max(opens, morning) < closes else _near_the_end(spans[-1])


def _usual(hours: Hours) -> Hours:
    """Do Not Disturb and a pause come and go, so they delay a moment when it comes and don't choose it."""
    return replace(hours, away=(), status_away_until=None) if hours.away or hours.status_away_until else hours


def _opening_before(end: datetime, spans: Iterable[Span]) -> list[Span]:
    return list(takewhile(lambda span: span[0] < end, spans))


def _near_the_end(span: Span) -> datetime:
    """An hour before it closes, or half way through a short one."""
    opens, closes = span
    return max(opens, (closes - min(HEADS_UP, (closes - opens) / 2)).replace(second=0, microsecond=0))
