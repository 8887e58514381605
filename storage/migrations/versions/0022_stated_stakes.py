"""Who said that a card is low-stakes. For a stored card that is not known, so its owner is asked."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("ha_item", sa.Column("stated_stakes", sa.String(), nullable=True))
    op.add_column(
        "agent_token", sa.Column("may_settle", sa.Boolean(), nullable=False, server_default=sa.false())
    )
