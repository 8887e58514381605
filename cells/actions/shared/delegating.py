"""The actions on a request once it is out: to several people, a nudge, a hand-over, and comments."""

from dataclasses import replace

from pydantic import Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from cells.actions.action import reads
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import GoalRef, OneItem, PersonRef, Time, user_id_in
from cells.actions.items.filing import NewItem
from cells.actions.tool_results import Data, entry
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Ref
from cells.hyperactive.shared import comments, handing_over, nudges, several
from cells.hyperactive.shared.comments import Written
from cells.hyperactive.shared.nudges import Nudged
from cells.hyperactive.shared.several import Batch
from cells.hyperactive.undo.runs import close_run, last_change_id
from cells.hyperactive.when import When


def _each_and_left_out(result: Batch | Nudged) -> Data:
    return {"requests": [*map(entry, result.entries)], "left_out": list(result.left_out)}


class RequestToSeveral(NewItem):
    people: tuple[str, ...] = Field(description="Teammates' names, or a user group such as @backend")
    text: str
    due: Time[When | None] = None
    goal: GoalRef[Ref | None] = None

    @field_validator("people")
    @classmethod
    def _as_ids(cls, people: tuple[str, ...]) -> tuple[str, ...]:
        several.refuse_too_many(people)  # Before any of them is looked up.
        return tuple(dict.fromkeys(map(user_id_in, people)))

    @property
    def teammates(self) -> tuple[str, ...]:
        return self.people


@declare(
    "request_several",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    has_subcommand=False,
    question=Question("Ask each of {people} to do this?", "Send the request"),
    data=_each_and_left_out,
)
def request_several(ctx: PersonContext, new: RequestToSeveral) -> Batch:
    """Ask several teammates to do the same thing."""
    before = last_change_id(ctx)
    batch = several.file_for_several(ctx, new.people, new.text, due=new.due, goal=new.goal, link=new.link)
    return replace(batch, run=close_run(ctx, before))


@reads
def show_batch(ctx: PersonContext, given: OneItem) -> Batch:
    return several.show_batch(ctx, given.item)


@declare(
    "calloff",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    question=Question("Call this off for everybody who was asked?", "Call it off"),
    data=_each_and_left_out,
)
def call_off(ctx: PersonContext, given: OneItem) -> Batch:
    """Call a request off for everybody who was asked."""
    before = last_change_id(ctx)
    return replace(several.call_off(ctx, given.item), run=close_run(ctx, before))


class Nudge(OneItem):
    everybody: bool = Field(default=False, description="All who were asked together and are not done")


def _whether_to_nudge(given: Nudge) -> Question:
    whom = "everybody who has not finished" if given.everybody else "them about"
    return Question(f"Nudge {whom} {{this}}?", "Send a nudge")


@declare(
    "nudge", Group.TEAMMATES, heard_by=HeardBy.TEAMMATE, question=_whether_to_nudge, data=_each_and_left_out
)
def nudge(ctx: PersonContext, given: Nudge) -> Nudged:
    """Ask a teammate how your request or card is going, in their work hours."""
    return nudges.nudge(ctx, given.item, everybody=given.everybody)


class HandOver(OneItem):
    who: PersonRef


@declare(
    "handover",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    question=Question("Hand {this} over to {who}?", "Hand it over"),
)
def hand_over(ctx: PersonContext, given: HandOver) -> Receipt:
    """Pass a request or a promise to somebody else."""
    return handing_over.hand_over(ctx, given.item, user_id_in(given.who))


class NewComment(OneItem):
    text: str
    to: SkipJsonSchema[str] = ""
    thread_ts: SkipJsonSchema[str | None] = None


@declare(
    "comment",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    question=Question("Send this to your teammate?", "Send it"),
    data=lambda written: entry(written.entry) | {"will_be_passed_on": written.comment.text},
)
def write(ctx: PersonContext, given: NewComment) -> Written:
    """Write to the other side of a request."""
    return comments.write(ctx, given.item, given.text, to=given.to, thread_ts=given.thread_ts)
