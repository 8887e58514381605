"""A panel's ranking and first judge, a source's note, and whether its decision has been revised."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

item = sa.table("ha_item", sa.column("id"), sa.column("text"))
decision = sa.table("storm_decision", sa.column("item_id"), sa.column("choice"), sa.column("is_revised"))


def upgrade() -> None:
    op.add_column("storm_panel", sa.Column("first_judge", sa.String(), nullable=True))
    op.add_column("storm_panel", sa.Column("rank", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("storm_source", sa.Column("note", sa.String(), nullable=False, server_default=""))
    op.add_column(
        "storm_decision", sa.Column("is_revised", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    is_changed = sa.exists().where(item.c.id == decision.c.item_id, item.c.text != decision.c.choice)
    op.execute(decision.update().where(is_changed).values(is_revised=sa.true()))
