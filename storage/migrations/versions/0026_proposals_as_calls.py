"""Every proposal becomes calls of the catalogue's actions, whichever entrance made it, and gets an expiry."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"

LIFE = timedelta(days=7)
TIME = sa.DateTime(timezone=True)
proposal = sa.table(
    "chat_proposal",
    *map(sa.column, ("id", "tool", "item_id")),
    *(sa.column(name, sa.JSON) for name in ("arguments", "choices", "outcome")),
    *(sa.column(name, TIME) for name in ("created_at", "expires_at")),
)
ACTIONS = {"sentence": "track", "panel": "storm", "storm_panel": "storm"}
ACTIONS_OF_STEPS = {"rename": "edit", "hours": "settings"}
FIELDS_OF_STEPS = {"request": {"teammate": "who", "when": "due"}, "wait": {"when": "chase"}}


def upgrade() -> None:
    # The table is altered in place: a copy would start its ids afresh, and old buttons carry them.
    op.add_column("chat_proposal", sa.Column("choices", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("chat_proposal", sa.Column("outcome", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column(
        "chat_proposal", sa.Column("expires_at", TIME, nullable=False, server_default="1970-01-01 00:00:00")
    )
    connection, now = op.get_bind(), datetime.now(UTC)
    for row in connection.execute(sa.select(proposal)).all():
        created_at = (
            row.created_at.astimezone(UTC) if row.created_at.tzinfo else row.created_at.replace(tzinfo=UTC)
        )
        values = _converted(row.tool, row.arguments, row.item_id) | {
            "expires_at": max(created_at, now) + LIFE
        }
        connection.execute(proposal.update().where(proposal.c.id == row.id).values(values))
    for column in ("tool", "arguments", "item_id"):
        op.drop_column("chat_proposal", column)


def _converted(tool: str, arguments: dict[str, Any], item_id: int | None) -> dict[str, Any]:
    if item_id:
        return {"outcome": {"changed": [item_id], "run": [0, 0]}}
    if tool != "choices":
        return {"choices": [[_call(ACTIONS.get(tool, tool.removeprefix("ha_")), arguments)]]}
    if "choices" not in arguments:
        return {"outcome": arguments}
    return {"choices": [[*map(_call_of_step, choice["steps"])] for choice in arguments["choices"]]}


def _call(action: str, given: dict[str, Any]) -> dict[str, Any]:
    return {
        "action": action,
        "input": {name: value for name, value in given.items() if value not in (None, "")},
    }


def _call_of_step(step: dict[str, Any]) -> dict[str, Any]:
    do, given = step["do"], {name: value for name, value in step.items() if name != "do"}
    match do:
        case "file":
            return _filing(given["stated"], given.get("link"))
        case "days_off":
            return _call("away", {"days": given})
        case "hours_off":
            return _call("away", {"days": [given["starts"], given["ends"]]})
        case "cancel_time_off":
            days = sorted(map(date.fromisoformat, given["days"]))
            between = (days[0] + timedelta(days=n) for n in range((days[-1] - days[0]).days))
            skipped = [str(day) for day in between if day not in days]
            return _call(
                "cancel_away", {"days": {"first": str(days[0]), "last": str(days[-1]), "skipped": skipped}}
            )
        case "snooze":
            given.pop("by", None)
    renamed = FIELDS_OF_STEPS.get(do, {})
    return _call(
        ACTIONS_OF_STEPS.get(do, do), {renamed.get(name, name): value for name, value in given.items()}
    )


def _filing(stated: dict[str, Any], link: str | None) -> dict[str, Any]:
    text, when, why = stated["text"], stated["when"], stated["why"]
    action, given = {
        "promise": ("promise", {"text": text, "due": when, "to": stated["to"]}),
        "goal": ("goal", {"title": text, "follow_up": when, "horizon": stated["horizon"], "why": why}),
        "decision": ("decide", {"text": text, "revisit": when, "why": why}),
    }[stated["kind"]]
    return _call(action, given | {"link": link, "time_problem": stated["when_problem"]})
