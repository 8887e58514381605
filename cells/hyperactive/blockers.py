"""What follows Stuck: naming what is in the way, and a smaller step round it."""

from cells.hyperactive.changes import changing
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.filing import file_promise, required_text
from cells.hyperactive.lookup import Pin, Ref, find_open
from cells.hyperactive.vocabulary import Action, Kind, Status
from cells.hyperactive.when import When


def note_blocker(desk: Desk, ref: Ref, blocker: str) -> Receipt:
    """Unlike a progress note, it moves no goal and answers no check-in."""
    item = find_open(desk, ref, Kind.GOAL, Kind.FOLLOW_UP)
    blocker = required_text(blocker, "The note")
    with changing(desk, item, Action.STUCK, blocker):
        item.note = blocker
    return receipt_for(desk, item)


def file_next_step(desk: Desk, ref: Ref, step: str, due: When | None) -> Receipt:
    """A promise under the goal that is stuck, or under the stuck check-in's goal."""
    item = find_open(desk, ref, Kind.GOAL, Kind.FOLLOW_UP)
    goal = item if item.kind == Kind.GOAL else desk.item(item.goal_id)
    return file_promise(
        desk, step, due=due, goal=Pin(goal.id) if goal and goal.status == Status.OPEN else None
    )
