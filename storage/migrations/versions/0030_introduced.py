"""Who has been told what Cellbot is. Whoever has used it, or been messaged by it, counts as told."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.add_column(
        "person", sa.Column("is_introduced", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    has_used = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE team_id = person.team_id AND owner_id = person.user_id)"
        for table in ("ha_profile", "ha_home", "chat_turn")
    )
    op.execute(f"UPDATE person SET is_introduced = TRUE WHERE dm_channel IS NOT NULL OR {has_used}")
