"""What the admin reads. These rows are the workspace's, hold no message text, and outlast an erasure."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger
from sqlmodel import Field

from storage.row import Row


class ModelUsage(Row, table=True):
    """One day's calls to one model by one cell."""

    __tablename__ = "model_usage"

    day: str = Field(primary_key=True)
    """An ISO date in UTC."""
    model: str = Field(primary_key=True)
    cell: str = Field(primary_key=True)
    calls: int = 0
    failed_calls: int = 0
    priced_calls: int = 0
    """Those that `cost` covers."""
    input_tokens: int = Field(default=0, sa_type=BigInteger)
    output_tokens: int = Field(default=0, sa_type=BigInteger)
    cost: float = 0
    """US dollars."""


class AuditEvent(StrEnum):
    TOKEN_ISSUED = "token-issued"
    TOKEN_REVOKED = "token-revoked"
    AGENT_CALL = "agent-call"
    EXPORT = "export"
    ERASURE = "erasure"


class AuditEntry(Row, table=True):
    __tablename__ = "audit_entry"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    at: datetime = Field(index=True)
    event: str
    team_id: str | None = None
    user_id: str | None = None
    """Whose token or data it was. None for the whole database."""
    token_id: int | None = None
    token_name: str | None = None
    detail: str = ""
    """Cellbot's own words, such as a tool's name and how the call ended."""
