"""Agents' tokens, and the cards that they ask."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "agent_token",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("secret_hash", sa.String(), nullable=False),
        sa.Column("only_asks", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("used_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("counted_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("messages", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_agent_token")),
        sa.UniqueConstraint("secret_hash", name=op.f("uq_agent_token_secret_hash")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_agent_token_team_id_owner_id"), "agent_token", ["team_id", "owner_id"])
    op.add_column("ha_item", sa.Column("token_id", sa.Integer(), nullable=True))
    op.add_column("ha_item", sa.Column("asked_by", sa.String(), nullable=True))
    op.add_column("ha_item", sa.Column("detail", sa.String(), nullable=True))
    op.add_column("ha_item", sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("ha_item", sa.Column("message_ts", sa.String(), nullable=True))
    op.add_column("ha_item", sa.Column("is_final", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index(op.f("ix_ha_item_expires_at_status"), "ha_item", ["expires_at", "status"])
