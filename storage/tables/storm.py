"""Panels, their model calls, and the sources that their seats may quote."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint, false
from sqlmodel import Field

from storage.row import Frozen, Row


class PanelState(StrEnum):
    CONFIRMING = "confirming"
    """Large, and waiting for the asker's yes."""
    APPROVING = "approving"
    """Deep, and waiting for the asker to approve the seats."""
    RUNNING = "running"
    FAILED = "failed"
    STOPPED = "stopped"
    DONE = "done"


class Step(StrEnum):
    """What a call is for, in the order of the method."""

    SEATS = "seats"
    QUESTIONS = "questions"
    REPORT = "report"
    RANKING = "ranking"
    SUMMARY = "summary"
    FIRST_READING = "first_reading"
    REBUTTAL = "rebuttal"
    VERDICT = "verdict"
    BLIND_SPOTS = "blind_spots"
    FOLLOW_UP = "follow_up"


class CallState(StrEnum):
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"
    WAIVED = "waived"
    """It failed, and the asker chose to go on without it."""


class PanelData(Row):
    """Assign a new value to change a JSON column: a change in place is not saved."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    created_at: datetime
    question: str
    seats: list[dict[str, Any]] = Field(default=[], sa_type=JSON)
    lineup: list[str] = Field(sa_type=JSON)
    judge: str
    first_judge: str | None = None
    """The judge that failed, if the asker then chose another."""
    deep: bool = False
    rank: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Whether each model also ranks the other models' reports."""
    shuffle_seed: str
    links: list[str] = Field(default=[], sa_type=JSON)
    """Emptied once they are read, since a link may hold a password."""
    attachments: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    unread: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    """The sources that could not be read, and why."""
    readings: int = 0
    """How many rounds of reading are stored: the sources given, then a deep panel's own searches."""

    state: str = Field(index=True)
    revision: int = 0
    """Goes up with each change of state, so that an old button can be told from a current one."""
    approved: bool = False
    is_charged: bool = True
    """Whether its calls come out of the owner's allowance, and wait their turn among the owner's others."""
    prepaid_calls: int = 0
    """Taken from the owner's allowance and not made yet."""
    judge_room: int | None = None
    """The tokens that the judge is sent at most, once its server has refused more."""
    error: str | None = None
    hint: str | None = None
    seconds: float = 0
    """Time spent working, not waiting for a person."""
    lease_token: str | None = None
    lease_until: datetime | None = None

    in_terminal: bool = False
    """Run by the command that made it: no bot adopts it or posts about it."""
    channel: str | None = None
    ts: str | None = None
    moved_to_dm: bool = False
    files_shared_at: datetime | None = None
    recalls_id: int | None = None
    """A decision in the channel's log that the question is close to."""


class Panel(PanelData, table=True):
    __tablename__ = "storm_panel"
    __table_args__ = (
        Index(None, "team_id", "owner_id"),
        Index(None, "channel", "ts"),
        {"sqlite_autoincrement": True},
    )


class FrozenPanel(Frozen, PanelData):
    pass


class PanelCallData(Row):
    """One model call. A follow-up belongs to whoever asked it; every other call to the panel's owner."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    panel_id: int = Field(foreign_key="storm_panel.id", ondelete="CASCADE")
    key: str
    """Names the call's place in the method, so that a resumed panel finds it."""
    step: str
    seat: str | None = None
    model: str
    state: str = CallState.WAITING
    text: str = ""
    reading: dict[str, Any] = Field(default={}, sa_type=JSON)
    """What code made of the text: its checked quotations, or the structure that it holds."""
    cut_off: bool = False
    error: str | None = None
    hint: str | None = None
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0
    """US dollars; None where the price is not known."""
    announced: bool = False


class PanelCall(PanelCallData, table=True):
    __tablename__ = "storm_call"
    __table_args__ = (UniqueConstraint("panel_id", "key"),)


class FrozenPanelCall(Frozen, PanelCallData):
    pass


class PanelSource(Row, table=True):
    """Its text as it was read, so that nothing is fetched twice and passages keep their numbers."""

    __tablename__ = "storm_source"

    panel_id: int = Field(primary_key=True, foreign_key="storm_panel.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    team_id: str
    owner_id: str
    title: str
    origin: str
    text: str
    note: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """How the text differs from the file, such as "Left out: 2 hidden slides."."""


class PanelDecision(Row, table=True):
    """The item in which a person filed their decision on a panel."""

    __tablename__ = "storm_decision"

    panel_id: int = Field(primary_key=True, foreign_key="storm_panel.id", ondelete="CASCADE")
    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    item_id: int = Field(index=True)
    choice: str | None = None
    """What the verdict shows as decided. None for a private decision, as all but the asker's are."""
    is_adopted: bool = False
    is_revised: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """Its item no longer says `choice`."""
    stands: bool = True
    """It has been neither dropped nor undone."""
    is_shared: bool = False
    """It is in the log of the panel's channel."""
