"""What the two sides of a request write to each other."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from storage.row import Frozen, Row


class CommentData(Row):
    """Its owner is its writer."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    shared_id: int = Field(index=True)
    text: str
    at: datetime
    thread_ts: str | None = None
    """The thread of the writer's DM in which they wrote it, if that thread is about this request alone."""
    delivered_ts: str | None = Field(default=None, index=True)
    """The message that brought it to the other side."""


class Comment(CommentData, table=True):
    __tablename__ = "ha_comment"
    __table_args__ = (Index(None, "team_id", "owner_id"), {"sqlite_autoincrement": True})


class FrozenComment(Frozen, CommentData):
    pass
