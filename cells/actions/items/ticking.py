"""Finishing the item of a reminder by ticking the whole message."""

from cells.actions.action import changes
from cells.actions.lists.looking import SentPulse
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import progress
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.reminders.pulse_dm import PulseDM, delivered_dm
from cells.hyperactive.vocabulary import Kind, Rule
from cells.kit.errors import Refusal

CAN_BE_FINISHED = (Kind.PROMISE, Kind.FOLLOW_UP, Kind.GOAL, Kind.WAIT)


@changes
def tick_reminder(ctx: PersonContext, given: SentPulse) -> PulseDM | None:
    """The DM as it then stands. None if it is no reminder, as on news, where a tick only says "seen"."""
    dm = delivered_dm(ctx, given.ts)
    reminded = [line for line in dm.came_up if line.is_a_reminder and line.entry.is_open] if dm else []
    if dm is None or not reminded:
        return None
    if len(dm.lines) > 1 or dm.overdue:
        raise Refusal("That reminder has several items, so your ✅ finished none. Use an item's own button.")
    [line] = reminded
    item = line.entry.item
    if item.kind not in CAN_BE_FINISHED or line.rule == Rule.ASK_TO_STOP:
        raise Refusal("That one takes an answer, which a ✅ doesn't give. Use its buttons.")
    if item.repeat and line.has_changed:
        raise Refusal(f"#{item.number} repeats, and has changed since that reminder, so I left it.")
    progress.done(ctx, Pin(item.id))
    return delivered_dm(ctx, given.ts)
