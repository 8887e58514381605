"""Channel schedules."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "ha_channel_card",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("ts", sa.String(), nullable=True),
        sa.Column("is_closed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_channel_card")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("ha_channel_card", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ha_channel_card_team_id_owner_id"), ["team_id", "owner_id"], unique=False
        )

    op.create_table(
        "ha_channel_digest_page",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("ts", sa.String(), nullable=True),
        sa.Column("checksum", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("round_id", "number", name=op.f("pk_ha_channel_digest_page")),
    )
    op.create_table(
        "ha_channel_opt_out",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("schedule_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", "schedule_id", name=op.f("pk_ha_channel_opt_out")),
    )
    op.create_table(
        "ha_channel_response",
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("ask_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("asks", sa.Integer(), nullable=False),
        sa.Column("messages", sa.JSON(), nullable=False),
        sa.Column("is_away", sa.Boolean(), nullable=False),
        sa.Column("is_skipped", sa.Boolean(), nullable=False),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("finished", sa.JSON(), nullable=False),
        sa.Column("working_on", sa.JSON(), nullable=False),
        sa.Column("blocker", sa.String(), nullable=False),
        sa.Column("blocked_by", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("round_id", "owner_id", name=op.f("pk_ha_channel_response")),
    )
    with op.batch_alter_table("ha_channel_response", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ha_channel_response_team_id_owner_id"), ["team_id", "owner_id"], unique=False
        )

    op.create_table(
        "ha_channel_round",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("schedule_id", sa.Integer(), nullable=False),
        sa.Column("questions", sa.JSON(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("next_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_channel_round")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("ha_channel_round", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_ha_channel_round_next_at"), ["next_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_ha_channel_round_schedule_id"), ["schedule_id"], unique=False)

    op.create_table(
        "ha_channel_schedule",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("questions", sa.JSON(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("repeat", sa.String(), nullable=True),
        sa.Column("is_fixed", sa.Boolean(), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("next_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_channel_schedule")),
        sa.UniqueConstraint(
            "team_id",
            "channel",
            "kind",
            "slot",
            name=op.f("uq_ha_channel_schedule_team_id_channel_kind_slot"),
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("ha_channel_schedule", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_ha_channel_schedule_next_at"), ["next_at"], unique=False)

    op.create_table(
        "ha_channel_vote",
        sa.Column("card_id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("option", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("card_id", "owner_id", name=op.f("pk_ha_channel_vote")),
    )
    with op.batch_alter_table("ha_channel_vote", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ha_channel_vote_team_id_owner_id"), ["team_id", "owner_id"], unique=False
        )
