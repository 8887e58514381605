"""Which model gave each answer, what it read and cost, and what it left in the provider's cache."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("effort_verdict", sa.Column("model", sa.String(), nullable=True))
    for name in ("input_tokens", "cached_tokens", "prefix_tokens"):
        op.add_column("effort_verdict", sa.Column(name, sa.Integer(), nullable=True))
    op.add_column("effort_verdict", sa.Column("cost", sa.Float(), nullable=True))
