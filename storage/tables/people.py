"""What Slack has told us about each person, and which of their requests we have met."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlmodel import Field, false

from storage.row import Row


class Person(Row, table=True):
    """A cache of a Slack profile, and the row that a unit of work locks."""

    team_id: str = Field(primary_key=True)
    user_id: str = Field(primary_key=True)
    name: str = ""
    tz: str = "UTC"
    locale: str | None = None
    is_outsider: bool = False
    is_bot: bool = False
    is_admin: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """An admin or owner of the Slack workspace."""
    deactivated: bool = False
    deactivated_at: datetime | None = None
    """When Cellbot learned of it."""
    outside_pilot: bool = False
    """`allowed_people` is set, and does not name them."""
    dm_closed: bool = False
    dm_channel: str | None = None
    is_introduced: bool = False
    """They have been told what Cellbot is, or have no need to be."""
    dnd_start: datetime | None = None
    dnd_end: datetime | None = None
    dnd_checked_at: datetime | None = None
    status_away_until: datetime | None = None
    """When a Slack status that says they are away ends, or last ended."""
    profile_checked_at: datetime | None = Field(default=None, index=True)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.tz)

    @property
    def reachable(self) -> bool:
        return not (self.deactivated or self.outside_pilot or self.dm_closed)


class OnceKey(Row, table=True):
    """A lasting mark of `storage.once.first_time`. Cellbot's own marks are tickets, which expire."""

    __tablename__ = "receipt"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
