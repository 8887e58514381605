"""What people owe each other: requests, promises that were told, and private waits."""

from dataclasses import replace

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.counterparts import share, teammate_context
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import MAX_NAME, file, new_item, optional_text, start_reviews
from cells.hyperactive.items.lookup import Ref, find_open
from cells.hyperactive.items.shared_terms import refuse_repeat, teammate_to_tell
from cells.hyperactive.items.teammate_limits import refuse_unless_open_to
from cells.hyperactive.timing.due_times import set_due
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule
from cells.hyperactive.when import When
from cells.kit.errors import Refusal


def file_request(
    ctx: PersonContext,
    teammate: str,
    text: str,
    *,
    due: When | None = None,
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    """`teammate` is a user id whose profile is already stored. The goal and link stay the asker's own."""
    if teammate == ctx.person.user_id:
        raise Refusal("A request goes to somebody else. For yourself, use `/hyperactive promise`.")
    request = new_item(ctx, Kind.REQUEST, text, goal=goal, due=due, link=link)
    refuse_repeat(request)
    with teammate_context(ctx, teammate) as theirs:
        refuse_unless_a_member(theirs, ctx.person.user_id)
        card = new_item(theirs, Kind.CARD, request.text)
        request.is_request = card.is_request = True
        share(ctx, request, theirs, card)
        arrives_at = receipt_for(theirs, card).arrives_at
    return replace(
        file(ctx, request), arrives_at=arrives_at, teammate_zone=theirs.hours.zone, teammate_is_asked=True
    )


def accept(ctx: PersonContext, ref: Ref, due: When | None = None) -> Receipt:
    """Makes a teammate's request the person's promise: for the date that was asked, or for `due`."""
    item = find_open(ctx, ref)
    if not (item.kind == Kind.CARD and item.is_request):
        raise Refusal(f"#{item.number} is not a request that waits for your answer.")
    with changing(ctx, item, ChangeKind.ACCEPTED):
        item.kind, item.to_whom = Kind.PROMISE, f"<@{item.teammate_id}>"
        item.nudges, item.snoozed_until = 0, None
        item.wants_heads_up = item.due_at is not None
        if due:
            set_due(item, due, ctx.now)
            refuse_repeat(item)
    start_reviews(ctx)
    return receipt_for(ctx, item)


def tell(ctx: PersonContext, ref: Ref) -> Receipt:
    """Shares a promise with the teammate to whom it was made, as if they had asked for it."""
    promise = find_open(ctx, ref, Kind.PROMISE)
    if promise.teammate_id:
        raise Refusal(f"They have already been told of #{promise.number}.")
    refuse_repeat(promise)
    teammate = teammate_to_tell(promise)
    if teammate is None:
        raise Refusal(f"#{promise.number} is not to a teammate. Edit it, and @mention one as who it is to.")
    with changing(ctx, promise, ChangeKind.TOLD), teammate_context(ctx, teammate) as theirs:
        refuse_unless_a_member(theirs, ctx.person.user_id)
        request = new_item(theirs, Kind.REQUEST, promise.text)
        request.is_request = promise.is_request = True
        request.notice = Rule.PROMISED
        share(ctx, promise, theirs, request)
    return receipt_for(ctx, promise)


def file_wait(
    ctx: PersonContext,
    text: str,
    *,
    on: str = "",
    chase: When | None = None,
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    """Nobody but its owner ever hears of a wait, whomever it names."""
    wait = new_item(ctx, Kind.WAIT, text, goal=goal, due=chase, link=link)
    wait.to_whom = optional_text(on, "The name", MAX_NAME)
    return file(ctx, wait)


def refuse_unless_a_member(theirs: PersonContext, asker: str) -> None:
    refuse_unless_open_to(theirs, asker, more=1)
    if theirs.person.is_outsider:
        raise Refusal(
            f"{theirs.person.name or 'That person'} is a guest or from another organisation, so I won't "
            "message them about it. `/hyperactive wait` keeps it on your own list."
        )
