"""The inbox and conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "allowance",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("day", sa.String(), nullable=False),
        sa.Column("calls", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", name=op.f("pk_allowance")),
    )
    op.create_table(
        "chat_proposal",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("tool", sa.String(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_chat_proposal")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_chat_proposal_team_id_owner_id"), "chat_proposal", ["team_id", "owner_id"], unique=False
    )
    op.create_table(
        "chat_turn",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("thread_ts", sa.String(), nullable=True),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("is_dm", sa.Boolean(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("skill", sa.String(), nullable=True),
        sa.Column("redoes_id", sa.Integer(), nullable=True),
        sa.Column("effort", sa.String(), nullable=True),
        sa.Column("available_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("lease_token", sa.String(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.Column("in_context", sa.Boolean(), nullable=False),
        sa.Column("marker", sa.String(), nullable=False),
        sa.Column("draft_opening", sa.String(), nullable=True),
        sa.Column("draft_ts", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_chat_turn")),
        sa.UniqueConstraint("channel", "key", name=op.f("uq_chat_turn_channel_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_chat_turn_available_at"), "chat_turn", ["available_at"], unique=False)
    op.create_index(
        op.f("ix_chat_turn_conversation_in_context"),
        "chat_turn",
        ["conversation", "in_context"],
        unique=False,
    )
    op.create_index(op.f("ix_chat_turn_created_at"), "chat_turn", ["created_at"], unique=False)
    op.create_index(op.f("ix_chat_turn_team_id_owner_id"), "chat_turn", ["team_id", "owner_id"], unique=False)
