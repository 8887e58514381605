"""The tokens with which agents and scripts act for a person."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from storage.row import Frozen, Row


class TokenData(Row):
    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    name: str
    secret_hash: str
    """SHA-256. The secret is 256 random bits, so a slow hash would add nothing."""
    only_asks: bool = False
    may_settle: bool = False
    """Its owner lets it say that a card is low-stakes."""
    created_at: datetime
    expires_at: datetime | None = None
    used_at: datetime | None = None
    counted_since: datetime | None = None
    """The start of the hour in which it has caused `messages` messages to its owner."""
    messages: int = 0


class Token(TokenData, table=True):
    __tablename__ = "agent_token"
    __table_args__ = (
        UniqueConstraint("secret_hash"),
        Index(None, "team_id", "owner_id"),
        {"sqlite_autoincrement": True},
    )


class FrozenToken(Frozen, TokenData):
    pass
