"""Rules for repeats: "every other friday", "monthly", "weekdays"."""

import re
from dataclasses import replace

from cells.hyperactive.when.parts import (
    DayPart,
    Edge,
    GrammarRule,
    Parts,
    Span,
    TimeOfDay,
    Trust,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.rules.day import (
    EDGE_OF,
    NAMED_MONTH,
    NTH_WEEKDAY,
    NTH_WORK_DAY,
    date_parts,
    edge_parts,
    nth_weekday_parts,
    weekday_parts,
    work_day_parts,
)
from cells.hyperactive.when.rules.span import LONG_UNIT, SHORT_UNIT, span_of
from cells.hyperactive.when.words import (
    AMOUNT,
    COUNT,
    DIGIT_ORDINAL,
    FULL_WEEKDAY,
    NEXT,
    ORDINAL,
    WEEKDAY,
    number,
)

_AND = r"(?:\s*[,/]\s*(?:and |& )?| and | &(?:amp;)? )"
_THROUGH = r"(?:\s*-\s*| to | through | thru )"
_DAY_LIST = rf"(?P<days>{WEEKDAY}s?(?:{_THROUGH}{WEEKDAY}s?|(?:(?:{_AND}| )(?:every )?{WEEKDAY}s?){{0,6}}))"
_EVERY = r"(?:every|each)"
_INTERVAL = rf"(?: (?P<count>other|alternate|{ORDINAL}|{COUNT}))?"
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


def _every(match: re.Match[str]) -> Parts:
    found = match.groupdict()
    count = int(number(found.get("count") or "1"))
    if not 1 <= count <= 366:
        raise UnreadableWhen("A repeat needs a gap of 1 to 366 days, weeks or months.")
    if found.get("days"):
        return replace(weekday_parts(match), every=Span(count, Unit.WEEK))
    return Parts(every=span_of(count, match["unit"]))


def _every_day_part(match: re.Match[str]) -> Parts:
    return Parts(every=_DAILY, day_part=DayPart[match["part"].upper()])


def _every_date(match: re.Match[str]) -> Parts:
    return replace(
        date_parts(match), every=Span(1, Unit.YEAR if match.groupdict().get("month") else Unit.MONTH)
    )


def _every_nth_weekday(match: re.Match[str]) -> Parts:
    return replace(nth_weekday_parts(match), every=_MONTHLY)


def _every_edge(match: re.Match[str]) -> Parts:
    return replace(edge_parts(match), every=_MONTHLY)


def _every_work_day_of_month(match: re.Match[str]) -> Parts:
    return replace(work_day_parts(match), every=_MONTHLY)


def _lasting(match: re.Match[str]) -> Parts:
    count = number(match["count"] or "1")
    if count % 1 or not 1 <= count <= 3660:
        raise UnreadableWhen(f"I can’t count “{match[0]}”. Name the last day.")
    return Parts(lasting=span_of(int(count), match["unit"]))


def _times(match: re.Match[str]) -> Parts:
    if not 1 <= (times := int(number(match["count"]))) <= 1000:
        raise UnreadableWhen("A repeat can come 1 to 1,000 times.")
    return Parts(times=times)


def _rest_of(match: re.Match[str]) -> Parts:
    return Parts(end=Parts(period=span_of(0, match["unit"]), edge=Edge.END))


# These are only tried where the text has a repeat.
ENDING_RULES = (
    GrammarRule(r"until|'?till?|through|thru|ending|ends|up (?:to|until)", Parts(end=Parts()), Trust.PAIRED),
    GrammarRule(
        rf"for (?:the {NEXT} )?(?:(?P<count>{AMOUNT})\s*|(?<=xt\s))(?P<unit>{LONG_UNIT})",
        _lasting,
        Trust.CLOSED,
    ),
    GrammarRule(r"for the rest of (?:the|this) (?P<unit>week|month|quarter|year)", _rest_of),
    GrammarRule(rf"(?P<count>{COUNT}) (?:times|occurrences)", _times, Trust.PAIRED),
)
TO_LAST_DAY = GrammarRule("to", Parts(end=Parts()), Trust.PAIRED)  # after "from March 1"

REPEAT_RULES = (
    GrammarRule(rf"{NTH_WORK_DAY} (?:of|in) {_EVERY} month", _every_work_day_of_month),
    GrammarRule(rf"{_EVERY} {NTH_WORK_DAY} of (?:the|{_EVERY}) month", _every_work_day_of_month),
    GrammarRule(rf"(?:{_EVERY} month|monthly),? on {NTH_WORK_DAY}", _every_work_day_of_month),
    GrammarRule(rf"{_EVERY}{_INTERVAL} (?P<unit>{LONG_UNIT})", _every),
    GrammarRule(rf"{_EVERY} (?P<count>\d+)(?P<unit>{LONG_UNIT})", _every),
    GrammarRule(rf"once (?:a|per|every) (?P<unit>{LONG_UNIT})", _every, Trust.CLOSED),
    GrammarRule(rf"{_EVERY}(?: (?P<count>other|alternate))? {_DAY_LIST}", _every),
    GrammarRule(rf"(?={FULL_WEEKDAY}s){_DAY_LIST}", _every, Trust.FINAL),
    GrammarRule(
        rf"(?!mon(?:day)?-fri)(?={WEEKDAY}(?:{_AND}|{_THROUGH}){WEEKDAY}){_DAY_LIST}",
        weekday_parts,
        Trust.CLOSED,
    ),
    GrammarRule(r"(?P<unit>(?:business|working|work|week)\s?days)", _every, Trust.FINAL),
    GrammarRule(rf"{_EVERY} weekend", Parts(every=_WEEKLY, weekdays=frozenset({5}))),
    GrammarRule(r"weekends", Parts(every=_WEEKLY, weekdays=frozenset({5, 6})), Trust.CUED),
    GrammarRule(rf"{_EVERY} (?P<part>morning|afternoon|evening|night)", _every_day_part),
    GrammarRule(r"(?P<part>night)ly", _every_day_part, Trust.FINAL),
    GrammarRule("|".join(_ADVERBS), lambda match: Parts(every=_ADVERBS[match[0]]), Trust.FINAL),
    GrammarRule(rf"{_EVERY} {NTH_WEEKDAY} of (?:the|{_EVERY}) month", _every_nth_weekday),
    GrammarRule(rf"{EDGE_OF}{_EVERY} month", _every_edge),
    GrammarRule(
        rf"{_EVERY} (?:eom|month(?: |-)end|end of (?:the )?month)", Parts(every=_MONTHLY, edge=Edge.END)
    ),
    GrammarRule(
        rf"{_EVERY} (?:eow|end of (?:the )?week)",
        Parts(every=_WEEKLY, weekdays=frozenset({4}), day_part=DayPart.END_OF_DAY),
    ),
    GrammarRule(
        rf"{_EVERY} (?:eod|cob|end of (?:the )?day)", Parts(every=_DAILY, day_part=DayPart.END_OF_DAY)
    ),
    GrammarRule(rf"{_EVERY} noon", Parts(every=_DAILY, clock=TimeOfDay(12))),
    GrammarRule(r"(?P<days>mon(?:day)?-fri(?:day)?)", _every, Trust.FINAL),
    GrammarRule(rf"{_EVERY} (?P<day>{ORDINAL}) of (?:the|{_EVERY}) month", _every_date),
    GrammarRule(rf"{_EVERY} (?P<day>{DIGIT_ORDINAL})", _every_date, Trust.CLOSED),
    GrammarRule(rf"{_EVERY} {NAMED_MONTH} (?P<day>{ORDINAL}|\d\d?)", _every_date),
    GrammarRule(rf"{_EVERY} (?P<day>{ORDINAL}|\d\d?)(?: of)? {NAMED_MONTH}", _every_date),
    GrammarRule(r"(?:starting|beginning)(?: from)?|from", Parts(start=Parts()), Trust.PAIRED),
    GrammarRule(
        rf"{_EVERY} (?:{ORDINAL}|last) {WEEKDAY}",
        Parts(problem="That is ambiguous. Say “every other Friday” or “2nd Friday of every month”."),
    ),
    GrammarRule(
        r"(?:bi|semi)-?(?:weekly|monthly|annually)|twice (?:a|per) (?:day|week|month|year)",
        Parts(problem="That repeat is ambiguous. Say “every 2 weeks” or “every Monday and Thursday”."),
        Trust.FINAL,
    ),
    GrammarRule(
        rf"{_EVERY} (?:(?:other|half(?: an)?|few|{COUNT})\s*)?{SHORT_UNIT}|hourly",
        Parts(problem="I can repeat something once a day at most."),
        Trust.CLOSED,
    ),
)
