"""What a message can want, with all that is needed to act on it."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from typing import TypeAlias

from cells.hyperactive.language.plain_words import StatedItem
from cells.hyperactive.when import Period, When, WhenReader
from cells.kit.embedded.intent import Intent


@dataclass(frozen=True)
class Greeting:
    pass


@dataclass(frozen=True)
class Thanks:
    """Thanks, or a bare "ok". It needs no chat model."""


@dataclass(frozen=True)
class Help:
    pass


@dataclass(frozen=True)
class Chat:
    """Only a chat model could answer."""


@dataclass(frozen=True)
class NewItems:
    items: tuple[StatedItem, ...]
    """One at least. An empty `text` means that the content is missing, as in "set a reminder"."""
    explicit: bool
    """The person asked for it to be filed. Otherwise they only stated it, and it is to be offered."""
    about_that: bool = False
    """The missing content is what "this" or "that" points at, as in "remind me about this tomorrow"."""


@dataclass(frozen=True)
class Owed:
    """What somebody else is to do."""

    text: str
    when: When | None
    when_problem: str | None
    teammate: str | None
    """Whom it would be requested of. None for a wait, of which nobody else hears."""


class Subject(StrEnum):
    OPEN = "open"
    OVERDUE = "overdue"
    DONE = "done"
    PROMISES = "promises"
    DECISIONS = "decisions"
    GOALS = "goals"


@dataclass(frozen=True)
class Query:
    """Each field that is set narrows the subject."""

    subject: Subject = Subject.OPEN
    days: Period | None = None
    person: str | None = None  # to whom it is owed: a name, or a mention written <@U123>
    words: str | None = None  # to search for
    ids: tuple[int, ...] = ()
    when_problem: str | None = None  # why the days that were named can't be read


class Scope(StrEnum):
    THAT = "that"
    """The last item shown, or the one whose thread this is."""
    SHOWN = "shown"
    """All the items last shown: "both", "those"."""
    EVERYTHING = "everything"
    OVERDUE = "overdue"
    TODAY = "today"


@dataclass(frozen=True)
class Target:
    """Which items a change means. Exactly one field is set."""

    ids: tuple[int, ...] = ()
    words: tuple[str, ...] = ()  # for `pick_item`, one phrase for each item
    position: int | None = None  # an index into the items last shown: "the last one" is -1
    scope: Scope | None = None


@dataclass(frozen=True)
class Finish:
    target: Target


@dataclass(frozen=True)
class Drop:
    target: Target


@dataclass(frozen=True)
class Move:
    """With neither `when` nor `by`, no time was given, or `when_problem` says why it can't be read."""

    target: Target
    snooze: bool = False  # only the reminder moves, and not the deadline
    when: When | None = None
    by: timedelta | None = None
    when_problem: str | None = None

    def new_time(self, due: datetime | None, has_time: bool, reader: WhenReader) -> When | None:
        """For an item now `due`. "Make it 4pm" keeps its day, and "make it friday" keeps its hour."""
        when, zone = self.when, reader.zone
        if self.by is not None:
            start = due if due and (due > reader.now or self.by < timedelta(0)) else reader.now
            at = (start.astimezone(zone) + self.by).astimezone(UTC)
            return When(at, has_time or bool(self.by % timedelta(days=1)), has_day=True, fixed=False)
        if when is None or due is None or self.snooze or when.fixed or when.repeat:
            return when
        day = when.at if when.has_day else due
        clock = due if has_time and not when.has_time else when.at
        at = datetime.combine(day.astimezone(zone).date(), clock.astimezone(zone).time(), zone)
        if at <= reader.now:
            return when
        return replace(when, at=at.astimezone(UTC), has_day=True, has_time=has_time or when.has_time)


@dataclass(frozen=True)
class Rename:
    target: Target
    title: str


@dataclass(frozen=True)
class Correction:
    """It is about the item last shown, so it means nothing by itself."""

    wrong: str
    right: str


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Away:
    starts: datetime
    ends: datetime | None = None  # None if no end was given, or `when_problem` says why it can't be read
    when_problem: str | None = None
    skipped: frozenset[date] = frozenset()  # days in between that are worked, as in "monday and wednesday"
    is_half_day: bool = False


@dataclass(frozen=True)
class Back:
    days: frozenset[date] = frozenset()  # only these are worked after all, as in "i'm not off tomorrow"


@dataclass(frozen=True)
class HoursChange:
    """In the forms that the settings store. With nothing set, the person wants to see their settings."""

    work_hours: str | None = None  # 08:00-16:00
    work_days: str | None = None  # mon,tue,wed
    quiet_hours: str | None = None  # empty text turns them off
    starts: str | None = None  # 10:00, when only this end of the work day was given
    ends: str | None = None
    quiet_starts: str | None = None  # the same for quiet hours
    quiet_ends: str | None = None


Wish: TypeAlias = (
    Greeting
    | Thanks
    | Owed
    | Help
    | Chat
    | NewItems
    | Query
    | Finish
    | Drop
    | Move
    | Rename
    | Undo
    | Away
    | Back
    | HoursChange
)


@dataclass(frozen=True)
class Understanding:
    intent: Intent
    wish: Wish
    sure: bool
    """The intent is beyond doubt. Otherwise it is only the likeliest, to be offered as a button."""
    confidence: float | None = None
    """The encoder's calibrated chance of this intent. None where a rule decided."""
    then: "Understanding | None" = None
    """A second wish of another kind, as in "done 1 and push 2 to friday"."""
