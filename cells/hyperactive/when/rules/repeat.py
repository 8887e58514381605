"""Rules for repeats: "every other friday", "monthly", "weekdays"."""

import re
from dataclasses import replace
from datetime import timedelta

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
from cells.hyperactive.when.rules.clock import ANY_CLOCK, clocks_in
from cells.hyperactive.when.rules.day import (
    EDGE_OF,
    NAMED_MONTH,
    NTH,
    NTH_WORK_DAY,
    date_parts,
    edge_parts,
    nth_number,
    weekday_parts,
    work_day_parts,
)
from cells.hyperactive.when.rules.span import LENGTH, LONG_UNIT, SHORT_UNIT, length_of, span_of
from cells.hyperactive.when.weekly_hours import EVERY_DAY
from cells.hyperactive.when.words import (
    AMOUNT,
    COUNT,
    DIGIT_ORDINAL,
    FULL_WEEKDAY,
    MERIDIEM,
    NEXT,
    ORDINAL,
    WEEKDAY,
    number,
    pattern,
)

_AND = r"(?:\s*[,/]\s*(?:and |& )?| and | &(?:amp;)? )"
_THROUGH = r"(?:\s*-\s*| to | through | thru )"
_DAY_LIST = rf"(?P<days>{WEEKDAY}s?(?:{_THROUGH}{WEEKDAY}s?|(?:(?:{_AND}| )(?:every )?{WEEKDAY}s?){{0,6}}))"
_EVERY = r"(?:every|each)"
_INTERVAL = rf"(?: (?P<count>other|alternate|{ORDINAL}|{COUNT}))?"
_OF_EVERY = rf"(?:of|in) {_EVERY} (?P<unit>month|quarter|year)"
_OF_THE = rf"(?:of|in) (?:the|a|{_EVERY}) (?P<unit>month|quarter|year)"
_NTHS = rf"(?P<nths>{NTH}(?:(?: {WEEKDAY})?{_AND}(?:the |every )?{NTH}){{0,4}})"
_NTH_WEEKDAYS = rf"(?:the )?{_NTHS} (?P<days>{WEEKDAY})s?"
_DATE = rf"(?:{ORDINAL}|last(?: day)?)"
_DATES = rf"(?:the )?(?P<dates>{ORDINAL}(?:{_AND}(?:on )?(?:the )?{_DATE}){{1,5}})(?: days?)?"
_PLAIN_CLOCK = rf"(?:noon|\d\d?(?::\d\d|(?:[:.]\d\d)?\s*{MERIDIEM}))"
_AND_AT = rf"{_AND}(?:again )?(?:at )?"
_PART = r"(?P<part>morning|afternoon|evening|night)"
_SHORTEST_STEP = timedelta(minutes=15)
_ENDS_WITHIN_A_DAY = Parts(problem="Name the hours, as in “every hour today from 2pm to 6pm”.")
_WEEKEND = frozenset({5, 6})
_DAILY, _WEEKLY, _MONTHLY = Span(1, Unit.DAY), Span(1, Unit.WEEK), Span(1, Unit.MONTH)
_ADVERBS = {
    "daily": _DAILY,
    "everyday": _DAILY,
    "weekly": _WEEKLY,
    "fortnightly": Span(2, Unit.WEEK),
    "monthly": _MONTHLY,
    "quarterly": Span(1, Unit.QUARTER),
    "yearly": Span(1, Unit.YEAR),
    "annual": Span(1, Unit.YEAR),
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
    found = match.groupdict()
    days = _every(match) if found.get("days") else Parts(every=Span(2 if found.get("count") else 1, Unit.DAY))
    return replace(days, day_part=DayPart[match["part"].upper()])


def _every_date(match: re.Match[str]) -> Parts:
    return replace(
        date_parts(match), every=Span(1, Unit.YEAR if match.groupdict().get("month") else Unit.MONTH)
    )


def _every_nth_weekday(match: re.Match[str]) -> Parts:
    return replace(_nth_weekdays(match), every=_every_period(match))


def _every_period(match: re.Match[str]) -> Span:
    return span_of(1, match.groupdict().get("unit") or "month")


def _nth_weekdays(match: re.Match[str]) -> Parts:
    weekday = weekday_parts(match)
    if any(not match["days"].startswith(day[:3]) for day in re.findall(WEEKDAY, match["nths"])):
        raise UnreadableWhen("That is two repeats. Set one for each day of the week.")
    nth, *further = dict.fromkeys(map(nth_number, pattern(NTH).findall(match["nths"])))
    return replace(weekday, nth=nth, further=tuple(further) or None)


def _every_day_from_the_end(match: re.Match[str]) -> Parts | None:
    nth = nth_number(match["nth"])
    return Parts(every=_every_period(match), weekdays=EVERY_DAY, nth=nth) if nth < -1 else None


def _dates(match: re.Match[str]) -> Parts:
    words = pattern(_DATE).findall(match["dates"])
    first, *further = sorted({31 if word.startswith("last") else int(number(word)) for word in words})
    if not 1 <= first <= max([first, *further]) <= 31:
        raise UnreadableWhen(f"There is no such date as “{match[0]}”.")
    return Parts(month_day=first, further=tuple(further) or None)


def _every_dates(match: re.Match[str]) -> Parts:
    return replace(_dates(match), every=_MONTHLY)


def _clocks(match: re.Match[str]) -> Parts:
    first, *later = clocks_in(match[0])
    return Parts(clock=first, later_clocks=tuple(later))


def _step(match: re.Match[str]) -> Parts:
    found = match.groupdict()
    step = length_of(found.get("length") or f"{2 if found.get('other') else 1} {found.get('unit') or 'hour'}")
    if not isinstance(step, timedelta) or step < _SHORTEST_STEP or step % timedelta(minutes=1):
        raise UnreadableWhen("I can repeat something every 15 minutes at most, and in whole minutes.")
    return Parts(step=step)


def _between(match: re.Match[str]) -> Parts:
    opens, closes = clocks_in(match[0])
    return Parts(between=(opens, closes))


def _excepted(match: re.Match[str]) -> Parts:
    return Parts(excepted=weekday_parts(match).weekdays if match["days"] else _WEEKEND)


def _from_done(match: re.Match[str]) -> Parts:
    return replace(_every(match), from_done=True)


def _during(match: re.Match[str]) -> Parts:
    if match["month"]:
        return Parts(during=date_parts(match))
    return Parts(during=Parts(period=span_of(match["which"] != "this", match["unit"])))


def _every_edge(match: re.Match[str]) -> Parts:
    return replace(edge_parts(match), every=_every_period(match))


def _every_work_day_of_month(match: re.Match[str]) -> Parts:
    return replace(work_day_parts(match), every=_every_period(match))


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


_AFTER_DONE = (
    r"(?:after|from|since) (?:(?:when |the (?:last time|day) )?(?:i|it)(?:'ve|'s|'m| have| was| is| am)?"
    r"(?: last)? (?:did|do|done|finish(?:ed)?|completed?)(?: it| this| that)?(?: last)?"
    r"|(?:(?:the )?last |each )?(?:completion|done)"
    r"|(?:the )?last (?:time|one)|(?:doing|finishing|completing) it)"
)

# These are only tried where the text has a repeat.
ENDING_RULES = (
    GrammarRule(
        r"(?:except(?:ing)?|excluding|but(?: not)?|not|other than|apart from|skip(?:ping)?)"
        rf"(?: for)?(?: on)? (?:{_DAY_LIST}|(?:the )?weekends?)",
        _excepted,
        Trust.CLOSED,
    ),
    GrammarRule(rf"(?:count(?:ed|ing) )?{_AFTER_DONE}", Parts(from_done=True), Trust.CLOSED),
    GrammarRule(
        r"until|'?till?|through|thru|ending|ends|stopping|up (?:to|until)", Parts(end=Parts()), Trust.PAIRED
    ),
    GrammarRule(
        rf"for (?:the {NEXT} )?(?:(?P<count>{AMOUNT})\s*|(?<=xt\s))(?P<unit>{LONG_UNIT})",
        _lasting,
        Trust.CLOSED,
    ),
    GrammarRule(r"for the rest of (?:the|this) (?P<unit>week|month|quarter|year)", _rest_of),
    GrammarRule(r"for the rest of (?:the day|today)", Parts(end=Parts(offset=Span(0, Unit.DAY)))),
    GrammarRule(rf"for the {NEXT} (?:{AMOUNT}\s*)?{SHORT_UNIT}", _ENDS_WITHIN_A_DAY),
    GrammarRule(rf"(?P<count>{COUNT}) (?:times|occurrences)", _times, Trust.PAIRED),
)
TO_LAST_DAY = GrammarRule("to", Parts(end=Parts()), Trust.PAIRED)  # after "from March 1"
# These are only tried straight after a repeat.
DURING = GrammarRule(
    rf"(?:all |during )?(?P<which>this|{NEXT}) (?P<unit>week|month|quarter|year)"
    rf"|(?:(?:in|during|throughout|for) (?:the month of )?){NAMED_MONTH}(?! \d)",
    _during,
    Trust.CLOSED,
)
STEP_RULES = (
    GrammarRule(rf"for {AMOUNT}\s*{SHORT_UNIT}", _ENDS_WITHIN_A_DAY),
    GrammarRule(
        rf"(?:(?:from|between) )?{ANY_CLOCK}(?:{_THROUGH}| (?:and|until|till?) ){ANY_CLOCK}", _between
    ),
    GrammarRule(
        r"(?:during|in|within) (?:my |the )?(?:(?:work(?:ing)?|office|business) )?(?:hours|day)", Parts()
    ),
)
# A period reads such lists in its own way.
LIST_RULES = (
    GrammarRule(
        rf"(?={NTH}(?: {WEEKDAY})?{_AND}|the {NTH}(?: {WEEKDAY})?{_AND}){_NTH_WEEKDAYS}",
        _nth_weekdays,
        Trust.FINAL,
    ),
    GrammarRule(rf"(?=(?:the )?\d){_DATES}", _dates, Trust.FINAL),
    GrammarRule(_DATES, _dates, Trust.CUED),
    GrammarRule(rf"{_EVERY} {_DATES}", _every_dates, Trust.CLOSED),
    GrammarRule(rf"{_PLAIN_CLOCK}(?:{_AND_AT}{_PLAIN_CLOCK}){{1,7}}", _clocks),
    GrammarRule(
        rf"at {ANY_CLOCK}(?:{_AND_AT}{ANY_CLOCK}){{1,7}}(?! (?:{SHORT_UNIT}|{LONG_UNIT})\b)",
        _clocks,
        Trust.CLOSED,
    ),
)

REPEAT_RULES = (
    GrammarRule(rf"{NTH_WORK_DAY} {_OF_EVERY}", _every_work_day_of_month),
    GrammarRule(rf"{_EVERY} {NTH_WORK_DAY} {_OF_THE}", _every_work_day_of_month),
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
    GrammarRule(rf"{_EVERY}(?: (?P<count>other))? {_PART}", _every_day_part),
    GrammarRule(rf"{_DAY_LIST} {_PART}s", _every_day_part, Trust.CLOSED),
    GrammarRule(rf"(?:in the )?{_PART}s", _every_day_part, Trust.PAIRED),
    GrammarRule(rf"{_EVERY} (?:single day|day of the week)", Parts(every=_DAILY)),
    GrammarRule(rf"(?P<count>{COUNT}) (?P<unit>{LONG_UNIT}) {_AFTER_DONE}", _from_done, Trust.CLOSED),
    GrammarRule(r"(?P<part>night)ly", _every_day_part, Trust.FINAL),
    GrammarRule("|".join(_ADVERBS), lambda match: Parts(every=_ADVERBS[match[0]]), Trust.FINAL),
    GrammarRule(rf"{_EVERY} {_NTH_WEEKDAYS} {_OF_THE}", _every_nth_weekday),
    GrammarRule(rf"{_NTH_WEEKDAYS} {_OF_EVERY}", _every_nth_weekday),
    # "Every second Friday" may be every other one; these can't.
    GrammarRule(
        rf"{_EVERY} (?!(?:second|third|fourth|[2-4]\w\w) {WEEKDAY}s?\b(?!{_AND})){_NTH_WEEKDAYS}",
        _every_nth_weekday,
    ),
    GrammarRule(rf"(?:the |{_EVERY} )?(?P<nth>{NTH}) day {_OF_EVERY}", _every_day_from_the_end),
    GrammarRule(rf"{_EVERY} (?P<nth>{NTH}) day {_OF_THE}", _every_day_from_the_end),
    GrammarRule(rf"{EDGE_OF}{_EVERY} (?P<unit>month|quarter)", _every_edge),
    GrammarRule(rf"{_EVERY} {EDGE_OF}(?:the )?(?P<unit>month|quarter)", _every_edge),
    GrammarRule(rf"(?:the )?(?P<day>{ORDINAL})(?: day)? of {_EVERY} month", _every_date),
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
    GrammarRule(rf"{_EVERY} (?P<day>{ORDINAL})(?: day)? of (?:the|{_EVERY}) month", _every_date),
    GrammarRule(rf"{_EVERY} (?P<day>{DIGIT_ORDINAL})", _every_date, Trust.CLOSED),
    GrammarRule(rf"{_EVERY} {NAMED_MONTH} (?P<day>{ORDINAL}|\d\d?)", _every_date),
    GrammarRule(rf"{_EVERY} (?P<day>{ORDINAL}|\d\d?)(?: of)? {NAMED_MONTH}", _every_date),
    GrammarRule(r"(?:starting|beginning)(?: from)?|from", Parts(start=Parts()), Trust.PAIRED),
    GrammarRule(
        rf"{_EVERY} {ORDINAL} {WEEKDAY}",
        Parts(problem="That is ambiguous. Say “every other Friday” or “2nd Friday of every month”."),
    ),
    GrammarRule(
        r"(?:bi|semi)-?(?:weekly|monthly|annually)|twice (?:a|per) (?:week|month|year)",
        Parts(problem="That repeat is ambiguous. Say “every 2 weeks” or “every Monday and Thursday”."),
        Trust.FINAL,
    ),
    GrammarRule(
        rf"(?:twice|{COUNT} times) (?:a day|per day|daily)",
        Parts(problem="Name the times, as in “every day at 9am and 5pm”."),
        Trust.FINAL,
    ),
    GrammarRule(rf"{_EVERY} (?={AMOUNT}\s*{SHORT_UNIT}\b){LENGTH}", _step, Trust.CLOSED),
    GrammarRule(
        rf"(?:{_EVERY}(?P<other> other)?|once (?:an?|per)) (?P<unit>{SHORT_UNIT})", _step, Trust.CLOSED
    ),
    GrammarRule(
        rf"{COUNT} (?:days|times) (?:a|per|each) (?:week|month)",
        Parts(problem="Name the days, as in “every Monday and Thursday”."),
    ),
    GrammarRule(r"hourly", _step, Trust.FINAL),
    GrammarRule(
        rf"{_EVERY} few (?:{SHORT_UNIT}|{LONG_UNIT})",
        Parts(problem="That repeat is too vague for me. Name a number."),
        Trust.CLOSED,
    ),
)
