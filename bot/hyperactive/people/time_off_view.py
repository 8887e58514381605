"""Time off, in words."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.wording import moment, words
from bot.slack.blocks import Element, button
from bot.slack.text import counted
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.when.weekly_hours import DAY

MOST_LISTED = 5


def time_off_of(preferences: Preferences) -> str | None:
    hours, days = preferences.hours, preferences.days_off
    spans = [f"{moment(start, hours)} to {moment(end, hours)}" for start, end in preferences.hours_off]
    if spans:
        whole = [_runs(days, preferences)] if days else []
        return f"🌴 Time off: {_some(whole + spans)}. Whatever comes due will wait."
    if not days:
        status = "🌴 Your Slack status says that you are away, so my own nudges wait."
        return status if preferences.has_away_status else None
    text = f"🌴 Time off: {_runs(days, preferences)}."
    first = max(preferences.added_days_off, default=days[0])
    absence = preferences.first_days_off(first)
    back = hours.next_working(hours.on(absence[-1], DAY))
    if back >= NEVER:
        return text
    lead = "You are" if absence[-1] == days[-1] else f"After {_runs(absence[-1:], preferences)}, you are"
    return f"{text} Whatever comes due will wait. {lead} back {moment(back, hours)}."


def ending_button(preferences: Preferences) -> Element | None:
    """Resume for an absence that is under way. One that is ahead is cancelled only by its name."""
    if preferences.paused_until or preferences.is_on_time_off:
        return button("Resume", ids.RESUME)
    starts = [preferences.hours.day_of(start) for start, _ in preferences.hours_off]
    if (first := min(preferences.days_off + starts, default=None)) is None:
        return None
    days = preferences.first_days_off(first) if first in preferences.days_off else [first]
    label = " to ".join(_day(day, first) for day in sorted({days[0], days[-1]}))
    return button(f"Cancel {label}", ids.CANCEL_TIME_OFF, f"{days[0]} {days[-1]}")


def change_to_time_off(preferences: Preferences) -> str | None:
    """The days that a change cancelled, or the promises that fall due on those that it added."""
    if preferences.cancelled_days_off:
        return f"I cancelled your time off: {_runs(preferences.cancelled_days_off, preferences)}."
    if not (due := preferences.due_while_off):
        return None
    titles = [f"#{item.number} {words(item.text, 80)}" for item in due]
    return f"{counted(len(due), 'promise')} will come due while you are away: {_some(titles)}."


def _runs(days: Sequence[date], preferences: Preferences) -> str:
    today = preferences.hours.day_of(preferences.now)
    groups = groupby(enumerate(days), lambda numbered: numbered[1].toordinal() - numbered[0])
    runs = [[day for _, day in group] for _, group in groups]
    return _some([" to ".join(_day(day, today) for day in sorted({run[0], run[-1]})) for run in runs])


def _day(day: date, today: date) -> str:
    return f"{day:%a} {day.day} {day:%b}" + (f" {day.year}" if day.year != today.year else "")


def _some(names: list[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
