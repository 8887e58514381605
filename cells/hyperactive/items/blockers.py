"""What follows Stuck: naming what is in the way, and a smaller step round it."""

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import file_promise, required_text
from cells.hyperactive.items.lookup import Pin, Ref, find_open
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.hyperactive.when import When


def note_blocker(ctx: PersonContext, ref: Ref, blocker: str) -> Receipt:
    """Unlike a progress note, it moves no goal and answers no check-in."""
    item = find_open(ctx, ref, Kind.GOAL, Kind.FOLLOW_UP)
    blocker = required_text(blocker, "The note")
    with changing(ctx, item, ChangeKind.STUCK, blocker):
        item.note = blocker
    return receipt_for(ctx, item)


def file_next_step(ctx: PersonContext, ref: Ref, step: str, due: When | None) -> Receipt:
    """A promise under the goal that is stuck, or under the stuck check-in's goal."""
    item = find_open(ctx, ref, Kind.GOAL, Kind.FOLLOW_UP)
    goal = item if item.kind == Kind.GOAL else ctx.item(item.goal_id)
    return file_promise(
        ctx, step, due=due, goal=Pin(goal.id) if goal and goal.status == Status.OPEN else None
    )
