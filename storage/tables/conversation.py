"""The conversation, and what each person has spent on models."""

from datetime import datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from storage.row import Row


class Turn(Row, table=True):
    """A message and its answer. Open turns are the inbox; closed ones are the conversation's history."""

    __tablename__ = "chat_turn"
    __table_args__ = (
        UniqueConstraint("channel", "key"),
        Index(None, "conversation", "in_context"),
        Index(None, "team_id", "owner_id"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    channel: str
    key: str
    """The message's `ts`, or what names the tap that began the turn."""
    thread_ts: str | None = None
    """Where the answer goes. None is the top of a DM."""
    conversation: str
    is_dm: bool
    text: str
    created_at: datetime = Field(index=True)
    files: list[dict[str, str]] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})
    """The `name` and `reference` of each file that came with the message."""
    skill: str | None = None
    redoes_id: int | None = None
    """The turn that this one answers again."""
    effort: str | None = None
    """What Think harder asked for or, in a turn that redoes none, what switchyard advised."""

    available_at: datetime | None = Field(default=None, index=True)
    """When it may next be claimed, in real time: the end of a lease or a back-off. None once closed."""
    lease_token: str | None = None
    attempts: int = 0

    steps: list[Any] = Field(default=[], sa_type=JSON)
    """The prompt, the model's responses and the tools' results so far, as pydantic-ai messages."""
    in_context: bool = False
    """Whether the model still reads it in later turns."""

    marker: str = Field(default_factory=lambda: uuid4().hex)
    draft_opening: str | None = None
    """The first words of the message that shows the answer growing, stored before it is posted."""
    draft_ts: str | None = None


class Proposal(Row, table=True):
    """Calls of actions that wait for their owner's tap."""

    __tablename__ = "chat_proposal"
    __table_args__ = (Index(None, "team_id", "owner_id"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    created_at: datetime
    expires_at: datetime
    choices: list[list[dict[str, Any]]] = Field(sa_type=JSON)
    """For each button, the `action` and `input` of each call. Empty once it is answered."""
    outcome: dict[str, Any] = Field(default={}, sa_type=JSON)
    """What the tap `changed`, and the `run` of those changes."""


class Allowance(Row, table=True):
    """The model calls that a person made on the last day that they made any."""

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    day: str
    """An ISO date in the person's zone."""
    calls: int = 0
