"""Rules for days, dates and repeats."""

import re
from dataclasses import replace

from cells.hyperactive.when.parts import (
    LAST,
    Clock,
    DayPart,
    Edge,
    Parts,
    Rule,
    Span,
    Trust,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.span_rules import LONG_UNIT, SHORT_UNIT, span_of
from cells.hyperactive.when.words import (
    COUNT,
    DIGIT_ORDINAL,
    FULL_WEEKDAY,
    MERIDIEM,
    MONTH,
    MONTH_NAMES,
    NEXT,
    ORDINAL,
    TOMORROW,
    WEEKDAY,
    WORD_ORDINAL,
    month_number,
    number,
    weekday_number,
)

_PERIOD = r"(?P<unit>week|wk|month|quarter|qtr|year|yr)"
_MONTH = rf"(?P<month>{MONTH})"
_YEAR = rf"(?:(?:, | |,|-)(?P<year>(?:19|2\d)\d\d|'\d\d)(?!\s*{MERIDIEM}))?"
_NOT_A_CLOCK = rf"(?!\s*(?:{MERIDIEM}|o'?clock)(?!\w))"
_AND = r"(?:\s*[,/]\s*(?:and |& )?| and | &(?:amp;)? )"
_THROUGH = r"(?:\s*-\s*| to | through | thru )"
_DAY_LIST = rf"(?P<days>{WEEKDAY}s?(?:{_THROUGH}{WEEKDAY}s?|(?:(?:{_AND}| ){WEEKDAY}s?){{0,6}}))"
_EVERY = r"(?:every|each)"
_INTERVAL = rf"(?: (?P<count>other|alternate|{ORDINAL}|{COUNT}))?"
_EDGE = r"(?:the )?(?P<edge>end|close|last day|start|beginning|first day)(?: |-)of(?: |-)"
_NTH = rf"(?:the )?(?P<nth>last|first|second|third|fourth|[1-4](?:st|nd|rd|th)) (?P<days>{WEEKDAY})"
_DAILY, _WEEKLY, _MONTHLY = Span(1, Unit.DAY), Span(1, Unit.WEEK), Span(1, Unit.MONTH)
_ADVERBS = {
    "daily": _DAILY,
    "everyday": _DAILY,
    "weekly": _WEEKLY,
    "fortnightly": Span(2, Unit.WEEK),
    "monthly": _MONTHLY,
    "quarterly": Span(1, Unit.QUARTER),
    "yearly": Span(1, Unit.YEAR),
    "annually": Span(1, Unit.YEAR),
}


def _weekdays(match: re.Match[str]) -> Parts:
    days = [weekday_number(word) for word in re.findall(WEEKDAY, match["days"])]
    if re.search(r"-|\b(?:to|through|thru)\b", match["days"]):
        days = [(days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1)]
    return Parts(weekdays=frozenset(days))


def _next_weekday(match: re.Match[str]) -> Parts:
    return replace(_weekdays(match), period=_WEEKLY)


def _nth_weekday(match: re.Match[str]) -> Parts:
    return replace(_weekdays(match), nth=LAST if match["nth"] == "last" else int(number(match["nth"])))


def _weekend(match: re.Match[str]) -> Parts:
    return Parts(weekdays=frozenset({5}), period=Span(1 if match["next"] else 0, Unit.WEEK))


def _period(match: re.Match[str]) -> Parts:
    return Parts(period=span_of(1 if match.groupdict().get("next") else 0, match["unit"]))


def _edge(match: re.Match[str]) -> Parts:
    return Parts(edge=Edge.START if match["edge"].startswith(("start", "begin", "first")) else Edge.END)


def _edge_of_period(match: re.Match[str]) -> Parts:
    return replace(_period(match), edge=_edge(match).edge)


def _end_of_period(match: re.Match[str]) -> Parts:
    return replace(_period(match), edge=Edge.END)


def _edge_of_month(match: re.Match[str]) -> Parts:
    return replace(_date(match), edge=_edge(match).edge)


def _edge_of_quarter(match: re.Match[str]) -> Parts:
    edge = _edge(match).edge
    return replace(_date(match), edge=edge, month=3 * int(match["quarter"]) - (0 if edge is Edge.END else 2))


def _date(match: re.Match[str]) -> Parts:
    day, month, year = (match.groupdict().get(name) for name in ("day", "month", "year"))
    parts = Parts(
        month_day=int(number(day)) if day else None,
        month=(int(month) if month.isdigit() else month_number(month)) if month else None,
        year=_full_year(year),
    )
    if parts.month_day not in (None, *range(1, 32)) or parts.month not in (None, *range(1, 13)):
        raise UnreadableWhen(f"There is no such date as “{match[0]}”.")
    return parts


def _full_year(text: str | None) -> int | None:
    if not text:
        return None
    return int(text) if len(text) == 4 else 2000 + int(text[-2:])


def _either_order(match: re.Match[str]) -> Parts:
    first, second = int(match["first"]), int(match["second"])
    month, day = sorted((first, second))
    if not (1 <= month <= 12 and day <= 31):
        raise UnreadableWhen(f"There is no such date as “{match[0]}”.")
    if month != day and day <= 12:
        raise UnreadableWhen(
            f"“{match[0]}” is ambiguous: {MONTH_NAMES[first - 1]} {second} "
            f"or {first} {MONTH_NAMES[second - 1]}? Write the month as a word."
        )
    return Parts(month_day=day, month=month, year=_full_year(match.groupdict().get("year")))


def _iso(match: re.Match[str]) -> Parts:
    hour, minute, second = (int(match[name] or 0) for name in ("hour", "minute", "second"))
    if hour > 23 or minute > 59 or second > 59:
        raise UnreadableWhen(f"There is no such time as “{match[0].upper()}”.")
    return replace(_date(match), clock=Clock(hour, minute, second), zone=match["zone"])


def _every(match: re.Match[str]) -> Parts:
    found = match.groupdict()
    count = int(number(found.get("count") or "1"))
    if not 1 <= count <= 366:
        raise UnreadableWhen("A repeat needs a gap of 1 to 366 days, weeks or months.")
    if found.get("days"):
        return replace(_weekdays(match), every=Span(count, Unit.WEEK))
    return Parts(every=span_of(count, match["unit"]))


def _every_day_part(match: re.Match[str]) -> Parts:
    return Parts(every=_DAILY, day_part=DayPart[match["part"].upper()])


def _every_date(match: re.Match[str]) -> Parts:
    return replace(_date(match), every=Span(1, Unit.YEAR if match.groupdict().get("month") else Unit.MONTH))


def _refused(reason: str) -> Parts:
    return Parts(problem=reason)


_ISO_DATE = r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"
_SLASHED = r"(?P<first>\d\d?)/(?P<second>\d\d?)"

DAY_RULES = (
    Rule(r"(?:later )?(?:today|tdy)", Parts(offset=Span(0, Unit.DAY))),
    Rule(TOMORROW, Parts(offset=_DAILY)),
    Rule(rf"(?:the )?{NEXT} (?:business|working|work)\s?day", Parts(offset=Span(1, Unit.WORK_DAY))),
    Rule(r"(?P<days>sat|sun)", _weekdays, Trust.FINAL),
    Rule(r"(?<!\bto\s)(?P<days>wed|mon)", _weekdays, Trust.CLOSED),
    Rule(rf"(?!(?:sat|sun|wed|mon)\b)(?P<days>{WEEKDAY})", _weekdays),
    Rule(rf"(?:this (?:coming )?|(?:the )?(?:up)?coming )(?P<days>{WEEKDAY})", _weekdays),
    Rule(rf"{NEXT} (?P<days>{WEEKDAY})", _next_weekday),
    Rule(rf"(?:last|(?:this )?past|previous) {WEEKDAY}", _refused("That day is in the past.")),
    Rule(rf"{_NTH}(?= (?:of|in) )", _nth_weekday),
    Rule(rf"(?:(?:over|at|on|by|before) the|this|(?P<next>{NEXT})) weekend", _weekend),
    Rule(rf"(?:(?:the )?weekend)(?P<next>)", _weekend, Trust.NEVER),
    Rule(rf"(?:(?:later )?this|(?:early )?(?P<next>{NEXT})) {_PERIOD}", _period),
    Rule(r"of the (?P<unit>month)", _period, Trust.PAIRED),
    Rule(r"(?:the )?week after next", Parts(period=Span(2, Unit.WEEK))),
    Rule(rf"{_EDGE}(?:the )?(?:this |(?P<next>{NEXT}) )?(?:work\s?)?{_PERIOD}", _edge_of_period),
    Rule(r"eo(?P<unit>[wmqy])", _end_of_period),
    Rule(r"(?P<unit>month|quarter|year)(?: |-)end", _end_of_period, Trust.CUED),
    Rule(rf"{_EDGE}{_MONTH}{_YEAR}", _edge_of_month),
    Rule(rf"{_EDGE}q(?P<quarter>[1-4]){_YEAR}", _edge_of_quarter),
    Rule(rf"{_EDGE}(?={_EVERY} month)(?:{_EVERY} month)", lambda m: replace(_edge(m), every=_MONTHLY)),
    Rule(r"the (?P<edge>last day)", _edge, Trust.PAIRED),
    Rule(rf"{_MONTH}(?:\.?\s*|-| the )(?P<day>{ORDINAL}|\d\d?){_NOT_A_CLOCK}{_YEAR}", _date),
    Rule(rf"(?:the )?(?P<day>{DIGIT_ORDINAL}|{WORD_ORDINAL}(?= of))(?: of)? {_MONTH}{_YEAR}", _date),
    Rule(
        rf"(?P<day>\d\d?)(?:\s*|-| of ){_MONTH}{_YEAR}(?! \d\d?\b(?![:.]\d){_NOT_A_CLOCK})",
        _date,
        Trust.CLOSED,
    ),
    Rule(rf"the (?P<day>{DIGIT_ORDINAL})", _date, Trust.FINAL),
    Rule(rf"the (?P<day>{WORD_ORDINAL})|(?P<bare>{DIGIT_ORDINAL})", lambda m: _month_day(m), Trust.CUED),
    Rule(rf"(?:in )?{_MONTH}{_YEAR}", _date, Trust.CUED),
    Rule(_ISO_DATE, _date),
    Rule(
        rf"{_ISO_DATE}(?:t| )(?P<hour>\d\d):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?{_NOT_A_CLOCK}"
        r"(?P<zone>z|[+-]\d\d(?::?\d\d)?)?",
        _iso,
    ),
    Rule(r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{4})", _either_order),
    Rule(rf"{_SLASHED}/(?P<year>\d\d)", _either_order, Trust.FINAL),
    # "24/7" and scores such as "10/10" or "45/50" are dates only after a word like "by".
    Rule(rf"(?!24/7|(\d+)/\1\b|(?:1[3-9]|[2-9]\d)/(?:1[3-9]|[2-9]\d)){_SLASHED}", _either_order, Trust.FINAL),
    Rule(_SLASHED, _either_order, Trust.CUED),
)


def _month_day(match: re.Match[str]) -> Parts:
    return Parts(month_day=int(number(match["day"] or match["bare"])))


REPEAT_RULES = (
    Rule(rf"{_EVERY}{_INTERVAL} (?P<unit>{LONG_UNIT})", _every),
    Rule(rf"{_EVERY} (?P<count>\d+)(?P<unit>{LONG_UNIT})", _every),
    Rule(rf"once (?:a|per|every) (?P<unit>{LONG_UNIT})", _every, Trust.CLOSED),
    Rule(rf"{_EVERY}(?: (?P<count>other|alternate))? {_DAY_LIST}", _every),
    Rule(rf"(?={FULL_WEEKDAY}s){_DAY_LIST}", _every, Trust.FINAL),
    Rule(rf"(?={WEEKDAY}(?:{_AND}|{_THROUGH}){WEEKDAY}){_DAY_LIST}", _weekdays, Trust.CLOSED),
    Rule(r"(?P<unit>(?:business|working|work|week)\s?days)", _every, Trust.FINAL),
    Rule(rf"{_EVERY} weekend", Parts(every=_WEEKLY, weekdays=frozenset({5}))),
    Rule(r"weekends", Parts(every=_WEEKLY, weekdays=frozenset({5, 6})), Trust.CUED),
    Rule(rf"{_EVERY} (?P<part>morning|afternoon|evening|night)", _every_day_part),
    Rule(r"(?P<part>night)ly", _every_day_part, Trust.FINAL),
    Rule("|".join(_ADVERBS), lambda match: Parts(every=_ADVERBS[match[0]]), Trust.FINAL),
    Rule(rf"{_EVERY} {_NTH} of (?:the|{_EVERY}) month", lambda m: replace(_nth_weekday(m), every=_MONTHLY)),
    Rule(rf"{_EVERY} (?P<day>{ORDINAL}) of (?:the|{_EVERY}) month", _every_date),
    Rule(rf"{_EVERY} (?P<day>{DIGIT_ORDINAL})", _every_date, Trust.CLOSED),
    Rule(rf"{_EVERY} {_MONTH} (?P<day>{ORDINAL}|\d\d?)", _every_date),
    Rule(rf"{_EVERY} (?P<day>{ORDINAL}|\d\d?)(?: of)? {_MONTH}", _every_date),
    Rule(_NTH.replace("(?:the )?", "the "), _nth_weekday, Trust.PAIRED),
    Rule(r"(?:starting|beginning)(?: from)?", Parts(start=Parts()), Trust.PAIRED),
    Rule(
        rf"{_EVERY} (?:{ORDINAL}|last) {WEEKDAY}",
        _refused("That repeat is ambiguous. Say “every other Friday” or “the 2nd Friday of every month”."),
    ),
    Rule(
        r"(?:bi|semi)-?(?:weekly|monthly|annually)|twice (?:a|per) (?:day|week|month|year)",
        _refused("That repeat is ambiguous. Say “every 2 weeks” or “every Monday and Thursday”."),
        Trust.FINAL,
    ),
    Rule(
        rf"{_EVERY} (?:(?:other|half(?: an)?|few|{COUNT})\s*)?{SHORT_UNIT}|hourly",
        _refused("I can repeat something once a day at most."),
        Trust.CLOSED,
    ),
)
