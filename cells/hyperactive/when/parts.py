"""What a phrase says, before it is laid on a calendar."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, IntEnum, StrEnum, auto

from cells.hyperactive.when.words import pattern
from cells.kit.errors import Refusal

LAST = -1
TOO_FAR = "That is too far ahead: the limit is 100 years."
THEIR_ZONE = "theirs"
"""Stands for the zone of “10 her time”."""
TWO_TIMES = "That names two different times. Which one do you mean?"


class UnreadableWhen(Refusal):
    """A time that can't be trusted. The message names the cause."""


class Unit(StrEnum):
    DAY = "day"
    WORK_DAY = "work day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


MONTHS_IN = {Unit.MONTH: 1, Unit.QUARTER: 3, Unit.YEAR: 12}


@dataclass(frozen=True)
class Span:
    count: int
    unit: Unit


class DayPart(Enum):
    """Each value is the hour that the part stands for."""

    EARLY_MORNING = 8
    MORNING = 9
    LATE_MORNING = 11
    EARLY_AFTERNOON = 13
    AFTERNOON = 14
    LATE_AFTERNOON = 16
    END_OF_DAY = 17
    EVENING = 18
    NIGHT = 20
    LATE_EVENING = 21
    LATE_NIGHT = 22


class Edge(Enum):
    START = auto()
    END = auto()


@dataclass(frozen=True)
class TimeOfDay:
    """A time of day. Hour 24 is the midnight that ends a day; unless `exact`, am or pm is still open."""

    hour: int
    minute: int = 0
    second: int = 0
    exact: bool = True


_LIMITS = {"start", "end", "lasting", "times", "during", "excepted", "from_done", "between"}
_NO_DAY = _LIMITS | {
    "clock",
    "later_clocks",
    "earlier",
    "step",
    "day_part",
    "zone",
    "elapsed",
    "shift",
    "every",
    "problem",
    "not_today",
    "either_order",
}


@dataclass(frozen=True)
class Parts:
    clock: TimeOfDay | None = None
    later_clocks: tuple[TimeOfDay, ...] | None = None  # the 6pm of "8am and 6pm"
    earlier: timedelta | None = None  # than the clock: "an hour before 2pm"
    day_part: DayPart | None = None
    zone: str | None = None
    elapsed: timedelta | None = None
    offset: Span | None = None  # from today: "tomorrow", "in 3 days"
    shift: Span | None = None  # from the day that the other parts name: "a week from"
    period: Span | None = None  # a whole week, month...: "next week" is one week on
    edge: Edge | None = None
    weekdays: frozenset[int] | None = None
    nth: int | None = None  # which such weekday of a month; from its end if negative
    month_day: int | None = None
    further: tuple[int, ...] | None = None  # more of `nth` or `month_day`: "the 1st and 15th"
    month: int | None = None
    year: int | None = None
    holiday: str | None = None  # its name, as typed
    nth_work_day: int | None = None  # of the period or month, counted from its `edge`
    not_today: bool | None = None  # "coming Thursday"
    either_order: str | None = None  # "4/7" as typed, while `month` and `month_day` may yet swap
    every: Span | None = None
    step: timedelta | None = None  # "every 2 hours"
    between: tuple[TimeOfDay, TimeOfDay] | None = None  # the hours in which it steps
    excepted: frozenset[int] | None = None  # weekdays that a repeat leaves out
    from_done: bool | None = None  # "after I last did it"
    during: Parts | None = None  # the week or month that a repeat is held to
    start: Parts | None = None  # the day that a repeat starts from
    end: Parts | None = None  # the last day of a repeat
    lasting: Span | None = None  # how long a repeat goes on
    times: int | None = None  # how often it comes in all
    problem: str | None = None

    @property
    def filled(self) -> frozenset[str]:
        return frozenset(name for name, value in vars(self).items() if value is not None)

    @property
    def day_fields(self) -> frozenset[str]:
        return self.filled - _NO_DAY

    @property
    def has_time(self) -> bool:
        return bool(self.clock or self.day_part or self.step)

    @property
    def repeats(self) -> bool:
        return bool(self.every or self.step or self.further)

    @property
    def limits_repeat(self) -> bool:
        return bool(self.filled & _LIMITS)

    def joined(self, other: Parts) -> Parts | None:
        """Both together, or None if they are two different times."""
        if (
            self.every
            and self.every.unit is Unit.WEEK
            and other.weekdays
            and other.every == Span(1, Unit.WEEK)
        ):
            other = replace(other, every=self.every)  # "every other week on Thursdays"
        names_day = other.day_fields and not other.repeats
        if names_day and self.end is not None and self.start != Parts() and (end := self.end.joined(other)):
            return replace(self, end=end)
        if names_day and self.start is not None:
            start = self.start.joined(other)
            return start and replace(self, start=start)
        if names_day and self.end is not None:
            return None
        if any(getattr(self, name) != getattr(other, name) for name in self.filled & other.filled):
            return None
        both = replace(self, **{name: getattr(other, name) for name in other.filled})
        if both.elapsed is not None and both.filled - {"elapsed", "problem"}:
            return None
        return both


class Trust(IntEnum):
    """What a piece needs around it to count as a time inside a sentence."""

    NEVER = auto()  # "90m": only where a time is expected
    PAIRED = auto()  # "morning": another piece before it
    CUED = auto()  # "24/7": a word such as "by" before it, and no noun after it
    FINAL = auto()  # "sat": that, or the end of the clause
    CLOSED = auto()  # "at 3": no noun after it
    SURE = auto()


Build = Callable[[re.Match[str]], Parts | None]
_WORD_END = r"(?![\w%°/@+]|'\w|[.:,]\d|[.-]\w)"


class GrammarRule:
    """One way to write a piece of a time. `build` may raise UnreadableWhen, or decline with None."""

    def __init__(self, source: str, build: Build | Parts, trust: Trust = Trust.SURE) -> None:
        self.pattern = pattern(f"(?:{source}){_WORD_END}")
        self.trust = trust
        self._build = build

    def parts(self, match: re.Match[str]) -> Parts | None:
        try:
            return self._build if isinstance(self._build, Parts) else self._build(match)
        except UnreadableWhen as error:
            # Kept for later: the words may yet turn out to be no time at all.
            return Parts(problem=str(error))
