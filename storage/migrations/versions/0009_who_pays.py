"""Whether a panel is charged to its asker, apart from where its output goes."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "storm_panel", sa.Column("is_charged", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.execute("UPDATE storm_panel SET is_charged = NOT in_terminal")
