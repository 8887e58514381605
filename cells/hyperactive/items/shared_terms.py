"""How each side of a shared item stands, worked out from the one row that both share."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cells.hyperactive.vocabulary import Kind, Status, Timing
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, SharedItem
from storage.tables.item_kinds import DatedData, PromiseData, SideData

_MENTION = re.compile(r"<@(\w+)(?:\|[^>]*)?>")


def status_for(side: SideData, shared: SharedItem) -> str:
    """What the asker dropped was taken back, as the other person sees it."""
    was_taken_back = shared.state == Status.DROPPED and shared.closed_by == shared.asker_id
    return Status.WITHDRAWN if was_taken_back and side.owner_id != shared.asker_id else shared.state


def due_for(side: SideData, shared: SharedItem) -> datetime | None:
    """A time is the same instant for both. A day is the same date, in each one's own zone."""
    if shared.due_at is None or shared.due_timing == Timing.NAMED_TIME:
        return shared.due_at
    local = shared.due_at.astimezone(ZoneInfo(shared.tz)).replace(tzinfo=ZoneInfo(side.tz))
    return (local + timedelta(days=shared.extra_days * (side.owner_id == shared.asked_id))).astimezone(UTC)


def take_terms(side: Item, shared: SharedItem) -> None:
    """Stores the side's changes as the shared item's."""
    shared.take_words_of(side)
    if side.status != status_for(side, shared):
        shared.state, shared.is_nudge_owed = side.status, False
        shared.closed_by = None if side.status == Status.OPEN else side.owner_id
    if (side.due_at, side.due_timing) != (due_for(side, shared), shared.due_timing):
        shared.due_at, shared.due_timing, shared.tz = side.due_at, side.due_timing, side.tz
        shared.extra_days = 0
    if side.owner_id == shared.asked_id:
        shared.is_accepted = side.kind == Kind.PROMISE


def derive(side: Item, shared: SharedItem) -> None:
    """Fills in the columns by which a person's items are found, sorted and planned."""
    shared.lend_words_to(side)
    side.status = status_for(side, shared)
    if side.status != Status.OPEN:
        side.snoozed_until = None
    due_at = due_for(side, shared)
    if (side.due_at, side.due_timing) != (due_at, shared.due_timing):
        side.due_at, side.due_timing, side.nudges = due_at, shared.due_timing, 0
    side.due_is_fixed = shared.due_timing == Timing.NAMED_TIME


def refuse_repeat(item: DatedData) -> None:
    if item.repeat:
        raise Refusal("What two people share has one date, so it can't repeat.")


def teammate_to_tell(promise: PromiseData) -> str | None:
    """The one teammate whom a private promise mentions: as whom it is to, or else in its words."""
    if promise.kind != Kind.PROMISE or promise.teammate_id or promise.repeat:
        return None
    mentioned = set(_MENTION.findall(promise.to_whom or promise.text)) - {promise.owner_id}
    return mentioned.pop() if len(mentioned) == 1 else None
