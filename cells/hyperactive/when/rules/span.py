"""Rules for lengths of time: "in 2 hours", "3 days from now", "a week from"."""

import re
from datetime import timedelta

from cells.hyperactive.when.parts import (
    MONTHS_IN,
    TOO_FAR,
    GrammarRule,
    Parts,
    Span,
    Trust,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.words import AMOUNT, HOUR, MERIDIEM, TOMORROW, WEEKDAY, number, pattern

SHORT_UNIT = r"(?:seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h)"
LONG_UNIT = (
    r"(?:(?:business|working|work|week|biz)\s?days?|days?|d|weeks?|wks?|w|fortnights?"
    r"|months?|mths?|mos?|quarters?|qtrs?|years?|yrs?|y)"
)
_UNIT = rf"(?:{LONG_UNIT}|{SHORT_UNIT})(?![a-z])"
_TERM = pattern(rf"(?P<amount>{AMOUNT})\s*(?:more )?(?P<unit>{_UNIT})(?P<half> and (?:a )?half(?! {_UNIT}))?")
_ONE = rf"{AMOUNT}\s*(?:more )?{_UNIT}(?: and (?:a )?half)?"
LENGTH = rf"(?P<length>{_ONE}(?:(?:,? and |,?\s*+(?!an? )){_ONE}){{0,3}}|\d\d?h[0-5]\d|a quarter of an hour)"
_IN = r"(?:in|within|after) (?:about |around |roughly |another |exactly |~)?"
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_DAYS = {Unit.DAY: 1, Unit.WEEK: 7}
_LONGEST = timedelta(days=100 * 366)


def span_of(count: int, word: str) -> Span:
    """`word` is a LONG_UNIT."""
    if word.startswith("f"):
        return Span(2 * count, Unit.WEEK)
    if "day" in word and not word.startswith("d"):
        return Span(count, Unit.WORK_DAY)
    units = {"d": Unit.DAY, "w": Unit.WEEK, "m": Unit.MONTH, "q": Unit.QUARTER, "y": Unit.YEAR}
    return Span(count, units[word[0]])


def length_of(text: str) -> timedelta | Span:
    text = re.sub(r"(?<=h)(\d\d)$", r"\1m", re.sub(r"a\s+quarter\s+of\s+an\s+hour", "15m", text))
    terms = [(number(t["amount"]) + (0.5 if t["half"] else 0), t["unit"]) for t in _TERM.finditer(text)]
    seconds = sum(amount * _SECONDS[word[0]] for amount, word in terms if re.fullmatch(SHORT_UNIT, word))
    spans = [(amount, span_of(1, word)) for amount, word in terms if not re.fullmatch(SHORT_UNIT, word)]
    days = sum(amount * span.count * _DAYS.get(span.unit, 0) for amount, span in spans)
    months = sum(amount * MONTHS_IN.get(span.unit, 0) for amount, span in spans)
    if seconds / 86400 + days + months * 30 > _LONGEST.days:
        raise UnreadableWhen(TOO_FAR)
    units = {span.unit for _, span in spans}
    if len(terms) == 1 and spans and spans[0][0] % 1 == 0:
        return Span(int(spans[0][0]) * spans[0][1].count, spans[0][1].unit)
    if units <= _DAYS.keys() and len(spans) < len(terms):
        return timedelta(days=days, seconds=seconds)
    if units <= _DAYS.keys() and days % 1 == 0:
        return Span(int(days), Unit.DAY)
    if units <= MONTHS_IN.keys() and months % 1 == 0 and not seconds:
        return Span(int(months), Unit.MONTH)
    raise UnreadableWhen(f"“{text}” doesn’t come to one clear day. Say it in days or hours.")


def _from_now(match: re.Match[str]) -> Parts:
    length = length_of(match["length"])
    return Parts(offset=length) if isinstance(length, Span) else Parts(elapsed=length)


def _shift(match: re.Match[str]) -> Parts:
    length = length_of(match["length"] or f"1 {match['unit']}")
    if not isinstance(length, Span):
        raise UnreadableWhen(f"I can’t count “{match[0]}” another time. Name the time itself.")
    is_back = match.groupdict().get("way", "before") == "before"
    return Parts(shift=Span(-length.count, length.unit) if is_back else length)


def _before_clock(match: re.Match[str]) -> Parts | None:
    length = length_of(match["length"])
    return None if isinstance(length, Span) else Parts(earlier=length)


def _past(match: re.Match[str]) -> Parts:
    return Parts(problem=f"“{match[0]}” is in the past.")


def _vague(match: re.Match[str]) -> Parts:
    return Parts(problem=f"“{match[0]}” is too vague for me. Name a day or a number.")


_FEW = rf"(?:(?:a )?few|several|some) {_UNIT}"

SPAN_RULES = (
    GrammarRule(r"right (?:now|away)", Parts(elapsed=timedelta()), Trust.CLOSED),
    GrammarRule(r"now|immediately", Parts(elapsed=timedelta()), Trust.FINAL),
    GrammarRule(rf"{_IN}(?P<length>\d+\s?[ms])", _from_now, Trust.CLOSED),
    GrammarRule(rf"{_IN}(?P<length>a (?:second|quarter))", _from_now, Trust.FINAL),
    GrammarRule(rf"(?:{_IN}|(?:in|within) the next ){LENGTH}(?:'s?)?(?: time| or so)?", _from_now),
    GrammarRule(rf"(?:{_IN})?{LENGTH} from now", _from_now),
    GrammarRule(rf"{LENGTH} (?:later|hence)", _from_now, Trust.FINAL),
    GrammarRule(r"within the hour", Parts(elapsed=timedelta(hours=1))),
    GrammarRule(
        rf"(?P<length>{AMOUNT} (?:weeks?|fortnight))(?= (?P<way>on(?= {WEEKDAY})|today|{TOMORROW}))",
        _shift,
        Trust.PAIRED,
    ),
    GrammarRule(rf"(?!\d\dh\d\d\b)(?:\+|for )?{LENGTH}", _from_now, Trust.NEVER),
    GrammarRule(
        rf"{LENGTH} (?:before|prior to)(?= (?:{HOUR}(?::\d\d|\s*{MERIDIEM}\b)|noon|midnight))", _before_clock
    ),
    GrammarRule(rf"{LENGTH} (?:prior to|ahead of)", _shift, Trust.PAIRED),
    GrammarRule(
        rf"(?:(?:in )?{LENGTH}|(?:the )?(?P<unit>day|week)) (?P<way>from|after|before)", _shift, Trust.PAIRED
    ),
    GrammarRule(rf"(?:{LENGTH}|{_FEW}) ago|yesterday|last (?:night|week|weekend|month|quarter|year)", _past),
    GrammarRule(rf"{_IN}(?:the next )?(?:{_FEW}|{AMOUNT}(?:\s*-\s*| to | or ){_ONE})", _vague),
)
