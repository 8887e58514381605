"""People take turns in the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("round", sa.Integer(), nullable=False, server_default="0"))
    op.drop_index("ix_outbox_priority_id", "outbox")
    op.create_index(op.f("ix_outbox_priority_round_id"), "outbox", ["priority", "round", "id"])
    op.create_index(op.f("ix_outbox_team_id_owner_id"), "outbox", ["team_id", "owner_id"])
