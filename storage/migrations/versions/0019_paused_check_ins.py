"""Pauses each check-in that was filed or moved under a paused goal, and so went on firing."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

PLAN = ("next_at", "rule", "timing", "urgent_at", "last_call_at")
item = sa.table("ha_item", *map(sa.column, ("id", "kind", "status", "goal_id", "paused", *PLAN)))


def upgrade() -> None:
    goal = item.alias()
    paused_goals = sa.select(goal.c.id).where(goal.c.kind == "goal", goal.c.paused == sa.true())
    under_them = (item.c.kind == "follow-up", item.c.status == "open", item.c.goal_id.in_(paused_goals))
    op.execute(item.update().where(*under_them).values(paused=sa.true(), **dict.fromkeys(PLAN, sa.null())))
