"""The actions that change an item that is already filed."""

from collections.abc import Callable
from datetime import timedelta
from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.action import Action, changes
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Ahead, Days, GoalRef, Input, ItemRef, OneItem, Time
from cells.hyperactive.cards import asking
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import blockers, editing, progress, rescheduling, skipping, stars
from cells.hyperactive.items.editing import KEEP, Keep
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin, Ref, find
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.undo import taking_back as undoing
from cells.hyperactive.undo.runs import close_run, last_change_id
from cells.hyperactive.vocabulary import Horizon, Kind, Status
from cells.hyperactive.when import Period, When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem


def _on_one_item(change: Callable[[PersonContext, Ref], Receipt]) -> Action[OneItem, Receipt]:
    return changes(lambda ctx, given: change(ctx, given.item))


on_track = _on_one_item(progress.on_track)
stuck = _on_one_item(progress.stuck)
carry_on = _on_one_item(progress.carry_on)
pause_goal = _on_one_item(progress.pause_goal)
resume_goal = _on_one_item(progress.resume_goal)
keep_decision = _on_one_item(progress.keep_decision)
mute_asker = _on_one_item(asking.mute_asker)


@declare(
    "done",
    Group.CHANGING,
    heard_by=HeardBy.SHARERS,
    is_main=True,
    question=Question("Mark {this} done?", "Mark done"),
)
def done(ctx: PersonContext, given: OneItem) -> Receipt:
    """Close a promise, goal or check-in that is finished."""
    return progress.done(ctx, given.item)


def _whether_to_decline(item: FrozenItem) -> Question | None:
    is_asked = item.kind == Kind.CARD and (item.teammate_id or item.asked_by)
    return Question("Decline {this}?", "Decline") if is_asked else None


@declare(
    "drop",
    Group.CHANGING,
    heard_by=HeardBy.SHARERS,
    is_main=True,
    question=Question("Drop {this}?", "Drop"),
    question_about=_whether_to_decline,
)
def drop(ctx: PersonContext, given: OneItem) -> Receipt:
    """Give an item up, or decline a request."""
    return progress.drop(ctx, given.item)


class CardAnswer(OneItem):
    option: str = ""
    index: SkipJsonSchema[int | None] = None
    """The place of the option whose button was tapped."""


@declare(
    "answer",
    Group.CHANGING,
    heard_by=HeardBy.SHARERS,
    is_main=True,
    requires=("option",),
    question=Question("Answer “{option}”?", "Answer"),
)
def answer(ctx: PersonContext, given: CardAnswer) -> Receipt:
    """Answer a card.

    Give the option that the writer chose. One that is not low-stakes is only proposed.
    """
    return asking.answer(ctx, given.item, given.option if given.index is None else given.index)


class Snooze(OneItem):
    when: Time[When | None] = None


@declare("snooze", Group.CHANGING, is_main=True, question=Question("Snooze {this}[ until {when}]?", "Snooze"))
def snooze(ctx: PersonContext, given: Snooze) -> Receipt:
    """Put off an item's next reminder."""
    return progress.snooze(ctx, given.item, given.when)


class Reschedule(OneItem):
    when: Time[When | None] = None
    by: SkipJsonSchema[timedelta | None] = None
    warning: Ahead[timedelta | None] = None


def _whether_to_move(given: Reschedule) -> Question:
    if given.warning is None or given.when or given.by:
        return Question("Move {this}[ to {when}][ {by}]?", "Move")
    return Question("Change the warning of {this}?", "Change it")


def _whether_to_check_in(item: FrozenItem) -> Question | None:
    """A goal has no date of its own."""
    asked = Question("Set the next check-in on {this}[ for {when}][ {by}]?", "Set it")
    return asked if item.kind == Kind.GOAL else None


@declare(
    "reschedule",
    Group.CHANGING,
    heard_by=HeardBy.SHARERS,
    is_main=True,
    question=_whether_to_move,
    question_about=_whether_to_check_in,
)
def reschedule(ctx: PersonContext, given: Reschedule) -> Receipt:
    """Move an item's deadline, or set its warning.

    A day alone keeps its hour, and an hour alone keeps its day.
    """
    return rescheduling.reschedule(ctx, given.item, given.when, by=given.by, warning=given.warning)


class Skip(OneItem):
    days: Days[Period | None] = None


@declare("skip", Group.CHANGING, question=Question("Skip {this}[ on {days}]?", "Skip"))
def skip(ctx: PersonContext, given: Skip) -> Receipt:
    """Skip a repeat once, or on some days."""
    return skipping.skip(ctx, given.item, given.days)


class Note(OneItem):
    text: str


@declare("note", Group.CHANGING, question=Question("Add “{text}” as a note?", "Add the note"))
def note(ctx: PersonContext, given: Note) -> Receipt:
    """Note progress on an item."""
    return progress.add_note(ctx, given.item, given.text)


