"""Takes time off, work hours and work days out of a message."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from cells.hyperactive.language.results import Away, Back, HoursChange
from cells.hyperactive.language.words import pattern
from cells.hyperactive.when import UnreadableWhen, WhenReader
from cells.hyperactive.when.weekly_hours import DAY, DAY_NAMES, read_days

_BACK = pattern(
    r"(?:^(?:i'm |i am )?|, (?:i'm |i am ))"
    r"back(?! (?:on )?(?:\w+day\b(?<!today)|next|in \d|at \d|the \d|\w{3,5} \d|tomorrow|tmrw?"
    r"|(?:mon|tues?|wed|thur?s?|fri)\b))|\b(?:resume|unpause|back on$|me again|no longer|not \w+ anymore"
    r"|over$)"
)
_CALLED_OFF = pattern(
    r"\b(?:not|no longer) (?:going to be |gonna be )?"
    r"(?:off|out|away|ooo|taking|on (?:vacation|holiday|leave|pto))\b"
    r"|^(?:cancel|end) (?:my |the )?(?:time off|day off|pause|ooo|vacation|holiday|leave|pto)"
    r"|^(?:i(?:'m| am|'ll be| will be)? )?(?:work(?:ing)?|in|coming in) .*\bafter all$"
)
_RETURN = pattern(r"\b(?:back|returning)(?: in the office| at work)? (?P<time>.+)")
_UNTIL = pattern(r"(?:\b(?:until|till?) |^pause (?=\w+$))(?P<time>[^,;]+)")
_FOR_HOURS = pattern(r"\bfor (?:the next )?(\w+ ?(?:h|hrs?|hours?|m|mins?|minutes))\b")
_HALF_DAY = pattern(r"\b(?:(?P<morning>morning)|afternoon)\b")
_LEAVING_AT = pattern(r"\b(?:from|after) (\d{1,2}(?::\d\d)? ?[ap]m)\b(?! ?(?:-|to\b))")
_SHORT_DAY = pattern(r"\b(mon|tue|wed|thu|fri)(?:s|rs?)?\b")
_TAKING_OFF = pattern(r"^(?:i(?:'m| am|'ll| will)? )?tak(?:e|ing) (.+) off$")
_JUST_TODAY = pattern(r"\b(?:sick|unwell|ill)\b")
_TIME_LIKE = pattern(rf"\d|\b(?:{'|'.join(DAY_NAMES)}|until|till?|through|thru|week|month)\b")


def read_time_off(line: str, reader: WhenReader) -> Away | Back:
    now = reader.now
    # In time off, "thurs" can only be a day.
    line = _SHORT_DAY.sub(lambda day: next(n for n in DAY_NAMES if n.startswith(day[1].lower())), line)
    try:
        if _CALLED_OFF.search(line):
            named = reader.period(line.removesuffix(" after all"))
            return Back(frozenset(named[0].days) if named else frozenset())
        if _BACK.search(line):
            return Back()
        if hours := _FOR_HOURS.search(line):
            return Away(now, reader.read(f"in {hours[1]}").at)
        if (leaves := _LEAVING_AT.search(line)) and not (_RETURN.search(line) or _UNTIL.search(line)):
            named = reader.period(line.replace(leaves[0], ""))
            first, last = (named[0].first, named[0].last) if named else (reader.today, reader.today)
            starts = _start_of(first, reader) + timedelta(minutes=_minutes(leaves[1], earliest=0))
            return replace(_away(max(now, starts), _start_of(last + DAY, reader)), is_half_day=True)
        if back := _RETURN.search(line) or _UNTIL.search(line):
            leaving = reader.period(line[: back.start()])
            starts = max(now, _start_of(leaving[0].first, reader)) if leaving else now
            return _away(starts, _return_time(back["time"], starts, reader))
        line = _TAKING_OFF.sub(r"\1", line)
        days, rest = reader.period(line) or (None, line)
    except UnreadableWhen as error:
        return Away(now, when_problem=str(error))
    if _TIME_LIKE.search(rest):
        return Away(now, when_problem="I can’t tell which days you mean. Try “away jan 20 to jan 22”.")
    if days is None:
        return _away(now, _start_of(reader.today + DAY, reader)) if _JUST_TODAY.search(line) else Away(now)
    starts, ends = _start_of(days.first, reader), _start_of(days.last + DAY, reader)
    if half := read_half_day(reader, line):
        return replace(_away(max(now, half[0]), half[1]), is_half_day=True)
    return replace(_away(max(now, starts), ends), skipped=days.skipped)


def read_half_day(reader: WhenReader, text: str) -> tuple[datetime, datetime] | None:
    """The start and end of "friday morning" or "this afternoon". Raises UnreadableWhen."""
    half, found = _HALF_DAY.search(text), reader.period(text)
    if not (half and found and found[0].first == found[0].last) or _UNTIL.search(text):
        return None
    starts = _start_of(found[0].first, reader) + (0 if half["morning"] else 1) * DAY / 2
    return starts.astimezone(UTC), (starts + DAY / 2).astimezone(UTC)


def _return_time(text: str, starts: datetime, reader: WhenReader) -> datetime:
    """In "out friday, back thursday", the Thursday is the one after that Friday."""
    text = f"at {text}" if text.isdigit() else text
    for since in (reader.now, starts):
        when, _ = replace(reader, now=since).find(text) or (replace(reader, now=since).read(text), "")
        ends = when.at if when.has_time else _start_of(when.at.astimezone(reader.zone).date(), reader)
        if ends > starts:
            break
    return ends


def _start_of(day: date, reader: WhenReader) -> datetime:
    return datetime.combine(day, time(), reader.zone)


def _away(starts: datetime, ends: datetime) -> Away:
    if ends <= starts:
        return Away(starts.astimezone(UTC), when_problem="That time off would end before it starts.")
    return Away(starts.astimezone(UTC), ends.astimezone(UTC))


_CLOCK = r"(?:(?:2[0-4]|[01]?\d)(?:[:.]?[0-5]\d)?(?: ?[ap]m?)?|noon|midnight)\b"
_TO = r"(?: ?[-–—] ?| (?:to|till?|until|through|thru) )"
_WINDOW = pattern(rf"\b({_CLOCK})(?:{_TO}| and )({_CLOCK})")
_STARTS = pattern(rf"\b(?:start\w*|begin\w*|get in|in at|before|from)\D{{0,14}}?\b({_CLOCK})")
_ENDS = pattern(rf"\b(?:ends?|finish\w*|off|leave|done|stop|after|past|until|till?)\D{{0,14}}?\b({_CLOCK})")
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?s?\b"
_DAYS = pattern(rf"\b(?:({_DAY})(?:{_TO}({_DAY}))?|week(?P<part>day|end)s?\b)")
_NEGATION = pattern(r"\b(?:no|not|don't|never|off|except|stop|nothing)\b")
_QUIET = pattern(r"\bquiet\b|\b(?:no|don't|never|nothing)\b.*\b(?:between|from)\b")
_UNWANTED = pattern(
    r"\b(?:no|don't|do not|never|stop)\b.*\b(?:ping|nudg|remind|messag|dm|bug|bother|disturb|notif|contact)"
    r"|^nothing\b|\bquiet\b"
)
_QUIET_STARTS = pattern(rf"\b(?:after|past|from|later than|starts? at) ({_CLOCK})")
_QUIET_ENDS = pattern(rf"\b(?:before|until|till?|earlier than|ends? at) ({_CLOCK})")
_AS_WELL = pattern(r"\b(?:too|also|as well)\b")
_NOON = 12 * 60


def read_hours(line: str, work_days: frozenset[int]) -> HoursChange:
    days = _work_days(line, work_days)
    window, starts, ends = _WINDOW.search(line), _STARTS.search(line), _ENDS.search(line)
    if window and _QUIET.search(line):
        return HoursChange(quiet_hours=_window(window[1], window[2], overnight=True))
    if pattern(r"(?:off|no|disable|remove) (?:my )?quiet hours|quiet hours off").search(line):
        return HoursChange(quiet_hours="")
    if window:
        return HoursChange(_window(window[1], window[2]), days)
    if _UNWANTED.search(line) and (starts or ends):
        return HoursChange() if days else _quiet_ends(line)
    if starts and ends:
        return HoursChange(_window(starts[1], ends[1]), days)
    if starts or ends:
        # One end on some days only ("I leave at 3 on Fridays") is more than the settings can hold.
        if days:
            return HoursChange()
        return HoursChange(
            starts=_shown(_minutes(starts[1], earliest=5 * 60)) if starts else None,
            ends=_shown(_minutes(ends[1], earliest=_NOON)) if ends else None,
        )
    return HoursChange(work_days=days)


def _quiet_ends(line: str) -> HoursChange:
    """Work hours would not do for "don't ping me after 6": they hold no reminder whose time was named."""
    starts, ends = _QUIET_STARTS.search(line), _QUIET_ENDS.search(line)
    return HoursChange(
        quiet_starts=_shown(_minutes(starts[1], earliest=_NOON)) if starts else None,
        quiet_ends=_shown(_minutes(ends[1], earliest=5 * 60)) if ends else None,
    )


def _work_days(line: str, current: frozenset[int]) -> str | None:
    worked: set[int] = set()
    free: set[int] = set()
    for clause in re.split(r"(?i)[,;] (?=no|but|\w+ off)|(?=\b(?:but|except)\b)", line):
        for found in _DAYS.finditer(clause):
            part = {"day": "mon-fri", "end": "sat-sun"}.get((found["part"] or "").lower())
            named = read_days(part or f"{found[1][:3]}-{(found[2] or found[1])[:3]}")
            (free if _NEGATION.search(clause) else worked).update(named)
    if not (worked or free):
        return None
    days = (worked | current if not worked or _AS_WELL.search(line) else worked) - free
    return ",".join(DAY_NAMES[day][:3] for day in sorted(days)) or None


def _window(first: str, last: str, *, overnight: bool = False) -> str:
    """ "8 to 4" ends in the afternoon, and quiet hours of "10 to 7" start at night."""
    start = _minutes(first, earliest=18 * 60 if overnight else 5 * 60)
    is_night = overnight or start >= 18 * 60
    return f"{_shown(start)}-{_shown(_minutes(last, earliest=0 if is_night else start + 1))}"


def _minutes(clock: str, earliest: int) -> int:
    """Since midnight. An hour that could be either is in the afternoon if the morning's is too early."""
    clock = {"noon": "12pm", "midnight": "12am"}.get(clock.lower(), clock.lower())
    digits = re.sub(r"\D", "", clock)
    hour, minute = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    minutes = hour * 60 + minute
    if hour > 12 or clock.startswith("0"):
        return minutes
    if re.search("[ap]", clock):
        return minutes % _NOON + _NOON * ("p" in clock)
    return minutes + _NOON if minutes < earliest else minutes


def _shown(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"
