"""Time off and holidays, and a person's Slack locale and status."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("person", sa.Column("locale", sa.String(), nullable=True))
    op.add_column("person", sa.Column("status_away_until", sa.DateTime(timezone=True), nullable=True))
    op.add_column("ha_profile", sa.Column("holidays", sa.String(), nullable=True))
    op.add_column("ha_profile", sa.Column("days_off", sa.String(), nullable=True))
    op.add_column("ha_profile", sa.Column("days_off_set_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("ha_profile", sa.Column("status_away_until", sa.DateTime(timezone=True), nullable=True))
