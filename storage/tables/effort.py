"""Each turn's effort, picks made by hand, what adaptive has decided, routed tasks, and examples of skills."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint, false
from sqlmodel import Field

from storage.row import Row


class EffortVerdict(Row, table=True):
    """The effort of one turn, kept so that retries and tool rounds reuse it."""

    __tablename__ = "effort_verdict"
    __table_args__ = (
        UniqueConstraint("team_id", "owner_id", "conversation", "turn"),
        Index(None, "team_id", "owner_id", "id"),
    )

    id: int | None = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    conversation: str
    turn: str
    excerpt: str
    effort: str | None = None
    picker: str
    judge: str | None = None
    confidence: float | None = None
    passed_over: str = ""
    milliseconds: int = 0
    reasoning_tokens: int | None = None
    output_tokens: int | None = None
    """None until the model has answered."""
    model: str | None = None
    input_tokens: int | None = None
    cached_tokens: int | None = None
    """Those of `input_tokens` that the provider read from its cache."""
    prefix_tokens: int | None = None
    """What the answer left in that cache."""
    cost: float | None = None
    """US dollars; None where the price is not known."""
    was_too_low: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    decided_at: datetime = Field(index=True)


class EffortHandPick(Row, table=True):
    __tablename__ = "effort_hand_pick"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    effort: str
    judge: str | None = None
    confidence: float | None = None


class AdaptivePreference(Row, table=True):
    """A person's own mode, and the pick that their new conversations start on."""

    __tablename__ = "adaptive_preference"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    mode: str | None = None
    effort: str | None = None
    judge: str | None = None
    confidence: float | None = None


class AdaptiveSession(Row, table=True):
    """A person's part in a thread, or in their DM since it was last idle."""

    __tablename__ = "adaptive_session"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    conversation: str = Field(primary_key=True)
    effort: str | None = None
    judge: str | None = None
    confidence: float | None = None
    inherited: bool = True
    asked: bool = False
    turns: int = 0
    picked_at_turn: int = 0
    tool_errors: int = 0
    last_turn_at: datetime = Field(index=True)


class AdaptiveDecision(Row, table=True):
    __tablename__ = "adaptive_decision"
    __table_args__ = (Index(None, "team_id", "owner_id", "id"),)

    id: int | None = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    outcome: str
    excerpt: str
    effort: str | None = None
    judge: str | None = None
    confidence: float | None = None
    score: float | None = None
    failure: str = ""
    decided_at: datetime


class RoutedTask(Row, table=True):
    """The task behind a route's buttons, which is too long to travel in them."""

    __tablename__ = "routed_task"
    __table_args__ = (Index(None, "team_id", "owner_id"), {"sqlite_autoincrement": True})

    id: int | None = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    task: str
    routed_at: datetime


class SkillExample(Row, table=True):
    """A task that its owner ran with a skill, or said that the skill fits."""

    __tablename__ = "skill_example"
    __table_args__ = (Index(None, "team_id", "owner_id"),)

    id: int | None = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    skill: str
    task: str
    learned_at: datetime
