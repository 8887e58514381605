"""What Cellbot does for a whole channel: check-ins, reminders and polls."""

from datetime import datetime

from sqlalchemy import JSON, Index, UniqueConstraint, false
from sqlmodel import Field

from storage.row import Frozen, Row

_FALSE = {"server_default": false()}


class ScheduleData(Row):
    """A channel check-in or a channel reminder. Its owner is whoever set it up. Stopping deletes it."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    channel: str
    kind: str
    slot: int
    """Unique among the channel's schedules of its kind, so the limit holds when two people act at once."""
    text: str = ""
    questions: list[str] = Field(default=[], sa_type=JSON)
    due_at: datetime
    """The next occurrence, by the clocks of `tz`; or the last, once `next_at` is None."""
    repeat: str | None = None
    is_fixed: bool = False
    """The same instant for everyone, since a zone or an elapsed time was named."""
    tz: str
    next_at: datetime | None = Field(default=None, index=True)
    time_set_at: datetime | None = None
    """When it was set up, or last moved."""
    is_paused: bool = Field(default=False, sa_column_kwargs=_FALSE)
    skipped_days: list[str] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})
    names_members: bool = Field(default=False, sa_column_kwargs=_FALSE)
    """It asks only its `NamedMember`s, and not the whole channel."""


class Schedule(ScheduleData, table=True):
    __tablename__ = "ha_channel_schedule"
    __table_args__ = (UniqueConstraint("team_id", "channel", "kind", "slot"), {"sqlite_autoincrement": True})


class FrozenSchedule(Frozen, ScheduleData):
    pass


class OptOut(Row, table=True):
    """The owner has left a channel check-in."""

    __tablename__ = "ha_channel_opt_out"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    schedule_id: int = Field(primary_key=True)
    was_removed: bool = Field(default=False, sa_column_kwargs=_FALSE)
    """By whoever runs the check-in, who may then add them again."""


class NamedMember(Row, table=True):
    __tablename__ = "ha_channel_member"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    schedule_id: int = Field(primary_key=True)


class OpenBlocker(Row, table=True):
    """A blocker that its owner shared in a check-in, and has not cleared. New words get a new id."""

    __tablename__ = "ha_channel_blocker"
    __table_args__ = (UniqueConstraint("schedule_id", "owner_id"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    schedule_id: int
    round_id: int
    """Of the latest answer that has it."""
    since: str
    text: str
    blocked_by: str | None = None


class Round(Row, table=True):
    """One occurrence of a channel check-in. It is the channel's, and outlasts its schedule."""

    __tablename__ = "ha_channel_round"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    team_id: str
    channel: str
    schedule_id: int = Field(index=True)
    questions: list[str] = Field(sa_type=JSON)
    due_at: datetime
    tz: str
    next_at: datetime | None = Field(default=None, index=True)
    """When somebody is next to be asked, or else when it closes. None once it has."""


class Response(Row, table=True):
    """One member's part in a round: when they are asked, and what they chose to share."""

    __tablename__ = "ha_channel_response"
    __table_args__ = (Index(None, "team_id", "owner_id"),)

    round_id: int = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    team_id: str
    ask_at: datetime | None = None
    """None if they are not to be asked again."""
    asks: int = 0
    asked_at: datetime | None = None
    messages: list[str] = Field(default=[], sa_type=JSON)
    """The `ts` of each DM that asked them."""
    is_away: bool = False
    is_skipped: bool = False
    answered_at: datetime | None = None
    answers: list[str] = Field(default=[], sa_type=JSON)
    finished: list[str] = Field(default=[], sa_type=JSON)
    working_on: list[str] = Field(default=[], sa_type=JSON)
    blocker: str = ""
    blocked_by: str | None = None
    is_unblocked: bool = Field(default=False, sa_column_kwargs=_FALSE)
    """They have since cleared this blocker."""


class DigestPage(Row, table=True):
    """One message of a round's digest. Page 0 is in the channel, and the others are in its thread."""

    __tablename__ = "ha_channel_digest_page"

    round_id: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    ts: str | None = None
    checksum: str = ""
    """Of how it was last drawn, so that a page which has not changed is not edited."""


class ChannelCard(Row, table=True):
    """A poll."""

    __tablename__ = "ha_channel_card"
    __table_args__ = (Index(None, "team_id", "owner_id"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    channel: str
    question: str
    options: list[str] = Field(sa_type=JSON)
    ts: str | None = None
    is_closed: bool = False
    final_count: list[int] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    """By option. Set once a closed card is about to lose a vote, whose going would show how it was cast."""
    closes_at: datetime | None = Field(default=None, index=True)
    """None once it has closed."""
    allows_several: bool = Field(default=False, sa_column_kwargs=_FALSE)
    is_hidden: bool = Field(default=False, sa_column_kwargs=_FALSE)
    """Nobody sees its count before it closes."""
    decision_id: int | None = None
    """The asker's item that logged its result."""


class Vote(Row, table=True):
    __tablename__ = "ha_channel_vote"
    __table_args__ = (Index(None, "team_id", "owner_id"),)

    card_id: int = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    team_id: str
    option: int = Field(primary_key=True)
