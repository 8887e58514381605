"""The day that a promise names. People promise loosely, and an offer shows its reading before any tap."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from cells.hyperactive.when import UnreadableWhen, When, WhenReader
from cells.hyperactive.when.sentences import phrases_in
from cells.hyperactive.when.words import MONTH, TOMORROW, WEEKDAY, fold, pattern

_MAY_NAME_A_TIME = pattern(
    rf"\b(?:to(?:day|night|nite)|tdy|{TOMORROW}|{WEEKDAY}|(?!may){MONTH}|morning|afternoon|arvo|evening|noon"
    r"|midnight|lunch|dinner|after work|first thing|eo[dwmqy]|cob"
    r"|(?:week|wk|month|quarter|year|day)(?:end)?s?"
    r"|h(?:ou)?rs?|min(?:ute)?s?|(?:by|at|before|may|in) \d+\w*|\d+\s?[ap]m|\d+(?:st|nd|rd|th)|\d+[:/-]\d+)\b"
)
_LEAD = r"(?:(?:by|before|for|on|in|within|over|during|at|until|some\s?time|later(?: on)?|early|late) ){0,3}"
_FEW = r"(?:(?:a |the (?:next|coming) )?(?:few|couple(?: of)?|several)|the (?:next|coming))"
# Loose phrases, and what the grammar is given for each.
_LOOSE = tuple(
    (pattern(rf"\b{_LEAD}(?:{source})(?![\w'])"), meant)
    for source, meant in (
        (r"(?:in|within|over) (?:a|the next) day or (?:so|two|2)", "in 2 days"),
        (rf"(?:in|within|over) {_FEW} days", "in 3 days"),
        (rf"(?:in|within|over) (?:{_FEW} weeks|(?:a|the next) week or (?:two|2))", "in 2 weeks"),
        (rf"(?:in|within|over) (?:{_FEW} h(?:ou)?rs|(?:an|the next) hour or (?:two|2))", "in 3 hours"),
        (r"(?:later|late|(?:the )?(?:middle|end) of) next week", "end of next week"),
        (r"(?:in|within|over) the (?:next|coming) week", "in 1 week"),
        (r"mid(?:-| )?next week", "next wednesday"),
        (r"(?:(?:later )?(?:in|during)|(?:by|before)(?: the)? end of) the week", "end of week"),
        (r"(?:(?:the )?end of )?(?:the|this|this coming) week-?end", "this weekend"),
        (r"(?:first thing )?in the (?:morning|am)|first thing(?! \w)", "tomorrow morning"),
        (r"after (?:work|dinner)|in the evening|tonite", "this evening"),
        (r"after lunch|in the afternoon|this arvo", "this afternoon"),
        (r"later in the day|before i leave|before the day is (?:out|over)", "today"),
    )
)
# In a task the grammar is wary of these: after "the" or before "or so" they may describe something.
_PLAIN_DAY = pattern(
    rf"\b{_LEAD}(?:today|tonight|{TOMORROW}|this (?:morning|afternoon|evening|week)|next week)(?![\w'])"
)
_BEFORE_AN_EVENT = pattern(rf"\b(?:before|by|ahead of) (?P<day>{WEEKDAY}|{TOMORROW})'s")
_TOPIC = pattern(r"\b(?:from|since|about|of|than|earlier|last) $")
_PRESENT = pattern(r"\b(?:now|right away|immediately|every|each|daily|weekly|monthly|in a sec(?:ond)?)\b")
_TODAY = pattern(r"\b(?:today|tonight|this (?:morning|afternoon|evening|week|weekend)|eo[dw]|end of)\b")
_PART_OF_THE_TIME = re.compile(r"(?i)\b(?:or|either|probably|hopefully|first thing|later|early) $")
_LEFT_OF_TODAY = timedelta(hours=2)


@dataclass(frozen=True)
class TimeWords:
    start: int
    end: int
    meant: str
    """In words that the grammar reads."""
    is_part_of_task: bool = False
    """As in "before Friday's call"."""


def may_name_a_time(text: str) -> bool:
    """A quick test that most messages fail."""
    return _MAY_NAME_A_TIME.search(text.lower()) is not None


def times_in(sentence: str) -> list[TimeWords]:
    """In order. Where two overlap, the longer stands."""
    folded = fold(sentence)
    kept: list[TimeWords] = []
    for each in sorted(_readings(folded), key=lambda each: each.start - each.end):
        if all(each.end <= other.start or other.end <= each.start for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)


def _readings(folded: str) -> Iterator[TimeWords]:
    for rule, meant in _LOOSE:
        yield from (TimeWords(*found.span(), meant) for found in rule.finditer(folded))
    for pieces in phrases_in(folded):
        start, end = pieces[0].start, pieces[-1].end
        if not _PRESENT.search(folded, start, end):
            yield TimeWords(start, end, folded[start:end])
    for found in _BEFORE_AN_EVENT.finditer(folded):
        yield TimeWords(*found.span(), found["day"], is_part_of_task=True)
    for found in _PLAIN_DAY.finditer(folded):
        if not _TOPIC.search(folded, 0, found.start()):
            yield TimeWords(*found.span(), re.sub(rf"^{_LEAD}", "", found[0]))


def without_times(text: str, times: Sequence[TimeWords]) -> str:
    for each in reversed(times):
        if not each.is_part_of_task:
            text = f"{_PART_OF_THE_TIME.sub('', text[: each.start])} {text[each.end :]}"
    return " ".join(text.split()).replace(" ,", ",")


def due(words: list[str], reader: WhenReader) -> When | None:
    """The first of a clause's times that can be read, joined with the next if they make one time."""
    for meant in (*([" ".join(words[:2])] if words[1:] else []), *words):
        with suppress(UnreadableWhen):
            return reader.read(meant)
        if meant in words and _TODAY.search(meant):
            return _before_the_day_ends(reader)
    return None


def _before_the_day_ends(reader: WhenReader) -> When | None:
    """Written at six, "this afternoon" is still a promise for today."""
    last_minute = datetime.combine(reader.today, time(23, 59), reader.zone)
    at = min(reader.now.astimezone(UTC) + _LEFT_OF_TODAY, last_minute).astimezone(reader.zone)
    with suppress(UnreadableWhen):
        return reader.read(f"today {at:%I:%M%p}")
    return None
