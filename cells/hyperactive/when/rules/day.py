"""Rules for days and dates."""

import re
from dataclasses import replace

from cells.hyperactive.when.named_holidays import HOLIDAY
from cells.hyperactive.when.parts import (
    LAST,
    Edge,
    GrammarRule,
    Parts,
    Span,
    TimeOfDay,
    Trust,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.rules.span import span_of
from cells.hyperactive.when.words import (
    DIGIT_ORDINAL,
    MERIDIEM,
    MONTH,
    NEXT,
    ORDINAL,
    TOMORROW,
    WEEKDAY,
    WORD_DAY,
    WORD_ORDINAL,
    WORD_YEAR,
    month_number,
    number,
    weekday_number,
)

_PERIOD = r"(?P<unit>week|wk|month|quarter|qtr|year|yr)"
NAMED_MONTH = rf"(?P<month>{MONTH})"
_YEAR = (
    rf"(?:(?:,? (?:in|of)(?: the year)? |\.?, |\.? |[,/.-])(?P<year>(?:19|2\d)\d\d|'\d\d|{WORD_YEAR})"
    rf"(?!\s*{MERIDIEM}(?!\w)))?"
)
_COMING = rf"(?:(?:this|{NEXT}|(?:this |the )?coming) )?"
NTH_WORK_DAY = rf"(?:the )?(?P<nth>last|final|{ORDINAL}) (?:business|working|work|week)\s?day"
_NOT_A_CLOCK = rf"(?!\s*(?:{MERIDIEM}|o'?clock)(?!\w))"
EDGE_OF = r"(?:the )?(?P<edge>end|close|last day|start|beginning|first day)(?: |-)of(?: |-)"
NTH = (
    r"(?:(?:second|third|2nd|3rd|next)(?:(?: |-)(?:to|from)(?: the)?)?(?: |-)last|penultimate"
    r"|last|final|first|second|third|fourth|[1-4](?:st|nd|rd|th))"
)
NTH_WEEKDAY = rf"(?P<nth>{NTH}) (?P<days>{WEEKDAY})"
_DAY_RANGE = r"\d\d?(?:st|nd|rd|th)?-\d\d?(?:st|nd|rd|th)?"


def weekday_parts(match: re.Match[str]) -> Parts:
    days = [weekday_number(word) for word in re.findall(WEEKDAY, match["days"])]
    if re.search(r"-|\b(?:to|through|thru)\b", match["days"]):
        days = [(days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1)]
    return Parts(weekdays=frozenset(days))


def _next_weekday(match: re.Match[str]) -> Parts:
    return replace(weekday_parts(match), period=Span(1, Unit.WEEK))


def nth_weekday_parts(match: re.Match[str]) -> Parts:
    return replace(weekday_parts(match), nth=nth_number(match["nth"]))


def nth_number(words: str) -> int:
    """Of an NTH. The second to last is -2."""
    if words.startswith(("next", "penultimate")):
        return -2
    return int(number(words)) * (LAST if words.endswith(("last", "final")) else 1)


def _weekend(match: re.Match[str]) -> Parts:
    return Parts(weekdays=frozenset({5}), period=Span(1 if match.groupdict().get("next") else 0, Unit.WEEK))


def _period(match: re.Match[str]) -> Parts:
    return Parts(period=span_of(1 if match.groupdict().get("next") else 0, match["unit"]))


def edge_parts(match: re.Match[str]) -> Parts:
    return Parts(edge=Edge.START if match["edge"].startswith(("start", "begin", "first")) else Edge.END)


def _edge_of_period(match: re.Match[str]) -> Parts:
    return replace(_period(match), edge=edge_parts(match).edge)


def _end_of_period(match: re.Match[str]) -> Parts:
    return replace(_period(match), edge=Edge.END)


def _edge_of_month(match: re.Match[str]) -> Parts:
    return replace(date_parts(match), edge=edge_parts(match).edge)


def _edge_of_quarter(match: re.Match[str]) -> Parts:
    edge = edge_parts(match).edge
    return replace(
        date_parts(match), edge=edge, month=3 * int(match["quarter"]) - (0 if edge is Edge.END else 2)
    )


def date_parts(match: re.Match[str]) -> Parts:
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
    if text[0].isalpha():
        rest = re.sub(r"^(?:two\s+thousand|twenty)", "", text)
        return 2000 + (int(number(rest)) if rest else 0)
    return int(text) if len(text) == 4 else 2000 + int(text[-2:])


def _either_order(match: re.Match[str]) -> Parts:
    first, second = int(match["first"]), int(match["second"])
    month, day = sorted((first, second))
    if not (1 <= month <= 12 and day <= 31):
        raise UnreadableWhen(f"There is no such date as “{match[0]}”.")
    year = _full_year(match.groupdict().get("year"))
    if month != day and day <= 12:
        return Parts(month=first, month_day=second, year=year, either_order=match[0])
    return Parts(month_day=day, month=month, year=year)


def _holiday(match: re.Match[str]) -> Parts:
    period = Span(0 if match["which"] == "this" else 1, Unit.YEAR) if match["which"] else None
    return Parts(holiday=match["name"], year=_full_year(match["year"]), period=period)


def work_day_parts(match: re.Match[str]) -> Parts:
    if match["nth"] in ("last", "final"):
        return Parts(edge=Edge.END, nth_work_day=1)
    if (nth := int(number(match["nth"]))) > 20:
        raise UnreadableWhen("Not every month has one. Name the date.")
    return Parts(edge=Edge.START, nth_work_day=nth)


def _work_day_of_period(match: re.Match[str]) -> Parts | None:
    return work_day_parts(match).joined(_period(match))


def _work_day_of_month(match: re.Match[str]) -> Parts | None:
    return work_day_parts(match).joined(date_parts(match))


def _weekday_and_date(match: re.Match[str]) -> Parts | None:
    return weekday_parts(match).joined(date_parts(match))


def _coming_weekday(match: re.Match[str]) -> Parts:
    return replace(weekday_parts(match), not_today=True)


def _iso(match: re.Match[str]) -> Parts:
    hour, minute, second = (int(match[name] or 0) for name in ("hour", "minute", "second"))
    if hour > 23 or minute > 59 or second > 59:
        raise UnreadableWhen(f"There is no such time as “{match[0].upper()}”.")
    return replace(date_parts(match), clock=TimeOfDay(hour, minute, second), zone=match["zone"])


_ISO_DATE = r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"
_SLASHED = r"(?P<first>\d\d?)/(?P<second>\d\d?)"

DAY_RULES = (
    GrammarRule(r"(?:later (?:on )?)?(?:today|tdy)", Parts(offset=Span(0, Unit.DAY))),
    GrammarRule(TOMORROW, Parts(offset=Span(1, Unit.DAY))),
    GrammarRule(
        rf"(?:the )?{NEXT} (?:business|working|work|week)\s?day", Parts(offset=Span(1, Unit.WORK_DAY))
    ),
    GrammarRule(r"(?P<days>sat|sun)", weekday_parts, Trust.FINAL),
    GrammarRule(r"(?P<days>wed|mon)", weekday_parts, Trust.CLOSED),
    GrammarRule(rf"(?!(?:sat|sun|wed|mon)\b)(?P<days>{WEEKDAY})", weekday_parts),
    GrammarRule(rf"this (?P<days>{WEEKDAY})", weekday_parts),
    GrammarRule(rf"(?:this |the )?(?:up)?coming (?P<days>{WEEKDAY})", _coming_weekday),
    # Past 12 the number can't be an hour; the weekday then has to agree with it.
    GrammarRule(
        rf"(?P<days>{WEEKDAY}) (?P<day>1[3-9]|2\d|3[01])(?=\s*(?:$|[,;!?]|\.(?!\d))| at )", _weekday_and_date
    ),
    GrammarRule(
        rf"(?:(?:the )?{NEXT} |this )?(?P<name>{HOLIDAY}){_YEAR}(?: (?:of )?(?P<which>this|{NEXT}) year)?",
        _holiday,
        Trust.FINAL,
    ),
    GrammarRule(
        rf"{NTH_WORK_DAY} (?:of|in) (?:the )?(?:this |(?P<next>{NEXT}) )?{_PERIOD}", _work_day_of_period
    ),
    GrammarRule(rf"{NTH_WORK_DAY} (?:of|in) {NAMED_MONTH}{_YEAR}", _work_day_of_month),
    GrammarRule(rf"(?:later? (?:(?P<next>{NEXT})|in the)|late this) (?P<unit>week)", _end_of_period),
    GrammarRule(rf"{NEXT} (?P<days>{WEEKDAY})", _next_weekday),
    GrammarRule(
        rf"(?:last|(?:this )?past|previous) {WEEKDAY}(?! (?:of|in) )",
        Parts(problem="That day is in the past."),
    ),
    GrammarRule(rf"(?:the )?{NTH_WEEKDAY}(?= (?:of|in) )", nth_weekday_parts),
    GrammarRule(rf"the {NTH_WEEKDAY}", nth_weekday_parts, Trust.FINAL),
    GrammarRule(
        rf"(?:fifth|5th) {WEEKDAY} (?:of|in)", Parts(problem="Not every month has one. Name the date.")
    ),
    GrammarRule(
        rf"(?:(?:over|during|at|on|by|before) the|this(?: (?:up)?coming)?|(?P<next>{NEXT})) weekend", _weekend
    ),
    GrammarRule(r"(?:the )?weekend", _weekend, Trust.NEVER),
    GrammarRule(rf"(?:(?:later )?this|(?:early (?:in )?)?(?P<next>{NEXT})) {_PERIOD}", _period),
    GrammarRule(r"(?:in )?the (?P<next>following) (?P<unit>week|month)", _period, Trust.PAIRED),
    GrammarRule(r"in (?:the year )?(?P<year>20\d\d)", date_parts, Trust.PAIRED),
    GrammarRule(r"of the (?P<unit>month|quarter|year)", _period, Trust.PAIRED),
    GrammarRule(r"(?:the )?week after next", Parts(period=Span(2, Unit.WEEK))),
    GrammarRule(rf"{EDGE_OF}(?:the )?(?:this |(?P<next>{NEXT}) )?(?:work\s?)?{_PERIOD}", _edge_of_period),
    GrammarRule(r"eo(?P<unit>[wmqy])", _end_of_period),
    GrammarRule(r"(?P<unit>month|quarter|year)(?: |-)end", _end_of_period, Trust.CUED),
    GrammarRule(rf"{EDGE_OF}{NAMED_MONTH}{_YEAR}", _edge_of_month),
    GrammarRule(rf"{EDGE_OF}q(?P<quarter>[1-4]){_YEAR}", _edge_of_quarter),
    GrammarRule(r"the (?P<edge>last day)", edge_parts, Trust.PAIRED),
    GrammarRule(
        rf"{_COMING}{NAMED_MONTH}(?:\.?\s*|\s?[-/]\s?| the )(?P<day>{ORDINAL}|\d\d?){_NOT_A_CLOCK}{_YEAR}",
        date_parts,
    ),
    GrammarRule(rf"{NAMED_MONTH} (?P<day>{WORD_DAY}){_NOT_A_CLOCK}{_YEAR}", date_parts, Trust.CLOSED),
    GrammarRule(
        rf"(?:the )?(?P<day>{WORD_DAY}(?= of)|{WORD_ORDINAL})(?: of)? {NAMED_MONTH}{_YEAR}",
        date_parts,
        Trust.FINAL,
    ),
    GrammarRule(
        rf"(?P<year>20\d\d)(?:[-/.]|,? ){NAMED_MONTH}(?:[-/.]| )(?P<day>{ORDINAL}|\d\d?){_NOT_A_CLOCK}",
        date_parts,
    ),
    GrammarRule(rf"(?P<day>\d\d?)[-/.]{NAMED_MONTH}(?:[-/.](?P<year>(?:20)?\d\d))?", date_parts),
    GrammarRule(rf"{NAMED_MONTH}(?P<mark>[-/])(?P<day>\d\d?)(?P=mark)(?P<year>\d\d)", date_parts),
    GrammarRule(
        rf"(?:the )?(?P<day>{ORDINAL})(?: day)?(?= (?:of )?(?:this|{NEXT}) month| of the month)",
        date_parts,
        Trust.PAIRED,
    ),
    GrammarRule(
        rf"{_COMING}(?:the )?(?P<day>{DIGIT_ORDINAL}|{WORD_ORDINAL}(?=(?: day)? of))"
        rf"(?:(?: day)? of)? {NAMED_MONTH}{_YEAR}",
        date_parts,
    ),
    GrammarRule(
        rf"{_COMING}(?P<day>\d\d?)(?:\s*|-| of ){NAMED_MONTH}{_YEAR}(?! \d\d?\b(?![:.]\d){_NOT_A_CLOCK})",
        date_parts,
        Trust.CLOSED,
    ),
    GrammarRule(rf"the (?P<day>{DIGIT_ORDINAL})", date_parts, Trust.FINAL),
    GrammarRule(rf"the (?P<day>{WORD_ORDINAL})", date_parts, Trust.CUED),
    GrammarRule(rf"(?P<day>{ORDINAL})(?= of )", date_parts, Trust.PAIRED),
    GrammarRule(rf"(?P<day>{DIGIT_ORDINAL})", date_parts, Trust.CUED),
    GrammarRule(
        rf"{MONTH} {_DAY_RANGE}{_NOT_A_CLOCK}|{_DAY_RANGE} {MONTH}",
        Parts(problem="That names a range of days. Which one do you mean?"),
    ),
    GrammarRule(rf"(?:in )?{NAMED_MONTH}{_YEAR}", date_parts, Trust.CUED),
    GrammarRule(_ISO_DATE, date_parts),
    GrammarRule(
        rf"{_ISO_DATE}(?:t| )(?P<hour>\d\d):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?{_NOT_A_CLOCK}"
        r"(?P<zone>z|[+-]\d\d(?::?\d\d)?)?",
        _iso,
    ),
    GrammarRule(r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{4})", _either_order),
    GrammarRule(rf"{_SLASHED}/(?P<year>\d\d)", _either_order, Trust.FINAL),
    GrammarRule(rf"{_SLASHED}(?:,| of| in) (?P<year>20\d\d)", _either_order, Trust.FINAL),
    # "24/7" and scores such as "10/10" or "45/50" are dates only after a word like "by".
    GrammarRule(
        rf"(?!24/7|(\d+)/\1\b|(?:1[3-9]|[2-9]\d)/(?:1[3-9]|[2-9]\d)){_SLASHED}", _either_order, Trust.FINAL
    ),
    GrammarRule(_SLASHED, _either_order, Trust.CUED),
)
