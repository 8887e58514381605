"""People's own examples of skills, and what each turn's effort used."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("effort_verdict", sa.Column("reasoning_tokens", sa.Integer(), nullable=True))
    op.add_column("effort_verdict", sa.Column("output_tokens", sa.Integer(), nullable=True))
    op.add_column(
        "effort_verdict", sa.Column("was_too_low", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "skill_example",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("skill", sa.String(), nullable=False),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("learned_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_skill_example")),
    )
    op.create_index(op.f("ix_skill_example_team_id_owner_id"), "skill_example", ["team_id", "owner_id"])
