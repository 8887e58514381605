"""Opens cycles of goals, which undoing a move could store. The oldest goal of each goes to the top."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

item = sa.table("ha_item", sa.column("id"), sa.column("kind"), sa.column("goal_id"))


def upgrade() -> None:
    connection = op.get_bind()
    subgoals = sa.select(item.c.id, item.c.goal_id).where(item.c.kind == "goal", item.c.goal_id.is_not(None))
    unvisited: dict[int, int] = {row.id: row.goal_id for row in connection.execute(subgoals)}
    for goal in list(unvisited):
        path = []
        while goal in unvisited:
            path.append(goal)
            goal = unvisited.pop(goal)
        if goal in path:
            oldest = min(path[path.index(goal) :])
            connection.execute(item.update().where(item.c.id == oldest).values(goal_id=None))
