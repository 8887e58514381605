"""Slack's `<!date^…>` tokens, in a reader's zone."""

import re
from datetime import datetime

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_UNITS = (("year", 365 * 86400), ("month", 30 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


def format_date(timestamp: int, pattern: str, now: datetime) -> str:
    """Fills in `pattern` in the zone of `now`. Raises KeyError for a token that Slack does not have."""
    moment = datetime.fromtimestamp(timestamp, now.tzinfo)
    year = f", {moment.year}" if abs((moment - now).days) > 182 else ""
    hour = moment.hour % 12 or 12
    days = {
        "date": f"{moment:%B} {_ordinal(moment.day)}{year}",
        "date_short": f"{moment:%b} {moment.day}{year}",
        "date_long": f"{moment:%A, %B} {_ordinal(moment.day)}{year}",
    }
    near = _NEAR_DAYS.get((moment.date() - now.date()).days)
    tokens = {
        **days,
        **{f"{name}_pretty": near or day for name, day in days.items()},
        "date_num": f"{moment:%Y-%m-%d}",
        "date_slash": f"{moment:%m/%d/%Y}",
        "time": f"{hour}:{moment:%M %p}",
        "time_secs": f"{hour}:{moment:%M:%S %p}",
        "ago": _ago(now.timestamp() - timestamp),
    }
    return re.sub(r"\{(\w+)\}", lambda match: tokens[match[1]], pattern)


def _ordinal(day: int) -> str:
    suffix = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"{day}{suffix}"


def _ago(seconds: float) -> str:
    for unit, length in _UNITS:
        if count := int(abs(seconds) // length):
            span = f"{count} {unit}{'s' if count > 1 else ''}"
            return f"{span} ago" if seconds > 0 else f"in {span}"
    return "just now"
