"""The files that came with a message to the bot."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("chat_turn", sa.Column("files", sa.JSON(), nullable=False, server_default="[]"))
