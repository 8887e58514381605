"""Effort verdicts and picks."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "adaptive_decision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("excerpt", sa.String(), nullable=False),
        sa.Column("effort", sa.String(), nullable=True),
        sa.Column("judge", sa.String(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.Column("score", sa.Float(), nullable=True),
        sa.Column("failure", sa.String(), nullable=False),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_adaptive_decision")),
    )
    op.create_index(
        op.f("ix_adaptive_decision_team_id_owner_id_id"),
        "adaptive_decision",
        ["team_id", "owner_id", "id"],
        unique=False,
    )
    op.create_table(
        "adaptive_preference",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("mode", sa.String(), nullable=True),
        sa.Column("effort", sa.String(), nullable=True),
        sa.Column("judge", sa.String(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.PrimaryKeyConstraint("team_id", "owner_id", name=op.f("pk_adaptive_preference")),
    )
    op.create_table(
        "adaptive_session",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("effort", sa.String(), nullable=True),
        sa.Column("judge", sa.String(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.Column("inherited", sa.Boolean(), nullable=False),
        sa.Column("asked", sa.Boolean(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("picked_at_turn", sa.Integer(), nullable=False),
        sa.Column("tool_errors", sa.Integer(), nullable=False),
        sa.Column("last_turn_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", "conversation", name=op.f("pk_adaptive_session")),
    )
    op.create_index(
        op.f("ix_adaptive_session_last_turn_at"), "adaptive_session", ["last_turn_at"], unique=False
    )
    op.create_table(
        "effort_hand_pick",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("effort", sa.String(), nullable=False),
        sa.Column("judge", sa.String(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.PrimaryKeyConstraint("team_id", "owner_id", name=op.f("pk_effort_hand_pick")),
    )
    op.create_table(
        "effort_verdict",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("turn", sa.String(), nullable=False),
        sa.Column("excerpt", sa.String(), nullable=False),
        sa.Column("effort", sa.String(), nullable=True),
        sa.Column("picker", sa.String(), nullable=False),
        sa.Column("judge", sa.String(), nullable=True),
        sa.Column("confidence", sa.Float(), nullable=True),
        sa.Column("passed_over", sa.String(), nullable=False),
        sa.Column("milliseconds", sa.Integer(), nullable=False),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_effort_verdict")),
        sa.UniqueConstraint(
            "team_id",
            "owner_id",
            "conversation",
            "turn",
            name=op.f("uq_effort_verdict_team_id_owner_id_conversation_turn"),
        ),
    )
    op.create_index(op.f("ix_effort_verdict_decided_at"), "effort_verdict", ["decided_at"], unique=False)
    op.create_index(
        op.f("ix_effort_verdict_team_id_owner_id_id"),
        "effort_verdict",
        ["team_id", "owner_id", "id"],
        unique=False,
    )
    op.create_table(
        "routed_task",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("routed_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_routed_task")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_routed_task_team_id_owner_id"), "routed_task", ["team_id", "owner_id"], unique=False
    )
