"""Reads a run of whole days: "this week", "jan 20 to jan 22", "through tuesday", "for 2 weeks"."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from cells.hyperactive.when.days import candidate_days, in_order, moved
from cells.hyperactive.when.parts import MONTHS_IN, Parts, Span, Trust, Unit, UnreadableWhen
from cells.hyperactive.when.phrases import phrase_at
from cells.hyperactive.when.rules.span import LONG_UNIT, span_of
from cells.hyperactive.when.sentences import CUE, reads_as_time, trimmed, word_starts
from cells.hyperactive.when.words import (
    AMOUNT,
    MERIDIEM,
    MONTH,
    NEXT,
    WEEKDAY,
    month_number,
    number,
    pattern,
    weekday_number,
)

_DAY = timedelta(days=1)
_LONGEST_DAYS = 3660
_LENGTH = rf"(?P<count>{AMOUNT})\s*(?P<unit>{LONG_UNIT})\b"
_UNIT = r"(?P<unit>day|weekend|week|month|quarter|year)"
_TO = r"(?:\s*[-→]\s*|,? (?:to|through|thru|(?P<until>until|'?till?|(?:and )?back(?: on)?)) )"
_NUMBER = r"(?:st|nd|rd|th)?"

_CALENDAR_UNIT = pattern(
    r"(?:(?:for|in|during|over) )?(?:all (?:of )?)?"
    r"(?:(?P<rest>(?:the )?(?:rest|remainder) of (?:the|this|my))"
    rf"|(?P<step>this|{NEXT}|(?:the )?coming|last|previous)|for the|all) {_UNIT}(?:'s)?\b(?! of )"
)
_ROLLING = pattern(rf"(?:(?:for|in|over|within) )?(?:the )?(?P<way>{NEXT}|coming|last|past) {_LENGTH}")
_PAST_UNIT = pattern(r"(?:(?:in|over) )?(?:the|this) (?P<way>past) (?P<count>)(?P<unit>week|month|year)\b")
_PAST_DAY = pattern(rf"(?:yesterday|last (?P<weekday>{WEEKDAY}))\b(?! (?:of|in) )")
_WEEK_OF = pattern(r"(?:for )?(?:the )?week (?:of|starting|beginning|commencing) ")
_DATE_RANGE = pattern(
    rf"(?:(?P<before>{MONTH}) )?(?:the )?(?P<first>\d\d?){_NUMBER}(?:{_TO}| (?:and|&(?:amp;)?) (?P<both>))"
    rf"(?:the )?(?P<last>\d\d?){_NUMBER}(?(before)(?! {MONTH}\b)|(?: of)? (?P<after>{MONTH}))\b"
    rf"(?![:/]|\s*{MERIDIEM}\b)(?:,? (?P<year>20\d\d)\b)?"
)
_FOR = pattern(rf",?\s*for {_LENGTH}")
_STARTING = pattern(r",?\s*(?:starting(?: from| on)?|beginning|from) ")
_FROM = pattern(r"(?:from|starting(?: from| on)?|(?P<between>between)) ")
_UP_TO = pattern(
    r"(?:(?:from )?now )?(?:through|thru|by|up to|(?P<until>until|'?till?|before|back(?: on)?)) "
)
_SINCE = pattern(r"since ")
_RANGE = pattern(_TO)
_AND = pattern(r"\s*(?:,(?: and)?|and|&(?:amp;)?|\+|/)\s*")
_TIGHT_DASH = pattern(
    rf"(?:(?<=\d)|(?<=\d[a-z]{{2}})|(?<=today)|(?<=tomorrow))"
    rf"-(?=\d\d?/|{MONTH} \d|{WEEKDAY})"
)
_INCLUSIVE = pattern(r",? \(?inclusive\)?")


@dataclass(frozen=True)
class Period:
    """Whole days, `first` and `last` among them. "Until Monday" stops short of Monday."""

    first: date
    last: date
    skipped: frozenset[date] = frozenset()  # the Tuesday of "Monday and Wednesday"

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last and day not in self.skipped

    @property
    def days(self) -> list[date]:
        every_day = (self.first + _DAY * step for step in range((self.last - self.first).days + 1))
        return [day for day in every_day if day not in self.skipped]


_Found = tuple[Period, int]  # and where its words end


@dataclass(frozen=True)
class PeriodFinder:
    text: str  # folded
    today: date
    work_days: frozenset[int]
    day_first: bool | None = None

    def find(self) -> tuple[Period, int, int] | None:
        """The first period in the text, and where its words start and end."""
        # In "1/20-1/22" the dash would make one word of two dates.
        finder = replace(self, text=_TIGHT_DASH.sub("→", self.text))
        for start in word_starts(finder.text):
            if found := finder._at(start):
                return _checked(found[0]), start, found[1]
        return None

    def _at(self, at: int) -> _Found | None:
        text, today = self.text, self.today
        if (lead := _UP_TO.match(text, at)) and (found := self._days(lead.end(), today, cued=True)):
            return self._closed(today, found, until=bool(lead["until"]))
        if (lead := _SINCE.match(text, at)) and (found := self._days(lead.end(), today, cued=True)):
            return Period(self._most_recent(found[0].first, text[lead.end() : found[1]]), today), found[1]
        if length := _FOR.match(text, at):
            lead = _STARTING.match(text, length.end())
            found = self._days(lead.end(), today, cued=True) if lead else None
            return self._lasting(found[0].first if found else today, length), found[
                1
            ] if found else length.end()
        lead = _FROM.match(text, at)
        found = self._days(lead.end() if lead else at, today, cued=bool(lead))
        return found and self._extended(found, between=bool(lead and lead["between"]))

    def _extended(self, found: _Found, *, between: bool) -> _Found:
        """With what follows its first days: "to friday", "for a week", "and thursday"."""
        period, end = found
        if between:
            period = Period(period.first, period.last)
        if length := _FOR.match(self.text, end):
            return self._lasting(period.first, length), length.end()
        link = (_AND if between else _RANGE).match(self.text, end)
        if link and (last := self._days(link.end(), period.first + _DAY, cued=True)):
            period, end = self._closed(period.first, last, until=bool(link.groupdict().get("until")))
            return self._under_way(period, self.text[:end]), end
        while (link := _AND.match(self.text, end)) and (more := self._days(link.end(), period.last)):
            _checked(Period(min(period.first, more[0].first), max(period.last, more[0].last)))
            period, end = _of_days({*period.days, *more[0].days}), more[1]
        return period, end

    def _under_way(self, period: Period, words: str) -> Period:
        """Said on January 13, "jan 11 to jan 15" is this year's."""
        earlier = Period(period.first - relativedelta(years=1), period.last - relativedelta(years=1))
        return earlier if self.today in earlier and not re.search(r"\d{4}|year", words) else period

    def _closed(self, first: date, found: _Found, *, until: bool) -> _Found:
        last, end = found
        if inclusive := _INCLUSIVE.match(self.text, end):
            return Period(first, last.last), inclusive.end()
        words = self.text[:end]
        if not until or re.search(r"\b(?:end of [\w ]+|eo[dwmqy])$", words):
            return Period(first, last.last), end
        if last.first == first and re.search(rf"\b{WEEKDAY}$", words):
            return Period(first, first + 6 * _DAY), end  # "until Monday", said on a Monday
        return Period(first, max(first, last.first - _DAY) if last.first >= first else last.first), end

    def _most_recent(self, day: date, words: str) -> date:
        step = relativedelta(weeks=1) if re.fullmatch(WEEKDAY, words) else relativedelta(years=1)
        return day - step if day > self.today else day

    def _lasting(self, first: date, length: re.Match[str]) -> Period:
        span = _span(length)
        if span.unit is Unit.WORK_DAY:
            return Period(first, moved(first - _DAY, span, self.work_days))
        return Period(first, moved(first, span, self.work_days) - _DAY)

    def _days(self, at: int, earliest: date, *, cued: bool = False) -> _Found | None:
        """One name for some days. A bare weekday or day of the month is the first from `earliest` on."""
        text, today = self.text, self.today
        if match := _ROLLING.match(text, at) or _PAST_UNIT.match(text, at):
            span = _span(match)
            if match["way"] in ("last", "past"):
                return Period(moved(today, Span(-span.count, span.unit), self.work_days), today), match.end()
            return Period(today, moved(today, span, self.work_days)), match.end()
        if match := _PAST_DAY.match(text, at):
            back = (today.weekday() - weekday_number(match["weekday"]) - 1) % 7 if match["weekday"] else 0
            return _of_days({today - _DAY * (back + 1)}), match.end()
        if (match := _WEEK_OF.match(text, at)) and (found := self._days(match.end(), earliest, cued=True)):
            return _calendar_unit(found[0].first, "week", 0), found[1]
        if match := _DATE_RANGE.match(text, at):
            return self._date_range(match), match.end()
        match = _CALENDAR_UNIT.match(text, at)
        is_past = match and match["step"] in ("last", "previous")
        named = None if is_past else self._named(at, earliest, cued=cued)
        if match and not (named and named[1] > match.end()):
            word = match["step"] or "this"
            step = {"this": 0, "last": -1, "previous": -1}.get(word, 1)
            period = _calendar_unit(today, match["unit"], step)
            return (period if match["step"] else replace(period, first=max(today, period.first))), match.end()
        return named

    def _date_range(self, match: re.Match[str]) -> Period:
        year = int(match["year"]) if match["year"] else None
        parts = Parts(month=month_number(match["before"] or match["after"]), year=year)
        last = self._day(replace(parts, month_day=int(match["last"])), self.today)
        first = self._day(replace(parts, month_day=int(match["first"])), last.replace(day=1))
        if match["both"] is not None and not self.text[: match.start()].rstrip().endswith("between"):
            return _of_days({first, last})
        return Period(first, last - _DAY if match["until"] else last)

    def _named(self, at: int, earliest: date, *, cued: bool) -> _Found | None:
        pieces = trimmed(self.text, phrase_at(self.text, at, lists=False))
        # A dash joins the pieces of one time too, but here it starts the end of the range.
        cut = (n for n in range(1, len(pieces)) if "-" in self.text[pieces[n - 1].end : pieces[n].start])
        pieces = pieces[: next(cut, None)]
        if not pieces or (pieces[0].trust <= Trust.PAIRED and len(pieces) == 1):
            return None
        parts, end = pieces[-1].parts, pieces[-1].end
        backed = cued or at == 0 or CUE.match(self.text, at) or _RANGE.match(self.text, end)
        if not (backed or reads_as_time(self.text, pieces)) or "every" in self.text[at:end]:
            return None
        parts = in_order(parts, self.day_first)
        if parts.problem:
            raise UnreadableWhen(parts.problem)
        if not parts.day_fields:
            return (_of_days({self.today}), end) if parts.day_part else None
        if parts.day_fields <= {"month", "year"}:
            if not (cued or CUE.match(self.text, at) or not self.text[end:].strip(" ?.!")):
                return None  # "may I…"
            month = self._day(replace(parts, month_day=1), self.today.replace(day=1))
            return _calendar_unit(month, "month", 0), end
        if parts.day_fields == {"period"} and parts.period:
            return _calendar_unit(self.today, parts.period.unit, parts.period.count), end
        if parts.weekdays and len(parts.weekdays) > 1:
            return self._weekdays(parts, self.text[at:end], earliest), end
        day = self._day(parts, earliest)
        is_weekend = self.text[at:end].endswith("weekend")
        return (_calendar_unit(day, "weekend", 0) if is_weekend else Period(day, day)), end

    def _weekdays(self, parts: Parts, words: str, earliest: date) -> Period:
        opening = weekday_number(re.findall(rf"\b{WEEKDAY}", words)[0])
        first = self._day(replace(parts, weekdays=frozenset({opening})), earliest)
        return _of_days({first + _DAY * ((day - opening) % 7) for day in parts.weekdays or ()})

    def _day(self, parts: Parts, earliest: date) -> date:
        counts_from_today = parts.offset or parts.period or parts.shift
        base = self.today if counts_from_today else earliest
        if parts.month and base > self.today:
            base -= _DAY  # "jan 20 to jan 20" is one day
        days = candidate_days(parts, base, self.work_days)
        return next((day for day in days if day >= base), days[-1])


