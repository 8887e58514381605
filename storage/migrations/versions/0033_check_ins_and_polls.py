"""A check-in's members, pauses and open blockers, a poll's closing time and rules, and who is an admin."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"

SWITCHES = {
    "person": ["is_admin"],
    "ha_channel_schedule": ["is_paused", "names_members"],
    "ha_channel_opt_out": ["was_removed"],
    "ha_channel_response": ["is_unblocked"],
    "ha_channel_card": ["allows_several", "is_hidden"],
}
TIMES = {
    "ha_channel_schedule": "time_set_at",
    "ha_channel_response": "asked_at",
    "ha_channel_card": "closes_at",
}


def upgrade() -> None:
    for table, names in SWITCHES.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    for table, name in TIMES.items():
        op.add_column(table, sa.Column(name, sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "ha_channel_schedule", sa.Column("skipped_days", sa.JSON(), nullable=False, server_default="[]")
    )
    op.add_column("ha_channel_card", sa.Column("decision_id", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_ha_channel_card_closes_at"), "ha_channel_card", ["closes_at"])
    with op.batch_alter_table("ha_channel_vote") as votes:
        votes.drop_constraint("pk_ha_channel_vote", type_="primary")
        votes.create_primary_key("pk_ha_channel_vote", ["card_id", "owner_id", "option"])
    op.create_table(
        "ha_channel_member",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("schedule_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", "schedule_id", name=op.f("pk_ha_channel_member")),
    )
    op.create_table(
        "ha_channel_blocker",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("schedule_id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("since", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("blocked_by", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_channel_blocker")),
        sa.UniqueConstraint(
            "schedule_id", "owner_id", name=op.f("uq_ha_channel_blocker_schedule_id_owner_id")
        ),
        sqlite_autoincrement=True,
    )
