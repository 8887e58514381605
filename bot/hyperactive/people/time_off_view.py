"""Time off, in words."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from bot.hyperactive.items.wording import moment, words
from bot.slack.text import counted
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import NEVER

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
    back = hours.next_working(hours.on(days[-1]))
    return (
        text if back >= NEVER else f"{text} Whatever comes due will wait. You are back {moment(back, hours)}."
    )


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
