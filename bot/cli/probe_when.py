"""`cellbot probe when`: what the bot would read as the time in a text."""

from collections.abc import Mapping
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from tzlocal import get_localzone

from cells.hyperactive.when import UnreadableWhen, find_when
from cells.hyperactive.when.warning import split_warning, warned_at
from cells.kit.errors import Refusal

_FURTHER_REPEATS = 3
_YEARS = range(1970, 9000)


def probe_when(case: Mapping[str, object]) -> dict[str, object]:
    """The answer to one line, in the line's zone. Raises Refusal, naming the field, for a bad line."""
    text = case.get("text")
    if not isinstance(text, str):
        raise Refusal("“text” must be a string.")
    zone, now = read_zone(case.get("tz")), read_now(case.get("now"))
    their_zone = read_zone(case["their_tz"], "their_tz") if case.get("their_tz") else None
    try:
        warning, text = split_warning(text)
        found = find_when(text, now, zone, their_zone=their_zone)
    except UnreadableWhen as error:
        return {"at": None, "error": str(error)}
    if found is None:
        return {"at": None, "error": "I found no time in that."}
    when, rest = found
    answer: dict[str, object] = {"at": when.at.astimezone(zone).isoformat(), "rest": rest}
    if warning:
        answer["warning"] = warned_at(when.at, warning, zone).astimezone(zone).isoformat()
    if when.repeat:
        times = [when.at]
        while len(times) <= _FURTHER_REPEATS and (following := when.repeat.next_before_end(times[-1], zone)):
            times.append(following)
        answer["then"] = [time.astimezone(zone).isoformat() for time in times[1:]]
    return answer


def read_zone(name: object, field: str = "tz") -> ZoneInfo:
    if name is None:
        return get_localzone()
    try:
        return ZoneInfo(str(name))
    except (KeyError, ValueError, OSError) as error:
        raise Refusal(f"“{field}” must be an IANA time zone, such as Europe/London.") from error


def read_now(text: object) -> datetime:
    if text is None:
        return datetime.now(UTC).replace(microsecond=0)
    refusal = Refusal("“now” must be an ISO time with an offset, such as 2027-01-13T10:30:00-05:00.")
    try:
        now = datetime.fromisoformat(str(text))
    except ValueError as error:
        raise refusal from error
    if now.tzinfo is None or now.year not in _YEARS:
        raise refusal
    return now
