"""Giving every overdue promise a new date at once."""

from dataclasses import dataclass

from pydantic.json_schema import SkipJsonSchema
from sqlmodel import col

from cells.actions import tool_results
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Input, Time
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.items.rescheduling import reschedule
from cells.hyperactive.reminders.pulse_dm import ids_in_overdue_line
from cells.hyperactive.timing.next_reminder import is_late
from cells.hyperactive.undo.runs import close_run, last_change_id
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

MOST_AT_ONCE = 200


class NewDate(Input):
    when: Time[When]
    ts: SkipJsonSchema[str | None] = None
    """The DM whose line was tapped. Only what that line stands for is moved."""


@dataclass(frozen=True, slots=True)
class Moved:
    entries: list[Entry]
    run: range
    still_overdue: int


def _data(moved: Moved) -> tool_results.Data:
    return {"moved": len(moved.entries), "still_overdue": moved.still_overdue}


@declare(
    "move-overdue",
    Group.CHANGING,
    heard_by=HeardBy.SHARERS,
    takes_tap=True,
    tool="ha_move_overdue",
    question=Question("Move all your overdue promises to {when}?", "Move them"),
    data=_data,
)
def move_overdue(ctx: PersonContext, given: NewDate) -> Moved:
    """Move all overdue promises, except repeats."""
    if given.when.repeat:
        raise Refusal("Name one day for them, such as friday.")
    ids = ids_in_overdue_line(ctx, given.ts) if given.ts else _overdue_ids(ctx)
    if not ids:
        raise Refusal("Those are no longer overdue." if given.ts else "No one-off promise is overdue.")
    before = last_change_id(ctx)
    entries = [reschedule(ctx, Pin(each), given.when).entry for each in ids[:MOST_AT_ONCE]]
    return Moved(entries, close_run(ctx, before), len(ids) - len(entries))


def _overdue_ids(ctx: PersonContext) -> list[int]:
    query = ctx.open_items(Kind.PROMISE).where(col(Item.due_at) < ctx.now, col(Item.repeat).is_(None))
    promises = ctx.session.exec(query.order_by(col(Item.due_at).desc(), col(Item.id)))
    return [promise.id for promise in promises if is_late(promise, ctx.hours, ctx.now)]
