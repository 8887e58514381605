"""Requests to several people, nudges, hand-overs, comments, and when two people last met."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column("ha_item", sa.Column("batch_id", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_ha_item_batch_id"), "ha_item", ["batch_id"])
    op.add_column("ha_profile", sa.Column("met_at", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("ha_shared", sa.Column("extra_days", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("ha_shared", sa.Column("nudged_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "ha_shared", sa.Column("is_nudge_owed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    for name in ("handed_from", "handed_by", "handed_to"):
        op.add_column("ha_shared", sa.Column(name, sa.String(), nullable=True))
    op.create_table(
        "ha_comment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("shared_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("thread_ts", sa.String(), nullable=True),
        sa.Column("delivered_ts", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_comment")),
        sqlite_autoincrement=True,
    )
    for columns in (["shared_id"], ["delivered_ts"], ["team_id", "owner_id"]):
        op.create_index(op.f(f"ix_ha_comment_{'_'.join(columns)}"), "ha_comment", columns)
