"""An item can carry a warning that its owner asked for."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("ha_item", sa.Column("warning_minutes", sa.Integer(), nullable=True))
