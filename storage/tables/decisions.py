"""Each channel's log of decisions. It holds only what was shared, never the owner's private item."""

from datetime import datetime

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from storage.row import Frozen, Row


class SharedDecisionData(Row):
    """Assign a new value to change a JSON column: a change in place is not saved."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    channel: str
    item_id: int
    """The owner's item, which is gone once they have been forgotten."""
    revision: int = 0
    choice: str
    why: str = ""
    dissent: str = ""
    link: str | None = None
    decided_at: datetime
    tz: str
    is_dropped: bool = False
    earlier: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    """The `choice`, `why`, `dissent` and `decided_at` that each revision replaced, the oldest first."""
    private_choices: int = 0
    """How many earlier choices the item had when it was shared. The log never holds those."""
    recalls_id: int | None = None
    """An older decision of the same log that this one is close to."""
    ts: str | None = None
    replies: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    """What its thread is told: each has `event` and `choice`, and `ts` once it is posted."""


class SharedDecision(SharedDecisionData, table=True):
    __tablename__ = "ha_shared_decision"
    __table_args__ = (
        UniqueConstraint("item_id", "channel"),
        Index(None, "team_id", "channel", "decided_at"),
        Index(None, "team_id", "owner_id"),
        {"sqlite_autoincrement": True},
    )

    def frozen(self) -> "FrozenSharedDecision":
        return FrozenSharedDecision.of(self)


class FrozenSharedDecision(Frozen, SharedDecisionData):
    pass


class DecisionLog(Row, table=True):
    __tablename__ = "ha_decision_log"

    team_id: str = Field(primary_key=True)
    channel: str = Field(primary_key=True)
    revision: int = 0
    """Goes up with each change to the log, so that a search knows when to read it again."""


class DecisionVector(Row, table=True):
    """What the encoder made of a decision's words. It is deleted with them, and made again when needed."""

    __tablename__ = "ha_decision_vector"
    __table_args__ = (Index(None, "team_id", "owner_id"),)

    item_id: int = Field(primary_key=True)
    channel: str = Field(primary_key=True)
    """The log that holds the decision, or empty for the owner's own item."""
    team_id: str
    owner_id: str
    revision: int
    vector: str
    """A signed byte for each dimension, in Base64."""
