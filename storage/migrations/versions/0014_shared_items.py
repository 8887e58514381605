"""What two people share is stored once. Also requests, how a card was answered, and a DM's first line."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

MOVED = "text, options, recommended, stakes, answer"


def upgrade() -> None:
    op.create_table(
        "ha_shared",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("asker_id", sa.String(), nullable=False),
        sa.Column("asked_id", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("closed_by", sa.String(), nullable=True),
        sa.Column("is_accepted", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("recommended", sa.String(), nullable=True),
        sa.Column("stakes", sa.String(), nullable=True),
        sa.Column("answer", sa.String(), nullable=True),
        *_answer_columns(),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("due_timing", sa.String(), nullable=True),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("late_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_shared")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ha_shared_team_id_owner_id"), "ha_shared", ["team_id", "owner_id"])
    op.add_column("ha_item", sa.Column("shared_id", sa.Integer(), nullable=True))
    op.add_column("ha_item", sa.Column("is_request", sa.Boolean(), nullable=False, server_default=sa.false()))
    for column in _answer_columns():
        op.add_column("ha_item", column)
    op.add_column("ha_pulse", sa.Column("glance", sa.JSON(), nullable=True))

    # A pair's shared row takes the id of its question, by which both sides then find it.
    op.execute(
        "INSERT INTO ha_shared (id, team_id, owner_id, asker_id, asked_id, state, closed_by, answered_by, "
        f"tz, {MOVED}) SELECT q.id, q.team_id, q.owner_id, q.owner_id, c.owner_id, q.status, "
        "CASE WHEN q.status IN ('dropped', 'withdrawn') THEN q.owner_id "
        "WHEN q.status <> 'open' THEN c.owner_id END, "
        "CASE WHEN q.answer IS NOT NULL THEN c.owner_id END, q.tz, "
        "q.text, q.options, q.recommended, q.stakes, q.answer "
        "FROM ha_item q JOIN ha_item c ON c.id = q.twin_id WHERE q.kind = 'question'"
    )
    op.execute(
        "UPDATE ha_item SET shared_id = CASE WHEN kind = 'question' THEN id ELSE twin_id END, "
        "text = '', options = '[]', recommended = NULL, stakes = NULL, answer = NULL "
        "WHERE id IN (SELECT id FROM ha_shared) OR twin_id IN (SELECT id FROM ha_shared)"
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute("SELECT setval(pg_get_serial_sequence('ha_shared', 'id'), max(id)) FROM ha_shared")


def _answer_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column("answered_how", sa.String(), nullable=True),
        sa.Column("answered_by", sa.String(), nullable=True),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=True),
    ]
