"""Messages that are owed."""

from datetime import datetime
from enum import IntEnum
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, BigInteger, Index, Integer
from sqlmodel import Field

from storage.row import Row


class Priority(IntEnum):
    """The lowest number goes first."""

    REPLY = 0
    TIMED = 1
    BULK = 2


class Letter(Row, table=True):
    """One owed message or edit. It holds an intent, `kind` and `payload`, and is drawn when it is sent.

    All its times are real time, never the rules' clock.
    """

    __tablename__ = "outbox"
    __table_args__ = (
        Index(None, "priority", "round", "id"),
        Index(None, "team_id", "owner_id"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True, sa_type=BigInteger().with_variant(Integer, "sqlite"))
    team_id: str
    owner_id: str
    kind: str
    payload: dict[str, Any] = Field(default={}, sa_type=JSON)
    """Assign a new dict to change it: a change in place is not saved."""
    priority: int = Priority.REPLY
    round: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """People take turns: within a priority, everyone's first letter goes before anyone's second."""
    channel: str | None = None
    """None stands for the owner's DM, until the letter is delivered."""
    thread_ts: str | None = None
    edits_ts: str | None = None
    """Set when the letter redraws that message instead of posting one."""

    marker: str = Field(default_factory=lambda: uuid4().hex)
    """Travels in the message's metadata, so that a post whose reply was lost can be found."""
    lane: str | None = Field(default=None, index=True)
    """Letters of one lane go one at a time, in order. None once the letter is closed."""
    available_at: datetime | None = None
    """When it may next be claimed: the end of a lease or a back-off. None once it is closed."""
    lease_token: str | None = None
    failures: int = 0
    as_plain_text: bool = False
    first_tried_at: datetime | None = None
    doubted_at: datetime | None = None
    """The last time that an attempt may have posted without our knowing."""
    must_look: bool = False
    """Whether to look for such a post before the next attempt."""
    ts: str | None = None
    sweep_at: datetime | None = Field(default=None, index=True)
    """When to look again for late copies of a closed letter that was in doubt."""


class HeldLetter(Row, table=True):
    """A DM that enters the outbox once its owner may be messaged."""

    __tablename__ = "held_letter"

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    kind: str
    payload: dict[str, Any] = Field(default={}, sa_type=JSON)
    look_at: datetime | None = None
    """When to see again whether it may go, by the rules' clock. None is at once."""
