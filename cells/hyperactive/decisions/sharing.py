"""Sharing a decision with a channel, and taking it out again. Both are changes that Undo takes back."""

from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.log import follow_items, shared_from
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import file, new_item
from cells.hyperactive.items.lookup import Ref, find, find_open
from cells.hyperactive.vocabulary import ChangeKind, Kind
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item


def file_shared(
    ctx: PersonContext,
    choice: str,
    channel: str,
    *,
    revisit: When | None = None,
    why: str = "",
    goal: Ref | None = None,
    link: str | None = None,
    recalls_id: int | None = None,
) -> Receipt:
    """Filing and sharing are one change, so one Undo takes back both."""
    item = new_item(ctx, Kind.DECISION, choice, goal=goal, due=revisit, why=why, link=link)
    item.shared_in = [channel]
    receipt = file(ctx, item)
    follow_items(ctx, [item])
    shared_from(ctx.session, item.id)[channel].recalls_id = recalls_id
    return receipt


def find_unshared(ctx: PersonContext, ref: Ref, channel: str | None) -> Item:
    item = find_open(ctx, ref, Kind.DECISION)
    if channel in item.shared_in:
        raise Refusal(f"#{item.number} is already in the log of <#{channel}>.")
    return item


def share(ctx: PersonContext, ref: Ref, channel: str, recalls_id: int | None = None) -> Receipt:
    item = find_unshared(ctx, ref, channel)
    with changing(ctx, item, ChangeKind.SHARED):
        item.shared_in = [*item.shared_in, channel]
    shared_from(ctx.session, item.id)[channel].recalls_id = recalls_id
    return receipt_for(ctx, item)


def unshare(ctx: PersonContext, ref: Ref, channel: str | None = None) -> Receipt:
    """With no channel, out of every log. It needs no membership: one can always take one's words back."""
    item = find(ctx, ref, Kind.DECISION)
    kept = [each for each in item.shared_in if channel not in (None, each)]
    if kept == item.shared_in:
        where = f"the log of <#{channel}>" if channel else "any channel's log"
        raise Refusal(f"#{item.number} isn't in {where}.")
    with changing(ctx, item, ChangeKind.UNSHARED):
        item.shared_in = kept
    return receipt_for(ctx, item)
