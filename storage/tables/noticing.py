"""Which channels are watched for promises, and how many offers each person has had. No text is kept."""

from sqlalchemy import JSON
from sqlmodel import Field

from storage.row import Row


class WatchedChannel(Row, table=True):
    """It is the channel's, so it outlasts whoever asked for it."""

    __tablename__ = "ha_watched_channel"

    team_id: str = Field(primary_key=True)
    channel: str = Field(primary_key=True)


class OfferCount(Row, table=True):
    __tablename__ = "ha_offer_count"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    opted_out: bool = False
    declined: int = 0
    """By how many their daily limit is lowered."""
    day: str = ""
    """The day, in their zone, that `messages` is of."""
    messages: list[str] = Field(default_factory=list, sa_type=JSON)
    """The channel and `ts` of each message that got an offer."""
