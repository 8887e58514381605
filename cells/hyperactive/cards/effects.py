"""A card's typed actions: the closed set of reversible changes that an answer may make."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import PendingChange
from cells.hyperactive.items.lookup import Ref, find_open
from cells.hyperactive.items.progress import complete, end_revisit, set_paused
from cells.hyperactive.vocabulary import Kind, Status, Timing
from cells.hyperactive.when.weekly_hours import DAY
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.item_kinds import CardData, PromiseData

MAX_POSTPONEMENT_DAYS = 365


class EffectKind(StrEnum):
    """A card with none of these only records its answer."""

    CLOSE_PROMISE = "close_promise"
    POSTPONE_PROMISE = "postpone_promise"
    KEEP_DECISION = "keep_decision"
    PAUSE_GOAL = "pause_goal"


TARGET_KINDS = {
    EffectKind.CLOSE_PROMISE: Kind.PROMISE,
    EffectKind.POSTPONE_PROMISE: Kind.PROMISE,
    EffectKind.KEEP_DECISION: Kind.DECISION,
    EffectKind.PAUSE_GOAL: Kind.GOAL,
}


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    target: Ref
    option: str | None = None
    """The answer that sets it off: the first, such as Yes, unless named."""
    days: int = 1
    """How many work days a promise is postponed by."""


def stored_form(ctx: PersonContext, effect: Effect, option: str) -> tuple[dict[str, Any], Item]:
    """What the card keeps of the effect, and the item that it acts on."""
    if not 1 <= effect.days <= MAX_POSTPONEMENT_DAYS:
        raise Refusal(f"A promise can be postponed by 1 to {MAX_POSTPONEMENT_DAYS} days.")
    target = find_open(ctx, effect.target, TARGET_KINDS[effect.kind])
    stored = {"kind": effect.kind, "id": target.id, "number": target.number, "option": option}
    return stored | {"days": effect.days}, target


def apply_effect(ctx: PersonContext, pending: PendingChange, card: CardData) -> None:
    """Does nothing if another option was chosen, or if the target has been closed in the meantime."""
    target = ctx.item(card.effect.get("id"))
    if target is None or target.status != Status.OPEN or card.answer != card.effect["option"]:
        return
    pending.touch(target)
    match EffectKind(card.effect["kind"]):
        case EffectKind.CLOSE_PROMISE:
            complete(ctx, pending, target)
        case EffectKind.POSTPONE_PROMISE:
            _postpone(ctx, target, card.effect["days"])
        case EffectKind.KEEP_DECISION:
            end_revisit(ctx, target, None)
        case EffectKind.PAUSE_GOAL:
            set_paused(ctx, pending, target, paused=True)


def _postpone(ctx: PersonContext, promise: PromiseData, days: int) -> None:
    start = promise.due_at or ctx.now
    days_past = max(0, (ctx.hours.day_of(ctx.now) - ctx.hours.day_of(start)).days)
    until = ctx.hours.after_work_days(start.astimezone(ctx.hours.zone) + DAY * days_past, days)
    if promise.repeat:
        promise.snoozed_until, promise.snooze_timing = until, promise.due_timing
        return
    promise.due_at, promise.due_timing = until, promise.due_timing or Timing.BOT
    promise.snoozed_until, promise.nudges = None, 0
