"""The deadline that a shared item had before it was moved."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("ha_shared", sa.Column("earlier_due_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("ha_shared", sa.Column("earlier_due_timing", sa.String(), nullable=True))
