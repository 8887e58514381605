"""A person's hours and days in their own words: "8 to 4", "start at 10", "after 6pm", "mon-thu"."""

from cells.hyperactive.when.parts import UnreadableWhen
from cells.hyperactive.when.spans.times import folded
from cells.hyperactive.when.weekly_hours import read_days, read_window
from cells.hyperactive.when.words import pattern

CLOCK = r"(?:(?:2[0-4]|[01]?\d)(?:[:.]?[0-5]\d)?(?:\s*[ap]m?)?|noon|midnight)\b"
TO = r"(?:\s*[-–—]\s*| (?:to|till?|until|through|thru) )"
_WINDOW = pattern(rf"\b({CLOCK})(?:{TO}| and )({CLOCK})")
_STARTS = pattern(rf"\b(?:start\w*|begin\w*|in|on|before|from)\b\D{{0,14}}?\b({CLOCK})")
_ENDS = pattern(
    rf"\b(?:ends?|finish\w*|off|out|up|leave|done|stop|after|past|until|till?)\b\D{{0,14}}?\b({CLOCK})"
)
_QUIET_STARTS = pattern(rf"\b(?:after|past|from|later than|starts? at) ({CLOCK})")
_QUIET_ENDS = pattern(rf"\b(?:before|until|till?|earlier than|ends? at) ({CLOCK})")
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?s?\b"
_DAYS = pattern(rf"\b(?:({_DAY})(?:{TO}({_DAY}))?|week(?P<part>day|end)s?\b)")
_NOON, _DAWN, _DUSK = 12 * 60, 5 * 60, 18 * 60


def read_work_hours(text: str, present: str) -> str:
    """As they are stored. An end that is not named stays as it is in `present`."""
    text = folded(text)
    if window := _WINDOW.search(text):
        return _window(window[1], window[2])
    starts, ends = _STARTS.search(text), _ENDS.search(text)
    if starts and ends:
        return _window(starts[1], ends[1])
    return _with_ends(
        text, present, starts and minutes_of(starts[1], _DAWN), ends and minutes_of(ends[1], _NOON)
    )


def read_quiet_hours(text: str, present: str) -> str:
    text = folded(text)
    if window := _WINDOW.search(text):
        is_at_lunch = minutes_of(window[1], _DAWN) == _NOON and minutes_of(window[2], _NOON) <= _NOON + 180
        return _window(window[1], window[2], overnight=not is_at_lunch)
    starts, ends = _QUIET_STARTS.search(text), _QUIET_ENDS.search(text)
    return _with_ends(
        text, present, starts and minutes_of(starts[1], _NOON), ends and minutes_of(ends[1], _DAWN)
    )


def read_weekdays(text: str) -> frozenset[int]:
    days: set[int] = set()
    for found in _DAYS.finditer(folded(text)):
        part = {"day": "mon-fri", "end": "sat-sun"}.get(found["part"] or "")
        days |= read_days(part or f"{found[1][:3]}-{(found[2] or found[1])[:3]}")
    if not days:
        raise UnreadableWhen(f"I can’t read “{text}” as days. Try “mon-thu”.")
    return frozenset(days)


def minutes_of(clock: str, earliest: int) -> int:
    """Since midnight. An hour that could be either is in the afternoon if the morning's is too early."""
    clock = {"noon": "12pm", "midnight": "12am"}.get(clock, clock)
    digits = "".join(filter(str.isdigit, clock))
    hour, minute = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    minutes = hour * 60 + minute
    if hour > 12 or clock.startswith("0"):
        return minutes
    if "a" in clock or "p" in clock:
        return minutes % _NOON + _NOON * ("p" in clock)
    return minutes + _NOON if minutes < earliest else minutes


def _window(first: str, last: str, *, overnight: bool = False) -> str:
    """ "8 to 4" ends in the afternoon, and quiet hours of "10 to 7" start at night."""
    start = minutes_of(first, _DUSK if overnight else _DAWN)
    is_night = overnight or start >= _DUSK
    return f"{_shown(start)}-{_shown(minutes_of(last, 0 if is_night else start + 1))}"


def _with_ends(text: str, present: str, start: int | None, end: int | None) -> str:
    window = read_window(present)
    if window is None or (start is None and end is None):
        raise UnreadableWhen(f"I can’t read “{text}” as hours. Name a time, such as “9 to 5” or “after 6pm”.")
    opens, closes = (offset.seconds // 60 for offset in window)
    return f"{_shown(opens if start is None else start)}-{_shown(closes if end is None else end)}"


def _shown(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"
