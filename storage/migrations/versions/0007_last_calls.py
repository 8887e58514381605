"""The moment at which an item stops waiting. The next start fills it in, when it plans the items again."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("ha_item", sa.Column("last_call_at", sa.DateTime(timezone=True), nullable=True))
    columns = ["team_id", "owner_id", "last_call_at"]
    op.create_index(op.f("ix_ha_item_team_id_owner_id_last_call_at"), "ha_item", columns, unique=False)
