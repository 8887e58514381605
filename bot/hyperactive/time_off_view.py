"""Time off, in words."""

from datetime import date
from itertools import groupby

from bot.hyperactive.wording import moment, words
from bot.slack.text import counted
from cells.hyperactive.hours import NEVER
from cells.hyperactive.preferences import Preferences

MOST_LISTED = 5


def time_off_of(preferences: Preferences) -> str | None:
    hours, days = preferences.hours, preferences.days_off
    if not days:
        status = "🌴 Your Slack status says that you are away, so my own nudges wait."
        return status if preferences.has_away_status else None
    runs = [
        [day for _, day in run] for _, run in groupby(enumerate(days), lambda at: at[1].toordinal() - at[0])
    ]
    today = hours.day_of(preferences.now)
    named = [" to ".join(_day(day, today) for day in sorted({run[0], run[-1]})) for run in runs]
    text = f"🌴 Time off: {_some(named)}."
    back = hours.next_working(hours.on(days[-1]))
    return (
        text if back >= NEVER else f"{text} Whatever comes due will wait. You are back {moment(back, hours)}."
    )


def due_while_off_of(preferences: Preferences) -> str | None:
    if not (due := preferences.due_while_off):
        return None
    titles = [f"#{item.number} {words(item.text, 80)}" for item in due]
    return f"{counted(len(due), 'promise')} will come due while you are away: {_some(titles)}."


def _day(day: date, today: date) -> str:
    return f"{day:%a} {day.day} {day:%b}" + (f" {day.year}" if day.year != today.year else "")


def _some(names: list[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
