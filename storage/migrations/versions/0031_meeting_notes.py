"""Previews of meeting notes, and their rows."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.create_table(
        "ha_notes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("meeting", sa.String(), nullable=False),
        sa.Column("link", sa.String(), nullable=True),
        sa.Column("channel", sa.String(), nullable=True),
        sa.Column("shares_decisions", sa.Boolean(), nullable=False),
        sa.Column("remark", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("run", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_notes")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ha_notes_team_id_owner_id"), "ha_notes", ["team_id", "owner_id"])
    op.create_table(
        "ha_note_row",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("notes_id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("is_decision", sa.Boolean(), nullable=False),
        sa.Column("quote", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("link", sa.String(), nullable=True),
        sa.Column("assignee_name", sa.String(), nullable=False),
        sa.Column("assignee_id", sa.String(), nullable=True),
        sa.Column("due", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("is_ticked", sa.Boolean(), nullable=False),
        sa.Column("caveat", sa.String(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_note_row")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ha_note_row_notes_id"), "ha_note_row", ["notes_id"])
    op.create_index(
        op.f("ix_ha_note_row_team_id_owner_id_fingerprint"),
        "ha_note_row",
        ["team_id", "owner_id", "fingerprint"],
    )
