"""Reads how long before its time an item is announced: "15 min before", "2 days ahead"."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cells.hyperactive.when.parts import Span, Unit, UnreadableWhen
from cells.hyperactive.when.rules.span import LENGTH, length_of
from cells.hyperactive.when.words import fold, pattern

NO_WARNING = timedelta()
LONGEST_WARNING = timedelta(days=366)
_LONGEST_WORDS = 100
_DAYS_IN = {Unit.DAY: 1, Unit.WEEK: 7, Unit.MONTH: 30}
_NOUN = r"(?:warning|heads(?: |-)?up|notice|reminder|alert)"
_ASKING = (
    rf"(?:(?:warn|remind|alert|ping|tell|notify|nudge) me|(?:with|give me)(?: an?)?(?: {_NOUN})?|{_NOUN}:?)"
)
_AHEAD = (
    r"(?:before(?:\s?hand| it(?:'s due| is due| starts)?| that| then)?|prior|early|earlier|in advance"
    rf"|ahead(?: of (?:time|it|that))?|(?:of )?{_NOUN})"
)
_HOW_LONG = rf"(?:(?:for|to|about|at least|a) ){{0,2}}(?:{LENGTH}(?:'s?)?|(?:the )?(?P<unit>day|week|hour))"
_WARNING = pattern(rf"(?:{_ASKING} )?{_HOW_LONG}(?: (?P<ahead>{_AHEAD}))?")
_NONE = pattern(rf"none|off|never|0|(?:no|without(?: an?)?) {_NOUN}")
_AT_THE_END = pattern(
    rf"(?:^|[,;.]? )\(?(?:(?:and|but) )?(?P<words>{_ASKING} {_HOW_LONG} {_AHEAD})\)?[.!]?\s*$"
)


def read_warning(text: str) -> timedelta:
    """The whole of `text`. A month is 30 days. Raises UnreadableWhen, naming the cause."""
    words = _words(text)
    if _NONE.fullmatch(words):
        return NO_WARNING
    if not (match := _WARNING.fullmatch(words)):
        raise UnreadableWhen(
            f"I can’t read “{text[:60]}” as a warning. Try “15 min before” or “2 days before”."
        )
    length = length_of(match["length"] or f"1 {match['unit']}")
    if isinstance(length, Span):
        if length.unit not in _DAYS_IN:
            raise UnreadableWhen("Give the warning in minutes, hours, days, weeks or months.")
        length = timedelta(days=length.count * _DAYS_IN[length.unit])
    if not timedelta(minutes=1) <= length <= LONGEST_WARNING:
        raise UnreadableWhen("A warning can come from a minute to a year before.")
    return timedelta(minutes=length // timedelta(minutes=1))


def warned_at(due_at: datetime, warning: timedelta, zone: ZoneInfo) -> datetime:
    """Whole days keep the time on the clock, though the clocks change between."""
    clocks = UTC if warning % timedelta(days=1) else zone
    return (due_at.astimezone(clocks) - warning).astimezone(UTC)


def is_warning(text: str) -> bool:
    match = _WARNING.fullmatch(_words(text))
    return bool(match and match["ahead"])


def split_warning(text: str) -> tuple[timedelta | None, str]:
    """A closing "warn me 2 days before", and the text without it."""
    found = _AT_THE_END.search(fold(text), max(0, len(text) - _LONGEST_WORDS))
    return (read_warning(found["words"]), text[: found.start()]) if found else (None, text)


def _words(text: str) -> str:
    return fold(text).strip(" \"'.,!()") if len(text) <= _LONGEST_WORDS else ""
