"""App Home, and what waits behind buttons."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "ha_home",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("used_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("drawn_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("change_id", sa.Integer(), nullable=False),
        sa.Column("pulse_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", name=op.f("pk_ha_home")),
    )
    op.create_index(op.f("ix_ha_home_used_at"), "ha_home", ["used_at"], unique=False)
    op.create_table(
        "ha_ticket",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", "key", name=op.f("pk_ha_ticket")),
    )
    op.create_index(op.f("ix_ha_ticket_expires_at"), "ha_ticket", ["expires_at"], unique=False)
