"""Who has App Home open, and what people typed that waits behind a button."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from storage.row import Row


class HomeTab(Row, table=True):
    """Its times are real time, never the rules' clock."""

    __tablename__ = "ha_home"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    place: str = ""
    """The list and page on show."""
    used_at: datetime = Field(index=True)
    drawn_at: datetime
    change_id: int = 0
    """With `pulse_id`, the person's latest when the tab was last drawn."""
    pulse_id: int = 0


class Ticket(Row, table=True):
    """What a button stands for, or the mark of a request that has been met. See `storage.once`."""

    __tablename__ = "ha_ticket"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    content: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    expires_at: datetime = Field(index=True)
    """Real time."""
