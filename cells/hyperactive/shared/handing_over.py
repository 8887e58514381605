"""Passing a request to somebody else. The asker keeps their item, and the new person is asked afresh."""

from dataclasses import replace

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import stamp
from cells.hyperactive.items.counterparts import close_history, record_by_teammate, share, teammate_context
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import new_item, store
from cells.hyperactive.items.lookup import Ref, find_open
from cells.hyperactive.items.shared_terms import derive, refuse_repeat
from cells.hyperactive.items.teammate_limits import refuse_unless_open_to
from cells.hyperactive.shared.requests import refuse_unless_a_member
from cells.hyperactive.shared.several import batch_of
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status, noun_of
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, SharedItem, shared_of


def hand_over(ctx: PersonContext, ref: Ref, to: str) -> Receipt:
    """Either side may. A private promise becomes a request too."""
    item = find_open(ctx, ref)
    shared = shared_of(item)
    if not (item.kind == Kind.PROMISE or (shared and item.is_request)):
        raise Refusal(f"#{item.number} is a {noun_of(item.kind)}. I can hand over a request or a promise.")
    if to == ctx.person.user_id:
        raise Refusal("That is you. To do it yourself, call the request off and file a promise.")
    if to == item.teammate_id:
        is_asker = item.kind == Kind.REQUEST
        raise Refusal(f"They have #{item.number} already." if is_asker else "To give it back, drop it.")
    with teammate_context(ctx, to) as third:
        refuse_unless_a_member(third, ctx.person.user_id)
        card = _pass_request(ctx, item, shared, third) if shared else _delegate_promise(ctx, item, third)
        arrives_at = receipt_for(third, card).arrives_at
    stamp(ctx, item, ChangeKind.HANDED_OVER)
    close_history(ctx, [item])
    ctx.log(item.id, ChangeKind.HANDED_OVER, undoable=False)
    receipt = receipt_for(ctx, item)
    if item.kind != Kind.REQUEST:
        return receipt
    return replace(receipt, arrives_at=arrives_at, teammate_zone=third.hours.zone, teammate_is_asked=True)


def _delegate_promise(ctx: PersonContext, promise: Item, third: PersonContext) -> Item:
    refuse_repeat(promise)
    if promise.to_whom:
        raise Refusal(
            f"You owe #{promise.number} to {promise.to_whom}, so it stays on your list. "
            "`/hyperactive request` asks a teammate for their part."
        )
    promise.kind, promise.is_request, promise.wants_heads_up = Kind.REQUEST, True, False
    return _ask(ctx, promise, third)


def _pass_request(ctx: PersonContext, item: Item, old: SharedItem, third: PersonContext) -> Item:
    is_asker = item.kind == Kind.REQUEST
    with teammate_context(ctx, item.teammate_id or "") as other:
        twin = ctx.session.get_one(Item, item.twin_id)
        asker, request, side = (ctx, item, twin) if is_asker else (other, twin, item)
        if not is_asker:
            _refuse_in_the_askers_name(ctx, asker, third)
        if any(
            each.teammate_id == third.person.user_id and each.status in (Status.OPEN, Status.DONE)
            for each in batch_of(asker, request)
        ):
            raise Refusal(f"{third.person.name or 'That person'} has been asked this already.")
        old.state, old.closed_by, old.handed_to = Status.DROPPED, ctx.person.user_id, third.person.user_id
        _leave_stand_in(asker, request, old, side)
        card = _ask(asker, request, third)
        if new := shared_of(request):
            new.handed_from, new.handed_by = old.asked_id, ctx.person.user_id
        if not is_asker:
            request.notice = Rule.HANDED_OVER
        elif (
            side.shown_at or side.kind == Kind.PROMISE or other.profile.pulse_is_owed
        ):  # Seen, or on its way.
            side.notice = Rule.REPLY
        record_by_teammate(other, [(twin, ChangeKind.BY_TEAMMATE)])
    return card


def _refuse_in_the_askers_name(ctx: PersonContext, asker: PersonContext, third: PersonContext) -> None:
    """The cause stays between the other two."""
    refuse_unless_open_to(asker, ctx.person.user_id, more=0)
    try:
        refuse_unless_open_to(third, asker.person.user_id, more=1)
    except Refusal:
        raise Refusal(f"{third.person.name or 'That person'} can't take this one at the moment.") from None


def _leave_stand_in(asker: PersonContext, request: Item, old: SharedItem, side: Item) -> None:
    """What the first two shared and wrote stays theirs, so a closed item takes the asker's side of it."""
    stand_in = new_item(asker, Kind.REQUEST, request.text)
    stand_in.is_request, stand_in.teammate_id, stand_in.twin_id = True, side.owner_id, side.id
    store(asker, stand_in)
    old.detach(request)
    old.attach(stand_in)
    side.twin_id = stand_in.id
    derive(stand_in, old)
    derive(side, old)


def _ask(asker: PersonContext, request: Item, third: PersonContext) -> Item:
    card = new_item(third, Kind.CARD, request.text)
    card.is_request, request.notice, request.nudges = True, None, 0
    share(asker, request, third, card)
    return card
