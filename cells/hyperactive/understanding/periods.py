"""Finds the days that a question or a notice of time off is about."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from cells.hyperactive.timetable import DAY, DAY_NAMES
from cells.hyperactive.understanding.results import Days
from cells.hyperactive.understanding.words import pattern
from cells.hyperactive.when import UnreadableWhen, WhenReader

_LONGEST = 9  # words
_LEAD_IN = pattern(r"^(?:due )?(?:(?:for|in|during|over) (?=this|next|last|the ))?")
_TODAY = pattern(
    r"today(?:'s)?|tonight|this (?:morning|afternoon|evening)|(?:my|the|all|(?:the )?rest of the) day"
)
_CALENDAR = pattern(
    r"(?:the )?(?:rest of )?(?:all )?(?P<which>this|next|last|the|my|all) (?P<unit>week|month)"
)
_COUNT = pattern(
    r"(?:for (?:the next )?|(?:the )?next )(?P<count>\d{1,3}|a|one|two|three) (?P<unit>day|week)s?"
)
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_UP_TO = pattern(r"(?:through|thru|by|(?P<before>before|until|till?)) (?P<last>.+)")
_RANGE = pattern(
    r"(?:from )?(?P<first>.+?)(?: (?:to|and|&amp;|&|through|thru|until|till?) | ?[-–/] ?)(?P<last>.+)"
)


def find_days(text: str, reader: WhenReader) -> tuple[Days, str] | None:
    """The longest run of words that names days, and the text without it."""
    words = text.split()
    for length in range(min(len(words), _LONGEST), 0, -1):
        for start in range(len(words) - length + 1):
            try:
                days = _days(" ".join(words[start : start + length]).strip(",;:.()"), reader)
            except UnreadableWhen:
                continue
            return days, " ".join(words[:start] + words[start + length :])
    return None


def start_of(day: date, reader: WhenReader) -> datetime:
    return datetime.combine(day, time(), reader.zone)


def _days(text: str, reader: WhenReader) -> Days:
    today, text = reader.today, _LEAD_IN.sub("", text)
    if found := _CALENDAR.fullmatch(text):
        step = {"next": 1, "last": -1}.get(found["which"].lower(), 0)
        if found["unit"].lower() == "week":
            monday = today + timedelta(weeks=step, days=-today.weekday())
            return Days(monday, monday + 6 * DAY)
        first = (today.replace(day=15) + step * 30 * DAY).replace(day=1)
        return Days(first, (first + 31 * DAY).replace(day=1) - DAY)
    if found := _COUNT.fullmatch(text):
        count = _COUNTS.get(found["count"].lower()) or max(int(found["count"]), 1)
        return Days(today, today + (count * (7 if found["unit"].lower() == "week" else 1) - 1) * DAY)
    if found := _UP_TO.fullmatch(text):
        last = _day(found["last"], reader) - (DAY if found["before"] else timedelta(0))
        return Days(today, max(last, today))
    if (found := _RANGE.fullmatch(text)) and not found["first"].isdigit():
        first = _day(found["first"], reader)
        from_first = replace(reader, now=max(reader.now, start_of(first, reader)))
        named = f"the {found['last']}th" if found["last"].isdigit() else found["last"]
        last = _day(named, reader)
        return Days(first, last if last >= first else _day(named, from_first))
    day = _day(text, reader)
    return Days(day, day)


def _day(text: str, reader: WhenReader) -> date:
    """Said on a Thursday, "thursday" is today."""
    today, name = reader.today, text.lower().removeprefix("on ").removeprefix("this ")
    if _TODAY.fullmatch(text):
        return today
    if name == "yesterday":
        return today - DAY
    if len(name) > 2 and DAY_NAMES[today.weekday()].startswith(name):
        return today
    when = reader.read(text)
    if when.repeat or not when.has_day:
        raise UnreadableWhen(f"I can’t read “{text}” as a day.")
    return when.at.astimezone(reader.zone).date()
