"""An item's star, a person's hours by day, and what gives them one DM a day."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("ha_item", sa.Column("starred", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("ha_profile", sa.Column("hours_by_day", sa.String(), nullable=False, server_default=""))
    op.add_column(
        "ha_profile", sa.Column("one_dm_a_day", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("ha_profile", sa.Column("unanswered_dms", sa.Integer(), nullable=False, server_default="0"))