@declare("star", Group.CHANGING, question=Question("Star {this}?", "Star"))
def star(ctx: PersonContext, given: OneItem) -> Receipt:
    """Put an item first in DMs and lists."""
    return stars.set_star(ctx, given.item, starred=True)


@declare("unstar", Group.CHANGING, question=Question("Take the star off {this}?", "Unstar"))
def unstar(ctx: PersonContext, given: OneItem) -> Receipt:
    """Take an item's star off."""
    return stars.set_star(ctx, given.item, starred=False)


class Blocker(OneItem):
    blocker: str
    step: str = ""
    due: Time[When | None] = None


@changes
def name_blocker(ctx: PersonContext, given: Blocker) -> Receipt:
    """Note what a goal is stuck on, and promise a small step round it."""
    noted = blockers.note_blocker(ctx, given.item, given.blocker)
    return blockers.file_next_step(ctx, given.item, given.step, given.due) if given.step else noted


class Revisit(OneItem):
    action: Literal["keep", "revise"] = "keep"
    choice: str = Field(default="", description="The new choice")
    why: str | None = None
    revisit: Time[When | None] = None


def _whether_to_revise(given: Revisit) -> Question:
    if given.action == "keep":
        return Question("Keep this decision?", "Keep it")
    return Question("Revise this decision to “{choice}”?", "Revise it")


@declare(
    "decision", Group.DECISIONS, heard_by=HeardBy.SHARERS, requires=("action",), question=_whether_to_revise
)
def revisit_decision(ctx: PersonContext, given: Revisit) -> Receipt:
    """Keep or revise a decision that is already recorded."""
    if given.action == "keep":
        return progress.keep_decision(ctx, given.item, given.revisit)
    return progress.revise_decision(ctx, given.item, given.choice, why=given.why, revisit=given.revisit)


class Edit(OneItem):
    text: str | None = None
    when: Time[When | Keep | None] = KEEP
    to: str | None = None
    why: str | None = None
    horizon: Horizon | None = None
    goal: GoalRef[Ref | Keep | None] = KEEP
    options: SkipJsonSchema[tuple[str, ...] | None] = None
    recommend: SkipJsonSchema[str | Keep | None] = KEEP
    stakes: SkipJsonSchema[Stakes | None] = None


def _whether_to_edit(given: Edit) -> Question:
    return (
        Question("Rename {this} to “{text}”?", "Rename")
        if given.text
        else Question("Change {this}?", "Change it")
    )


@declare("edit", Group.CHANGING, heard_by=HeardBy.SHARERS, question=_whether_to_edit)
def edit(ctx: PersonContext, given: Edit) -> Receipt:
    """Change an item's words, time or goal.

    Give only what changes.
    """
    return editing.edit(ctx, given.item, **{name: value for name, value in given if name != "item"})


class GoalChange(OneItem):
    goal: GoalRef[Ref | None]


@declare("move", Group.CHANGING, question=Question("Move {this} to another goal?", "Move"))
def move(ctx: PersonContext, given: GoalChange) -> Receipt:
    """Move an item to another goal."""
    return editing.move(ctx, given.item, given.goal)


class LastChange(Input):
    item: ItemRef[Ref | None] = None


def _whether_to_undo(given: LastChange) -> Question:
    return Question(
        "Take back the last change to {this}?" if given.item else "Take back your last change?", "Undo"
    )


@declare("undo", Group.CHANGING, heard_by=HeardBy.SHARERS, is_main=True, question=_whether_to_undo)
def undo(ctx: PersonContext, given: LastChange) -> undoing.Undone:
    """Take back the last change, to one item or to any."""
    return undoing.undo(ctx, given.item)


@declare("reopen", Group.CHANGING, heard_by=HeardBy.SHARERS, question=Question("Reopen {this}?", "Reopen"))
def reopen(ctx: PersonContext, given: OneItem) -> undoing.Undone:
    """Open an item again that you finished or dropped."""
    item = find(ctx, given.item)
    if item.status == Status.OPEN:
        raise Refusal(f"#{item.number} is still open.")
    return undoing.undo(ctx, Pin(item.id))


@changes
def redo(ctx: PersonContext, given: OneItem) -> Receipt:
    """Make the change to an item again that was just undone."""
    return undoing.redo(ctx, given.item if isinstance(given.item, Pin) else Pin.of(find(ctx, given.item)))


@changes
def undo_run(ctx: PersonContext, run: range) -> undoing.Undone:
    """Take back all that one message changed."""
    return undoing.undo_run(ctx, run)


@changes
def redo_run(ctx: PersonContext, undos: range) -> tuple[list[Receipt | Preferences], range]:
    """Make all of it again, as a new run."""
    before = last_change_id(ctx)
    return undoing.redo_run(ctx, undos), close_run(ctx, before)
