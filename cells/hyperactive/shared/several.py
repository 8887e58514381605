"""One request to several people. Only its asker learns who else was asked, and how far each has got."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.counterparts import teammate_context
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.lookup import Pin, Ref, find
from cells.hyperactive.items.progress import drop
from cells.hyperactive.shared.requests import file_request, refuse_unless_a_member
from cells.hyperactive.vocabulary import Kind, Status
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

MOST_ASKED = 25


@dataclass(frozen=True, slots=True)
class Batch:
    entries: list[Entry]
    left_out: tuple[str, ...] = ()
    """Why, for each person who was named and not asked."""
    run: range = range(0)
    """The changes that have just been made to it."""


def refuse_too_many(people: Sequence[str]) -> None:
    if (count := len(set(people))) > MOST_ASKED:
        raise Refusal(f"A request can go to {MOST_ASKED} people at most, and that is {count:,}.")


def file_for_several(
    ctx: PersonContext,
    people: Sequence[str],
    text: str,
    *,
    due: When | None = None,
    goal: Ref | None = None,
    link: str | None = None,
) -> Batch:
    refuse_too_many(people)
    causes = {user_id: _why_left_out(ctx, user_id) for user_id in sorted(set(people))}
    left_out = tuple(filter(None, causes.values()))
    asked = [user_id for user_id in dict.fromkeys(people) if not causes[user_id]]
    if not asked:
        raise Refusal(" ".join(["I asked nobody.", *left_out]))
    ids = [file_request(ctx, user_id, text, due=due, goal=goal, link=link).item.id for user_id in asked]
    items = [ctx.session.get_one(Item, item_id) for item_id in ids]
    for item in items if len(items) > 1 else ():
        item.batch_id = ids[0]
    return Batch(entries_for(ctx, items), left_out)


def show_batch(ctx: PersonContext, ref: Ref) -> Batch:
    return Batch(entries_for(ctx, batch_of(ctx, find(ctx, ref, Kind.REQUEST))))


def call_off(ctx: PersonContext, ref: Ref) -> Batch:
    items = batch_of(ctx, find(ctx, ref, Kind.REQUEST))
    still_open = [item for item in items if item.status == Status.OPEN]
    if not still_open:
        raise Refusal("Nobody has that open any more.")
    for item in still_open:
        drop(ctx, Pin(item.id))
    return Batch(entries_for(ctx, items))


def batch_of(ctx: PersonContext, item: Item) -> Sequence[Item]:
    if item.batch_id is None:
        return [item]
    return ctx.session.exec(select(Item).filter_by(batch_id=item.batch_id).order_by(col(Item.id))).all()


def _why_left_out(ctx: PersonContext, user_id: str) -> str:
    if user_id == ctx.person.user_id:
        return "You can't ask yourself. `/hyperactive promise` files your own part."
    with teammate_context(ctx, user_id) as theirs:
        try:
            refuse_unless_a_member(theirs, ctx.person.user_id)
        except Refusal as refusal:
            return str(refusal)
    return ""
