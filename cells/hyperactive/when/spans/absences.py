"""One stretch of time off: "through tuesday", "friday afternoon", "today from 2pm", "for 2 hours"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from cells.hyperactive.when.parts import UnreadableWhen
from cells.hyperactive.when.reader import WhenReader
from cells.hyperactive.when.spans.hours import CLOCK, TO, minutes_of
from cells.hyperactive.when.spans.times import is_only_leads, read_length, read_span, with_whole_days
from cells.hyperactive.when.weekly_hours import DAY, DAY_NAMES
from cells.hyperactive.when.words import pattern

WHICH_DAYS = "I can’t tell which days you mean. Try “away jan 20 to jan 22”."
_RETURN = pattern(r"\b(?:back|returning|until|till?)\b(?: in the office| at work)? (?P<time>.+)")
_HALF_DAY = pattern(r"\b(?:for |in )?(?:the (?:rest of the )?|this )?(?:(?P<morning>morning)|afternoon)\b")
_SOME_HOURS = pattern(
    rf"(?:\b(?:from|after|at) |(?:(?<=day)|(?<=tomorrow)) )(?P<start>{CLOCK})(?:{TO}(?P<end>{CLOCK}))?(?= |$)"
    r"(?! (?!today|tomorrow|on |this |next |\w+day))"
)
_REST_OF_TODAY = pattern(r"(?:for )?(?:the )?(?:rest of (?:the )?)?(?:to)?day")
_WORK_STARTS = 7 * 60


@dataclass(frozen=True)
class Absence:
    starts: datetime
    ends: datetime
    skipped: frozenset[date] = frozenset()  # days in between that are worked, as in "monday and wednesday"
    is_part_of_a_day: bool = False


def read_absences(reader: WhenReader, texts: Sequence[str]) -> list[Absence]:
    """In "monday and wednesday", the Wednesday is the one after that Monday."""
    read: list[Absence] = []
    for text in texts:
        away = _still_ahead(reader, text)
        if read and away.starts < read[-1].starts and with_whole_days(text).startswith(DAY_NAMES):
            away = _still_ahead(replace(reader, now=read[-1].starts), text)
        read.append(away)
    return read


def _still_ahead(reader: WhenReader, text: str) -> Absence:
    absence = _read(reader, with_whole_days(text))
    starts = max(absence.starts, reader.now)
    if absence.ends <= starts:
        raise UnreadableWhen("That time off would end before it starts.")
    return replace(absence, starts=starts.astimezone(UTC), ends=absence.ends.astimezone(UTC))


def read_half_day(reader: WhenReader, text: str) -> tuple[datetime, datetime] | None:
    """The start and end of "friday morning" or "this afternoon". Raises UnreadableWhen."""
    text = text.lower()
    half, found = _HALF_DAY.search(text), reader.period(text)
    if not (half and found and found[0].first == found[0].last) or _RETURN.search(text):
        return None
    starts = _start_of(found[0].first, reader) + (0 if half["morning"] else 1) * DAY / 2
    return starts.astimezone(UTC), (starts + DAY / 2).astimezone(UTC)


def _read(reader: WhenReader, text: str) -> Absence:
    now = reader.now
    if _REST_OF_TODAY.fullmatch(text):
        return Absence(now, _start_of(reader.today + DAY, reader))
    if (length := read_length(text)) and length % DAY:
        return Absence(now, now + length)
    if hours := _SOME_HOURS.search(text):
        first, last = _days(reader, f"{text[: hours.start()]} {text[hours.end() :]}")
        start = minutes_of(hours["start"], earliest=_WORK_STARTS)
        end = timedelta(minutes=minutes_of(hours["end"], earliest=start + 1)) if hours["end"] else DAY
        return Absence(first + timedelta(minutes=start), last + end, is_part_of_a_day=True)
    if back := _RETURN.search(text):
        starts = max(now, _days(reader, text[: back.start()])[0])
        return Absence(starts, _return_time(back["time"], starts, reader))
    if half := _HALF_DAY.search(text):
        first, last = _days(reader, f"{text[: half.start()]} {text[half.end() :]}")
        if first != last:
            raise UnreadableWhen(WHICH_DAYS)
        starts = first + (0 if half["morning"] else 1) * DAY / 2
        return Absence(starts, starts + DAY / 2, is_part_of_a_day=True)
    found = reader.period(text)
    if found is None or not is_only_leads(found[1]):
        raise UnreadableWhen(WHICH_DAYS)
    days = found[0]
    return Absence(_start_of(days.first, reader), _start_of(days.last + DAY, reader), days.skipped)


def _days(reader: WhenReader, text: str) -> tuple[datetime, datetime]:
    """The starts of the first and the last day that it names: today, if it names none."""
    days, rest = reader.period(text) or (None, text)
    if not is_only_leads(rest) or (days and days.skipped):
        raise UnreadableWhen(WHICH_DAYS)
    first, last = (days.first, days.last) if days else (reader.today, reader.today)
    return _start_of(first, reader), _start_of(last, reader)


def _return_time(text: str, starts: datetime, reader: WhenReader) -> datetime:
    """In "out friday, back thursday", the Thursday is the one after that Friday."""
    for since in (reader.now, starts):
        when = read_span(replace(reader, now=since), text)
        ends = when.at if when.has_time else _start_of(when.at.astimezone(reader.zone).date(), reader)
        if ends > starts:
            break
    return ends


def _start_of(day: date, reader: WhenReader) -> datetime:
    return datetime.combine(day, time(), reader.zone)
