"""Moving an item's own time, where a snooze moves only its reminder."""

from dataclasses import replace

from sqlmodel import col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin, Ref, find_open
from cells.hyperactive.language import Move
from cells.hyperactive.vocabulary import Kind, Timing
from cells.hyperactive.when import Repeat
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item


def reschedule(ctx: PersonContext, ref: Ref, move: Move) -> Receipt:
    """A goal's time is that of its next follow-up. Of a repeat, only the present occurrence moves."""
    item = find_open(ctx, ref)
    if item.kind == Kind.GOAL:
        follow_ups = ctx.open_items(Kind.FOLLOW_UP).where(Item.goal_id == item.id)
        item = ctx.session.exec(follow_ups.order_by(col(Item.due_at))).first() or item
    when = move.new_time(item.due_at, item.due_timing == Timing.NAMED_TIME, ctx.when_reader)
    if when is None:
        raise Refusal(f"Say when #{item.number} should move to.")
    if when.at <= ctx.now and when.has_time:
        raise Refusal(f"That would move #{item.number} into the past.")
    if item.kind == Kind.GOAL:
        return filing.file_follow_up(ctx, item.text, when, goal=Pin(item.id))
    if item.kind not in (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION, Kind.REQUEST, Kind.WAIT):
        return progress.snooze(ctx, Pin(item.id), when)
    if item.repeat and not when.repeat:
        repeat = Repeat.from_text(item.repeat)
        # "Make it 4pm", of a repeat that has never come up, corrects the hour of all of it.
        if item.shown_at is None and move.when and not (move.when.has_day or move.when.fixed or repeat.zone):
            repeat = replace(repeat, at=when.at.astimezone(ctx.hours.zone).time(), has_time=True)
        when = replace(when, repeat=repeat)
    return editing.edit(ctx, Pin(item.id), when=when)
