"""Each channel's log of decisions, and what a verdict shows of them."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("ha_item", sa.Column("shared_in", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("storm_panel", sa.Column("recalls_id", sa.Integer(), nullable=True))
    op.add_column("storm_decision", sa.Column("choice", sa.String(), nullable=True))
    for name, default in (("is_adopted", sa.false()), ("stands", sa.true()), ("is_shared", sa.false())):
        op.add_column("storm_decision", sa.Column(name, sa.Boolean(), nullable=False, server_default=default))
    op.create_index(op.f("ix_storm_decision_item_id"), "storm_decision", ["item_id"])
    op.create_table(
        "ha_decision_log",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "channel", name=op.f("pk_ha_decision_log")),
    )
    op.create_table(
        "ha_shared_decision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.Column("why", sa.String(), nullable=False),
        sa.Column("dissent", sa.String(), nullable=False),
        sa.Column("link", sa.String(), nullable=True),
        sa.Column("decided_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("is_dropped", sa.Boolean(), nullable=False),
        sa.Column("earlier", sa.JSON(), nullable=False),
        sa.Column("private_choices", sa.Integer(), nullable=False),
        sa.Column("recalls_id", sa.Integer(), nullable=True),
        sa.Column("ts", sa.String(), nullable=True),
        sa.Column("replies", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_shared_decision")),
        sa.UniqueConstraint("item_id", "channel", name=op.f("uq_ha_shared_decision_item_id_channel")),
        sqlite_autoincrement=True,
    )
    for columns in (["team_id", "channel", "decided_at"], ["team_id", "owner_id"]):
        op.create_index(op.f(f"ix_ha_shared_decision_{'_'.join(columns)}"), "ha_shared_decision", columns)
