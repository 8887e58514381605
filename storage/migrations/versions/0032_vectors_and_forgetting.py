"""The stored vectors of decisions, and the people whose data is being deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "ha_decision_vector",
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("vector", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("item_id", "channel", name=op.f("pk_ha_decision_vector")),
    )
    op.create_index(
        op.f("ix_ha_decision_vector_team_id_owner_id"), "ha_decision_vector", ["team_id", "owner_id"]
    )
    op.create_table(
        "forgetting",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("how", sa.String(), nullable=False),
        sa.Column("is_own_wish", sa.Boolean(), nullable=False),
        sa.Column("with_logs", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", name=op.f("pk_forgetting")),
    )