def _span(length: re.Match[str]) -> Span:
    count = number(length["count"])
    span = span_of(int(count), length["unit"])
    if count % 1 or not 1 <= count <= _LONGEST_DAYS:
        raise UnreadableWhen(f"I can’t count “{length[0].strip(' ,')}” in whole days. Name the last day.")
    return span


def _calendar_unit(day: date, unit: str, step: int) -> Period:
    """The day, weekend, week, month, quarter or year that is `step` on from the one that holds `day`."""
    if unit == "day":
        return _of_days({day + _DAY * step})
    if unit in ("week", "weekend"):
        monday = day + timedelta(weeks=step, days=-day.weekday())
        return Period(monday + _DAY * (5 if unit == "weekend" else 0), monday + 6 * _DAY)
    size = MONTHS_IN[Unit(unit)]
    first = date(day.year, day.month - (day.month - 1) % size, 1) + relativedelta(months=size * step)
    return Period(first, first + relativedelta(months=size, days=-1))


def _of_days(days: set[date]) -> Period:
    whole = Period(min(days), max(days))
    return replace(whole, skipped=frozenset(whole.days) - days)


def _checked(period: Period) -> Period:
    if period.last < period.first:
        raise UnreadableWhen("Those days end before they start. Name the first day, then the last.")
    if (period.last - period.first).days > _LONGEST_DAYS:
        raise UnreadableWhen("That is too long: the limit is ten years.")
    return period
