"""Hours and days as people write them: `09:00-18:00`, `9am-5pm`, `mon-fri`."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from cells.kit.errors import Refusal

DAY = timedelta(days=1)
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY = frozenset(range(7))

_DASH = r"\s*(?:[-–—]|\bto\b)\s*"
_CLOCK = re.compile(r"(\d{1,2})(?:[:.]([0-5]\d))?\s*(am|pm)?")
_DAYS_AND_HOURS = re.compile(rf"([^\d;]+?)(?:\bfrom)?\s*({_CLOCK.pattern}{_DASH}{_CLOCK.pattern})[\s,;]*")


class Window(NamedTuple):
    """Wall-clock offsets from midnight. `end` passes 24 hours when the window crosses the next one."""

    start: timedelta
    end: timedelta


@lru_cache(maxsize=256)
def read_window(text: str) -> Window | None:
    """None for empty text, which turns a rule off."""
    if not text.strip():
        return None
    ends = [_read_clock(part) for part in re.split(_DASH, text.strip().lower())]
    match ends:
        case [timedelta() as start, timedelta() as end] if start != end and start < DAY:
            return Window(start, end if end > start else end + DAY)
    raise Refusal(f"I can't read “{text}” as hours. Give two different times, like 09:00-18:00.")


def _read_clock(text: str) -> timedelta | None:
    match = _CLOCK.fullmatch(text)
    if match is None:
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if half:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if half == "pm" else 0)
    offset = timedelta(hours=hour, minutes=minute)
    return offset if offset <= DAY else None


@lru_cache(maxsize=256)
def read_days(text: str) -> frozenset[int]:
    """Weekday numbers, Monday being 0, from ranges and lists. Empty text is every day."""
    days: set[int] = set()
    for part in re.sub(_DASH, "-", text.lower()).replace(",", " ").split():
        first, _, last = part.partition("-")
        start, end = _read_day(first, text), _read_day(last or first, text)
        days.update((start + step) % 7 for step in range((end - start) % 7 + 1))
    return frozenset(days) or EVERY_DAY


@lru_cache(maxsize=256)
def read_hours_by_day(text: str) -> tuple[tuple[int, Window], ...]:
    """Weekday numbers with their hours, from `mon-wed 10:00-16:00, fri 9-1`."""
    rest, by_day = text.strip().lower(), dict[int, Window]()
    while rest:
        part = _DAYS_AND_HOURS.match(rest)
        days = re.sub(r"\b(?:on|and)\b|(?<=day)s\b|:", " ", part[1]).strip() if part else ""
        if not (part and days and (window := read_window(part[2]))):
            raise Refusal(f"I can't read “{text}” as days with hours. Write it like fri 09:00-13:00.")
        # Nobody who writes 9-1 works until one at night.
        is_half_a_day = (
            window.start <= DAY / 2 and window.end > DAY and not re.search(r"[ap]m|\b0\d[:.]", part[2])
        )
        by_day |= dict.fromkeys(read_days(days), window._replace(end=window.end - is_half_a_day * DAY / 2))
        rest = rest[part.end() :]
    return tuple(sorted(by_day.items()))


def write_hours_by_day(by_day: Iterable[tuple[int, Window]]) -> str:
    return ", ".join(f"{DAY_NAMES[day][:3]} {write_window(hours)}" for day, hours in sorted(by_day))


def write_window(window: Window) -> str:
    start, end = (f"{datetime.min.replace(tzinfo=UTC) + offset:%H:%M}" for offset in window)
    return f"{start}-{'24:00' if window.end == DAY else end}"


def _read_day(word: str, text: str) -> int:
    for number, name in enumerate(DAY_NAMES):
        if len(word) >= 2 and name.startswith(word):
            return number
    raise Refusal(f"I can't read “{text}” as days. Write them like mon-fri or mon,wed,sat.")


def read_dates(text: str | None) -> frozenset[date]:
    """The whole days in stored time off."""
    return frozenset(date.fromisoformat(word) for word in (text or "").split() if "/" not in word)


def read_intervals(text: str | None) -> frozenset[tuple[datetime, datetime]]:
    """The rest of stored time off, such as an afternoon. Each is written START/END."""
    ends = (word.split("/") for word in (text or "").split() if "/" in word)
    return frozenset(
        (datetime.fromisoformat(start).astimezone(UTC), datetime.fromisoformat(end).astimezone(UTC))
        for start, end in ends
    )
