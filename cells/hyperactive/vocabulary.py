"""The words that hyperactive stores. Their values are a stored format: add, but never rename."""

from enum import StrEnum

LOOSE_ENDS = "Loose ends"
MAX_TEXT = 4_000
MAX_OPEN_ITEMS = 5_000


class Kind(StrEnum):
    GOAL = "goal"
    PROMISE = "promise"
    DECISION = "decision"
    FOLLOW_UP = "follow-up"
    CARD = "card"
    QUESTION = "question"
    """The asker's side of a card put to a teammate."""
    REQUEST = "request"
    """What a teammate owes its owner, or has been asked to do. Their side is a card, and then a promise."""
    WAIT = "wait"
    """What its owner waits for in private."""
    POINT = "point"
    """What its owner means to raise in a 1:1, in private."""
    REVIEW = "review"
    """The weekly offer. Each person has one, which no list shows."""


WAITING_KINDS = (Kind.QUESTION, Kind.REQUEST, Kind.WAIT)
"""They are listed together, under the first."""


class AnsweredHow(StrEnum):
    TAPPED = "tapped"
    TYPED = "typed"
    """The answer came from what the person wrote, and never stands for a tap."""
    SETTLED = "settled"


def noun_of(kind: str) -> str:
    """What people see a kind called, which is not always what is stored."""
    return {Kind.FOLLOW_UP: "check-in", Kind.QUESTION: "card"}.get(Kind(kind), kind)


def name_of(kind: str, number: int) -> str:
    return f"{noun_of(kind).capitalize()} #{number}"


class Status(StrEnum):
    OPEN = "open"
    DONE = "done"
    DROPPED = "dropped"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    """Its filing was undone, or its asker took it back."""


class Horizon(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


class Timing(StrEnum):
    """Who chose the moment, and so which hours and caps an item waits for."""

    NAMED_TIME = "time"
    NAMED_DAY = "day"
    BOT = "bot"
    DAILY = "daily"
    """It can wait, so it joins the next DM or else the first of a work day."""
    HELD = "held"
    """It did not fit into a DM, and waits behind Show more."""


BOTS_TIMINGS = (Timing.BOT, Timing.DAILY, Timing.HELD)


class Rule(StrEnum):
    """Why an item comes up."""

    CHECK_IN = "check_in"
    HEADS_UP = "heads_up"
    DUE = "due"
    OVERDUE = "overdue"
    REVISIT = "revisit"
    STALE = "stale"
    SNOOZE_OVER = "snooze_over"
    ASK = "ask"
    ASK_AGAIN = "ask_again"
    STILL_WAITING = "still_waiting"
    SETTLE = "settle"
    SETTLED = "settled"
    REPLY = "reply"
    ACCEPTED = "accepted"
    SUGGESTED = "suggested"
    PROMISED = "promised"
    RESCHEDULED = "rescheduled"
    REWORDED = "reworded"
    REOPENED = "reopened"
    HANDED_OVER = "handed_over"
    NUDGED = "nudged"
    LATE = "late"
    CHASE = "chase"
    REVIEW = "review"
    ASK_TO_STOP = "ask_to_stop"


class ChangeKind(StrEnum):
    """What the log of changes records."""

    FILED = "filed"
    EDITED = "edited"
    MOVED = "moved"
    SNOOZED = "snoozed"
    DROPPED = "dropped"
    DONE = "done"
    DONE_LATE = "done_late"
    NOTED = "noted"
    STARRED = "starred"
    UNSTARRED = "unstarred"
    ON_TRACK = "on_track"
    STUCK = "stuck"
    PAUSED = "paused"
    RESUMED = "resumed"
    CONTINUED = "continued"
    SKIPPED = "skipped"
    KEPT = "kept"
    REVISED = "revised"
    SHARED = "shared"
    UNSHARED = "unshared"
    ANSWERED = "answered"
    SETTLED = "settled"
    DECLINED = "declined"
    ACCEPTED = "accepted"
    TOLD = "told"
    NUDGED = "nudged"
    WROTE = "wrote"
    HANDED_OVER = "handed_over"
    MET = "met"
    MUTED = "muted"
    UNMUTED = "unmuted"
    HOURS_SET = "hours_set"
    BY_TEAMMATE = "by_teammate"
    BY_AGENT = "by_agent"
    EXPIRED = "expired"
    REWORDED = "reworded"
    """Only ever a card's `last_action`: the teammate who asked it has changed the question."""
    UNDONE = "undone"


class OnDemand(StrEnum):
    """A pulse that the person asked for. It ignores hours and caps."""

    DUE = "due"
    MORE = "more"
