"""The heads-up that a person asks for: "warn me 2 days before"."""

from datetime import timedelta

from cells.hyperactive.context import PersonContext
from cells.hyperactive.timing.next_reminder import RULE_WHEN_DUE
from cells.hyperactive.vocabulary import Timing, noun_of
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.weekly_hours import DAY
from cells.hyperactive.when.words import length_text
from cells.kit.errors import Refusal
from storage.tables.item_kinds import DatedData


def set_warning(ctx: PersonContext, item: DatedData, warning: timedelta) -> None:
    """A warning of no length removes it."""
    if warning:
        _refuse_if_unfit(ctx, item, warning)
    item.warning_minutes = warning // timedelta(minutes=1) or None


def _refuse_if_unfit(ctx: PersonContext, item: DatedData, warning: timedelta) -> None:
    ahead = f"{length_text(warning)} before"
    if item.kind not in RULE_WHEN_DUE:
        raise Refusal(f"I don't remind you of a {noun_of(item.kind)}'s time, so it takes no warning.")
    if item.due_at is None:
        raise Refusal(f"To warn you {ahead}, I need to know when it is due.")
    if warning % DAY and item.due_timing != Timing.NAMED_TIME:
        raise Refusal(f"To warn you {ahead}, I need its time of day, as in “friday 3pm”.")
    if item.repeat:
        repeat, zone = Repeat.from_text(item.repeat), ctx.hours.zone
        first = repeat.next_after(item.due_at, zone)
        if repeat.next_after(first, zone) - first <= warning:
            raise Refusal(f"It repeats too often for a warning {ahead}. Name a shorter one.")
