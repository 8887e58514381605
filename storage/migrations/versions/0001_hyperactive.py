"""People, the outbox, and hyperactive's items."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "ha_change",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=True),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("detail", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("undoable", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_change")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ha_change_item_id"), "ha_change", ["item_id"], unique=False)
    op.create_index(
        op.f("ix_ha_change_team_id_owner_id_id"), "ha_change", ["team_id", "owner_id", "id"], unique=False
    )
    op.create_table(
        "ha_item",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("why", sa.String(), nullable=False),
        sa.Column("link", sa.String(), nullable=True),
        sa.Column("goal_id", sa.Integer(), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("last_action", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("changed_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("due_timing", sa.String(), nullable=True),
        sa.Column("due_is_fixed", sa.Boolean(), nullable=False),
        sa.Column("repeat", sa.String(), nullable=True),
        sa.Column("snoozed_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("snooze_timing", sa.String(), nullable=True),
        sa.Column("snooze_is_fixed", sa.Boolean(), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("horizon", sa.String(), nullable=True),
        sa.Column("moved_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("still_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("to_whom", sa.String(), nullable=False),
        sa.Column("wants_heads_up", sa.Boolean(), nullable=False),
        sa.Column("earlier_choices", sa.JSON(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("recommended", sa.String(), nullable=True),
        sa.Column("stakes", sa.String(), nullable=True),
        sa.Column("effect", sa.JSON(), nullable=False),
        sa.Column("answer", sa.String(), nullable=True),
        sa.Column("never_settle", sa.Boolean(), nullable=False),
        sa.Column("timer_ends", sa.DateTime(timezone=True), nullable=True),
        sa.Column("teammate_id", sa.String(), nullable=True),
        sa.Column("twin_id", sa.Integer(), nullable=True),
        sa.Column("nudges", sa.Integer(), nullable=False),
        sa.Column("ignored", sa.Integer(), nullable=False),
        sa.Column("shown_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("notice", sa.String(), nullable=True),
        sa.Column("next_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("rule", sa.String(), nullable=True),
        sa.Column("timing", sa.String(), nullable=True),
        sa.Column("urgent_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_item")),
        sa.UniqueConstraint("team_id", "owner_id", "number", name=op.f("uq_ha_item_team_id_owner_id_number")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_ha_item_goal_id"), "ha_item", ["goal_id"], unique=False)
    op.create_index(
        op.f("ix_ha_item_team_id_owner_id_status_kind_due_at"),
        "ha_item",
        ["team_id", "owner_id", "status", "kind", "due_at"],
        unique=False,
    )
    op.create_index(
        op.f("ix_ha_item_team_id_owner_id_timing_next_at"),
        "ha_item",
        ["team_id", "owner_id", "timing", "next_at"],
        unique=False,
    )
    op.create_table(
        "ha_profile",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("last_number", sa.Integer(), nullable=False),
        sa.Column("work_hours", sa.String(), nullable=True),
        sa.Column("work_days", sa.String(), nullable=True),
        sa.Column("quiet_hours", sa.String(), nullable=True),
        sa.Column("paused_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("muted", sa.JSON(), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("dnd_start", sa.DateTime(timezone=True), nullable=True),
        sa.Column("dnd_end", sa.DateTime(timezone=True), nullable=True),
        sa.Column("settings_mark", sa.String(), nullable=False),
        sa.Column("next_pulse_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("pulse_is_owed", sa.Boolean(), nullable=False),
        sa.Column("request", sa.String(), nullable=True),
        sa.Column("shared_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("shared_count", sa.Integer(), nullable=False),
        sa.Column("held_until", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("team_id", "owner_id", name=op.f("pk_ha_profile")),
    )
    op.create_index(op.f("ix_ha_profile_next_pulse_at"), "ha_profile", ["next_pulse_at"], unique=False)
    op.create_table(
        "ha_pulse",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ts", sa.String(), nullable=False),
        sa.Column("lines", sa.JSON(), nullable=False),
        sa.Column("request", sa.String(), nullable=True),
        sa.Column("more", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ha_pulse")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_ha_pulse_team_id_owner_id_ts"), "ha_pulse", ["team_id", "owner_id", "ts"], unique=False
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("payload", sa.JSON(), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("channel", sa.String(), nullable=True),
        sa.Column("thread_ts", sa.String(), nullable=True),
        sa.Column("edits_ts", sa.String(), nullable=True),
        sa.Column("marker", sa.String(), nullable=False),
        sa.Column("lane", sa.String(), nullable=True),
        sa.Column("available_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("lease_token", sa.String(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("as_plain_text", sa.Boolean(), nullable=False),
        sa.Column("first_tried_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("doubted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("must_look", sa.Boolean(), nullable=False),
        sa.Column("ts", sa.String(), nullable=True),
        sa.Column("sweep_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_outbox_lane"), "outbox", ["lane"], unique=False)
    op.create_index(op.f("ix_outbox_priority_id"), "outbox", ["priority", "id"], unique=False)
    op.create_index(op.f("ix_outbox_sweep_at"), "outbox", ["sweep_at"], unique=False)
    op.create_table(
        "person",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("is_outsider", sa.Boolean(), nullable=False),
        sa.Column("is_bot", sa.Boolean(), nullable=False),
        sa.Column("deactivated", sa.Boolean(), nullable=False),
        sa.Column("dm_closed", sa.Boolean(), nullable=False),
        sa.Column("dm_channel", sa.String(), nullable=True),
        sa.Column("dnd_start", sa.DateTime(timezone=True), nullable=True),
        sa.Column("dnd_end", sa.DateTime(timezone=True), nullable=True),
        sa.Column("dnd_checked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("profile_checked_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("team_id", "user_id", name=op.f("pk_person")),
    )
    op.create_index(op.f("ix_person_profile_checked_at"), "person", ["profile_checked_at"], unique=False)
    op.create_table(
        "receipt",
        sa.Column("team_id", sa.String(), nullable=False),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("team_id", "owner_id", "key", name=op.f("pk_receipt")),
    )
