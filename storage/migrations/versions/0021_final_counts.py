"""The count that a closed channel card keeps when a voter is forgotten."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("ha_channel_card", sa.Column("final_count", sa.JSON(), nullable=True))
