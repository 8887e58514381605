"""Asking a teammate how something is going. The pulse brings it up, within their hours and caps."""

from dataclasses import dataclass

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.counterparts import teammate_context
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.lookup import Ref, find, find_open
from cells.hyperactive.items.teammate_limits import refuse_unless_open_to
from cells.hyperactive.shared.several import batch_of
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, shared_of


@dataclass(frozen=True, slots=True)
class Nudged:
    entries: list[Entry]
    left_out: tuple[str, ...] = ()
    """Why, for each person who was not nudged."""


def nudge(ctx: PersonContext, ref: Ref, *, everybody: bool = False) -> Nudged:
    """`everybody` is all who were asked together, and have not finished."""
    items = batch_of(ctx, find(ctx, ref)) if everybody else [find_open(ctx, ref)]
    nudged, left_out = [], []
    for item in (item for item in items if item.status == Status.OPEN):
        try:
            _nudge(ctx, item)
            nudged.append(item)
        except Refusal as refusal:
            left_out.append(str(refusal))
    if not nudged:
        raise Refusal(" ".join(left_out) or "Nobody has that open any more.")
    return Nudged(entries_for(ctx, nudged), tuple(left_out))


def _nudge(ctx: PersonContext, item: Item) -> None:
    shared = shared_of(item)
    if item.kind == Kind.WAIT:
        raise Refusal(f"#{item.number} is a private wait, which nobody knows of. Send them a request.")
    if not (shared and item.kind in (Kind.REQUEST, Kind.QUESTION)):
        raise Refusal(f"#{item.number} is nothing that a teammate owes you, so there is nobody to nudge.")
    with teammate_context(ctx, shared.asked_id) as theirs:
        refuse_unless_open_to(theirs, ctx.person.user_id, more=0)
        side, name = ctx.session.get_one(Item, item.twin_id), theirs.person.name or "them"
        if side.kind == Kind.CARD and not side.shown_at:
            raise Refusal(f"I have yet to ask {name} about #{item.number}, so it is too early for a nudge.")
        if shared.is_nudge_owed:
            raise Refusal(f"Your last nudge about #{item.number} is still on its way to {name}.")
        if shared.nudged_at and ctx.now < theirs.hours.end_of_day(shared.nudged_at):
            raise Refusal(f"I have nudged {name} about #{item.number} today, and once a day is the limit.")
        shared.nudged_at, shared.is_nudge_owed = ctx.now, True
        theirs.replan(side)
    ctx.log(item.id, ChangeKind.NUDGED, undoable=False)
