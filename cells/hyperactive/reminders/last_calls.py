"""Items that still wait, for hours, caps or Show more, when their own time comes."""

from collections.abc import Sequence

from sqlmodel import col, select

from cells.hyperactive.cards.asking import settle
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.arrival import cannot_wait, comes_at
from cells.hyperactive.schedule import among
from cells.hyperactive.timing.deadlines import is_promise_for_a_day
from cells.hyperactive.timing.due_times import catch_up_with_reminders
from cells.hyperactive.timing.next_reminder import next_last_call
from cells.hyperactive.vocabulary import Kind, OnDemand, Rule, Timing
from storage.tables.hyperactive import Item


def withdraw_lapsed_calls(contexts: Sequence[PersonContext]) -> None:
    """A promise that was let out to be in time, and is late before its DM has gone, waits for hours again."""
    by_key = {ctx.key: ctx for ctx in contexts}
    if not by_key:
        return
    query = select(Item).where(among(Item, by_key), Item.timing == Timing.NAMED_TIME)
    query = query.where(col(Item.next_at) <= contexts[0].now, Item.kind == Kind.PROMISE)
    for item in contexts[0].session.exec(query.where(Item.due_timing != Timing.NAMED_TIME)).all():
        ctx = by_key.get((item.team_id, item.owner_id))
        if ctx and not cannot_wait(ctx, item, ctx.now):
            ctx.replan(item)


def make_last_calls(contexts: Sequence[PersonContext]) -> None:
    """Lets out each such item that `comes_at` says has come. Call it only when DMs are about to be drawn."""
    for ctx in contexts:
        if ctx.hours.back_from_time_off(ctx.now):
            _hold_until_back(ctx)
    awake = {ctx.key: ctx for ctx in contexts if ctx.hours.next_awake(ctx.now) <= ctx.now}
    if not awake:
        return
    query = select(Item).where(among(Item, awake), col(Item.last_call_at) <= contexts[0].now)
    for item in contexts[0].session.exec(query).all():
        if owner := awake.get((item.team_id, item.owner_id)):
            _call(owner, item)


def settle_cards(contexts: Sequence[PersonContext]) -> None:
    """Settles the cards whose moment has come or, for whoever asked what is due, whose minutes ran out."""
    by_key = {ctx.key: ctx for ctx in contexts if ctx.person.reachable}
    if not by_key:
        return
    query = select(Item).where(among(Item, by_key), col(Item.timing).in_((Timing.BOT, Timing.HELD)))
    query = query.where(col(Item.next_at) <= contexts[0].now, Item.rule == Rule.SETTLE)
    for card in contexts[0].session.exec(query).all():
        ctx = by_key.get((card.team_id, card.owner_id))
        if ctx and (ctx.profile.on_demand == OnDemand.DUE or comes_at(ctx, card) == ctx.now):
            settle(ctx, card)


def _hold_until_back(ctx: PersonContext) -> None:
    """What was missed before time off began, as in downtime, waits with the rest."""
    is_timed = (col(Item.timing) == Timing.NAMED_TIME) & (col(Item.next_at) <= ctx.now)
    missed = select(Item).where(ctx.owns(Item), is_timed | (col(Item.last_call_at) <= ctx.now))
    for item in ctx.session.exec(missed).all():
        ctx.replan(item)


def _call(ctx: PersonContext, item: Item) -> None:
    if item.rule == Rule.SETTLE:
        item.last_call_at = comes_at(ctx, item)
        return
    has_come = comes_at(ctx, item) == ctx.now
    if item.repeat:
        # It keeps its place in the queue, or the same few repeats would fill every DM.
        place = item.urgent_at
        catch_up_with_reminders(item, ctx.hours, ctx.now)
        ctx.replan(item)
        item.urgent_at = place
    if item.last_call_at and item.last_call_at > ctx.now and is_promise_for_a_day(item):
        return
    item.last_call_at = next_last_call(item, ctx.now, ctx.hours)
    if item.timing != Timing.NAMED_TIME:
        item.timing = item.due_timing or Timing.BOT
        if has_come and ctx.may_send_at(item.next_at or ctx.now, item.timing) > ctx.now:
            item.timing = Timing.NAMED_TIME
            item.next_at = min(item.next_at or ctx.now, ctx.now)
