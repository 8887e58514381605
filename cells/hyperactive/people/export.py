"""All that hyperactive holds about one person, as plain data."""

from typing import Any

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import snapshot
from cells.hyperactive.vocabulary import LOOSE_ENDS, Kind
from cells.hyperactive.when import Repeat
from storage.tables.hyperactive import Change, Item, Pulse, load_many

ITEM_COLUMNS = [
    "number",
    "kind",
    "status",
    "text",
    "why",
    "horizon",
    "to_whom",
    "due_at",
    "snoozed_until",
    "tz",
    "paused",
    "note",
    "earlier_choices",
    "options",
    "recommended",
    "stakes",
    "answer",
    "teammate_id",
    "link",
    "created_at",
    "changed_at",
    "asked_by",
    "detail",
]


def export(ctx: PersonContext) -> dict[str, Any]:
    """JSON values under `preferences`, `items`, `changes` and `messages`. Every item has the same keys."""
    session = ctx.session
    query = select(Item).where(ctx.owns(Item), Item.kind != Kind.REVIEW).order_by(col(Item.number))
    items = {item.id: item for item in load_many(session, query)}
    numbers: dict[int | None, int] = {item.id: item.number for item in items.values()}
    changes = session.exec(select(Change).where(ctx.owns(Change)).order_by(col(Change.id)))
    pulses = session.exec(select(Pulse).where(ctx.owns(Pulse)).order_by(col(Pulse.id)))
    return {
        "preferences": {"tz": ctx.profile.tz, **snapshot(ctx.profile)},
        "items": [_plain(item, items.get(item.goal_id or 0)) for item in items.values()],
        "changes": [
            {"item": numbers.get(change.item_id)}
            | change.model_dump(mode="json", include={"at", "action", "detail", "undone"})
            for change in changes
        ],
        "messages": [
            {
                "at": pulse.at.isoformat(),
                "items": [{"item": numbers.get(line["id"]), "rule": line["rule"]} for line in pulse.lines],
            }
            for pulse in pulses
        ],
    }


def _plain(item: Item, goal: Item | None) -> dict[str, Any]:
    values = item.model_dump(mode="json")
    unfiled = None if item.kind == Kind.GOAL else LOOSE_ENDS
    return {name: values[name] for name in ITEM_COLUMNS} | {
        "repeat": Repeat.from_text(item.repeat).describe() if item.repeat else None,
        "goal_number": goal.number if goal else None,
        "goal": goal.text if goal else unfiled,
    }
