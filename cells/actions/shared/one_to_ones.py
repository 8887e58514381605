"""The actions for a 1:1. The teammate hears of none of them."""

from dataclasses import replace

from cells.actions.declaration import Group, Question, declare
from cells.actions.inputs import Input, PersonRef, user_id_in
from cells.actions.items.filing import NewItem
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.lists.between import Between, between
from cells.hyperactive.shared import one_to_ones


class Teammate(Input):
    who: PersonRef


@declare("between", Group.TEAMMATES, only_reads=True)
def list_between(ctx: PersonContext, given: Teammate) -> Between:
    """Show what you and a teammate owe each other, what was finished, and your points to raise."""
    one_to_ones.refuse_oneself(ctx, user_id_in(given.who))
    return between(ctx, user_id_in(given.who))


class NewPoint(NewItem):
    who: PersonRef
    text: str


@declare(
    "raise",
    Group.TEAMMATES,
    tool="ha_talking_point",
    question=Question("Keep this to raise with {who}? They are not told.", "Keep it"),
)
def file_point(ctx: PersonContext, new: NewPoint) -> Receipt:
    """Note in private something to raise in your next 1:1."""
    return one_to_ones.file_point(ctx, user_id_in(new.who), new.text)


@declare("met", Group.TEAMMATES, question=Question("Note that you have met {who}?", "We have met"))
def note_meeting(ctx: PersonContext, given: Teammate) -> Between:
    """Note that a 1:1 took place, so that the next lists only what is finished from now on."""
    change_id = one_to_ones.note_meeting(ctx, user_id_in(given.who))
    return replace(between(ctx, user_id_in(given.who)), change_id=change_id)
