"""The fields of an item, by kind. All kinds share one table, whose row has every field.

A function that handles one kind takes that kind's class, so mypy shows it that kind's fields and no others.
`cells.hyperactive.vocabulary` lists the kinds, and the other words that are stored.
"""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from storage.row import Row


class CommonData(Row):
    """What every kind has."""

    id: int = Field(default=None, primary_key=True)
    """What buttons carry. Never reused, unlike `number`."""
    team_id: str
    owner_id: str
    number: int
    """What the owner sees and types, as in #12."""
    kind: str
    status: str
    revision: int = 0
    text: str
    why: str = ""
    link: str | None = None
    goal_id: int | None = Field(default=None, index=True)
    """None is Loose ends or, for a goal, the top of the tree."""
    note: str = ""
    starred: bool = False
    last_action: str | None = None
    created_at: datetime
    changed_at: datetime

    snoozed_until: datetime | None = None
    snooze_timing: str | None = None
    snooze_is_fixed: bool = False
    tz: str
    """The zone whose wall clock the times follow, unless they are fixed."""
    nudges: int = 0
    """How often it has come up since its time, its filing or, for a goal, its last movement."""
    shown_at: datetime | None = None
    notice: str | None = None
    """News that its owner has yet to be told."""

    next_at: datetime | None = None
    """When it next wants to come up, before hours and caps. The last five columns are derived."""
    rule: str | None = None
    timing: str | None = None
    urgent_at: datetime | None = None
    last_call_at: datetime | None = None
    """If it still waits at this moment, for hours, caps or Show more, it comes up for its own time."""


class _Recurring(CommonData):
    ignored: int = 0
    """Occurrences in a row that got no response."""


class _Pausable(CommonData):
    paused: bool = False


class _Idling(CommonData):
    still_since: datetime | None = None


class DatedData(_Recurring):
    """What the kinds that can have a time of their own share."""

    due_at: datetime | None = None
    """The time that the person named. For a repeat, its present occurrence."""
    due_timing: str | None = None
    due_is_fixed: bool = False
    repeat: str | None = None
    wants_heads_up: bool = False
    warning_minutes: int | None = None
    """How long before its time, or each occurrence, the person asked for a heads-up."""


class SideData(DatedData):
    """What the kinds that can be one side of a shared item share."""

    teammate_id: str | None = None
    twin_id: int | None = None
    """The other person's side of the same shared item."""
    shared_id: int | None = None
    """Set on a side of a shared item. Its status and due time are then derived from that row."""
    batch_id: int | None = Field(default=None, index=True)
    """On the asker's sides of a request to several people: the id of the first."""
    is_request: bool = False
    """It is a side of something to be done, where a card is a question to be answered."""


class GoalData(_Pausable, _Idling):
    horizon: str | None = None
    moved_at: datetime | None = None


class PromiseData(SideData):
    """A promise, and its mirror images: a request, and a wait."""

    to_whom: str = ""


class CheckInData(DatedData, _Pausable):
    """It pauses with its goal."""


class DecisionData(DatedData):
    earlier_choices: list[str] = Field(default=[], sa_type=JSON)
    shared_in: list[str] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})
    """The channels in whose logs it is."""


class ReviewData(_Recurring, _Idling):
    """The weekly offer of a review."""


class CardData(SideData):
    """A card, and the asker's side of one that was put to a teammate."""

    options: list[str] = Field(default=[], sa_type=JSON)
    recommended: str | None = None
    stakes: str | None = None
    """What it is treated as: the higher of what was said or guessed, and what its words suggest."""
    stated_stakes: str | None = None
    """What its owner, or an agent with the right to, said. None if nobody did, or it is not known who."""
    effect: dict[str, Any] = Field(default={}, sa_type=JSON)
    answer: str | None = None
    answered_how: str | None = None
    """None for an answer that is older than this column."""
    answered_by: str | None = None
    answered_at: datetime | None = None
    never_settle: bool = False
    timer_ends: datetime | None = None

    token_id: int | None = None
    """With the next five columns, set only for a card that an agent asked."""
    asked_by: str | None = None
    """The token's name."""
    detail: str | None = None
    expires_at: datetime | None = None
    message_ts: str | None = None
    is_final: bool = False
    """The agent knows how the card ended."""

    @property
    def known_stakes(self) -> str | None:
        """Those that were stated, unless its words raised them. Any others are a guess, and not shown."""
        return self.stakes if self.stakes == self.stated_stakes else None
