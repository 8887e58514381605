"""Which of a person's items are asked for."""

from dataclasses import dataclass
from enum import StrEnum

from cells.hyperactive.when import Period


class Subject(StrEnum):
    OPEN = "open"
    OVERDUE = "overdue"
    DONE = "done"
    DROPPED = "dropped"
    STARRED = "starred"
    SNOOZED = "snoozed"
    REPEATING = "repeating"
    PROMISES = "promises"
    DECISIONS = "decisions"
    GOALS = "goals"
    CARDS = "cards"
    CHECK_INS = "check-ins"
    WAITING = "waiting"
    """What others owe the person."""
    ASKED = "asked"
    """What others wait for from the person."""
    REQUESTS = "requests"
    """In either direction."""


@dataclass(frozen=True)
class Query:
    """Each field that is set narrows the subject."""

    subject: Subject = Subject.OPEN
    days: Period | None = None
    person: str | None = None  # whom it names or is shared with: a name, or a mention written <@U123>
    words: str | None = None  # to search for
