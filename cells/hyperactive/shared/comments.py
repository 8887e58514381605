"""The two sides of a request write to each other under it."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.counterparts import teammate_context
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.filing import required_text
from cells.hyperactive.items.lookup import Ref, find
from cells.hyperactive.items.teammate_limits import refuse_unless_open_to
from cells.hyperactive.people.held_letters import hold
from cells.hyperactive.vocabulary import ChangeKind, Status
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.comments import Comment, FrozenComment
from storage.tables.hyperactive import Item, shared_of

COMMENT_LETTER = "ha.comment"
MOST_A_DAY = 20
LONGEST = 2_000


@dataclass(frozen=True, slots=True)
class Written:
    """A comment, with the request as one side has it."""

    entry: Entry
    comment: FrozenComment
    is_held: bool = False
    """The other side may not be messaged yet."""


def nobody_would_read(number: int) -> Refusal:
    return Refusal(f"#{number} is not a request that you share with a teammate, so nobody would read that.")


def write(ctx: PersonContext, ref: Ref, text: str, *, to: str = "", thread_ts: str | None = None) -> Written:
    """A closed request takes comments too. `to` is whom the writer took to be on the other side."""
    item = find(ctx, ref)
    shared = shared_of(item)
    if not (shared and item.is_request and item.teammate_id) or shared.state == Status.WITHDRAWN:
        raise nobody_would_read(item.number)
    if to not in ("", item.teammate_id):
        raise Refusal(f"#{item.number} has gone to somebody else since, so I didn't pass that on.")
    words = required_text(text, "The message", LONGEST)
    _refuse_a_flood(ctx, shared.id)
    with teammate_context(ctx, item.teammate_id) as theirs:
        refuse_unless_open_to(theirs, ctx.person.user_id, more=0)
        is_held = theirs.hours.next_message_at(ctx.now) > ctx.now
    comment = Comment(**ctx.owner, shared_id=shared.id, text=words, at=ctx.now, thread_ts=thread_ts)
    ctx.session.add(comment)
    ctx.session.flush()
    hold(ctx.session, Actor(*theirs.key), COMMENT_LETTER, {"comment": comment.id})
    ctx.log(item.id, ChangeKind.WROTE, undoable=False)
    return Written(entries_for(ctx, [item])[0], FrozenComment.of(comment), is_held)


def to_deliver(ctx: PersonContext, comment_id: int) -> Written | None:
    """None if, while it waited, its writer was muted or forgotten, or took the request back."""
    comment = ctx.session.get(Comment, comment_id)
    side = comment and _side_of(ctx, comment)
    if not (comment and side) or comment.owner_id in ctx.profile.muted:
        return None
    [entry] = entries_for(ctx, [side])
    is_taken_back = entry.shared and entry.shared.state == Status.WITHDRAWN
    return None if is_taken_back else Written(entry, FrozenComment.of(comment))


def thread_for(ctx: PersonContext, comment: FrozenComment) -> str | None:
    """An answer goes to the thread in which the person last wrote about it, if there is one."""
    own = select(Comment.thread_ts).filter_by(**ctx.owner, shared_id=comment.shared_id)
    own = own.where(Comment.id < comment.id, col(Comment.thread_ts).is_not(None))
    return ctx.session.exec(own.order_by(col(Comment.id).desc())).first()


def request_in_thread(ctx: PersonContext, ts: str) -> Item | None:
    """The request whose comments that thread of the person's DM holds."""
    is_own = col(Comment.owner_id) == ctx.person.user_id
    is_there = (~is_own & (col(Comment.delivered_ts) == ts)) | (is_own & (col(Comment.thread_ts) == ts))
    comments = ctx.session.exec(select(Comment).filter_by(team_id=ctx.person.team_id).where(is_there)).all()
    return next(filter(None, (_side_of(ctx, comment) for comment in comments)), None)


def _side_of(ctx: PersonContext, comment: Comment) -> Item | None:
    return ctx.session.exec(select(Item).where(ctx.owns(Item), Item.shared_id == comment.shared_id)).first()


def _refuse_a_flood(ctx: PersonContext, shared_id: int) -> None:
    recent = select(func.count(col(Comment.id))).filter_by(**ctx.owner, shared_id=shared_id)
    if ctx.session.exec(recent.where(Comment.at > ctx.now - timedelta(days=1))).one() >= MOST_A_DAY:
        raise Refusal(f"I pass on {MOST_A_DAY} messages a day under one request. Write to them directly.")
