"""Changing what an item says, when it is due, and which goal it serves."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from enum import Enum

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.card_options import YES_NO, raise_stakes, set_options
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.counterparts import ASKED, teammate_context
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import MAX_NAME, optional_text, required_text
from cells.hyperactive.items.lookup import GoalRefusal, Ref, find_goal, find_open, goals_above
from cells.hyperactive.items.shared_terms import refuse_repeat
from cells.hyperactive.items.teammate_limits import refuse_unless_open_to
from cells.hyperactive.items.warnings import set_warning
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.timing.due_times import set_due
from cells.hyperactive.vocabulary import ChangeKind, Horizon, Kind, noun_of
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, shared_of
from storage.tables.item_kinds import CardData, GoalData, SideData


class Keep(Enum):
    """Leaves a field as it is, where None would clear it."""

    KEEP = "keep"


KEEP = Keep.KEEP


def edit(
    ctx: PersonContext,
    ref: Ref,
    *,
    text: str | None = None,
    why: str | None = None,
    to: str | None = None,
    horizon: Horizon | None = None,
    when: When | Keep | None = KEEP,
    warning: timedelta | None = None,
    goal: Ref | Keep | None = KEEP,
    options: Sequence[str] | None = None,
    recommend: str | Keep | None = KEEP,
    stakes: Stakes | None = None,
) -> Receipt:
    """Changes only what is given: new text alone leaves the item's zone, times and repeat as they are."""
    item = find_open(ctx, ref)
    if item.kind == Kind.CARD and item.teammate_id:
        raise Refusal(f"#{item.number} is a teammate's card, so only they can edit it.")
    if item.is_request and to not in (None, item.to_whom):
        raise Refusal(f"#{item.number} is between you and one teammate. Drop it, and make a new one.")
    before = item.frozen()
    with changing(ctx, item, ChangeKind.EDITED):
        asked = item.model_dump(include=set(ASKED))
        if text is not None:
            item.text = required_text(text, f"The {noun_of(item.kind)}")
        if why is not None:
            item.why = optional_text(why, "The reason")
        if to is not None:
            item.to_whom = optional_text(to, "The name", MAX_NAME)
        if horizon and item.kind == Kind.GOAL:
            item.horizon = horizon
        if when is not KEEP:
            _set_time(ctx, item, when)
        if warning is not None:
            set_warning(ctx, item, warning)
        if goal is not KEEP:
            _set_goal(ctx, item, goal)
        if item.kind in (Kind.CARD, Kind.QUESTION):
            item.stakes = stakes or item.stakes
            _set_choices(item, _kept_options(item, text) if options is None else options, recommend)
        is_reworded = asked != item.model_dump(include=set(ASKED))
        if is_reworded and item.kind == Kind.REQUEST and (shared := shared_of(item)) and shared.is_accepted:
            raise Refusal(f"#{item.number} is now your teammate's promise, so only they can change it.")
        if item.kind == Kind.CARD:
            _restate_stakes(ctx, item, stakes, is_reworded)
    is_moved = item.due_at not in (None, before.due_at)
    receipt = replace(receipt_for(ctx, item), before_new_date=before if is_moved else None)
    if not (item.teammate_id and is_reworded) or item.kind == Kind.PROMISE:
        return receipt
    with teammate_context(ctx, item.teammate_id) as theirs:
        refuse_unless_open_to(theirs, ctx.person.user_id, more=0)
        card = theirs.item(item.twin_id)
        return replace(receipt, arrives_at=receipt_for(theirs, card).arrives_at if card else None)


def move(ctx: PersonContext, ref: Ref, goal: Ref | None) -> Receipt:
    """Puts an item under another goal. None is Loose ends or, for a goal, the top of the tree."""
    item = find_open(ctx, ref)
    with changing(ctx, item, ChangeKind.MOVED):
        _set_goal(ctx, item, goal)
    return receipt_for(ctx, item)


def refuse_cycle(ctx: PersonContext, item: Item, goal: GoalData) -> None:
    if item.id in {above.id for above in (goal, *goals_above(ctx, goal))}:
        raise GoalRefusal(f"#{item.number} can't go under itself, or under a goal that it contains.")


def _set_time(ctx: PersonContext, item: SideData, when: When | None) -> None:
    if when and item.kind not in (Kind.PROMISE, Kind.FOLLOW_UP, Kind.DECISION, Kind.REQUEST, Kind.WAIT):
        raise Refusal(f"A {noun_of(item.kind)} has no time of its own. Snooze it, or add a check-in.")
    if when is None and item.kind == Kind.FOLLOW_UP:
        raise Refusal("A check-in needs a time.")
    if when or item.due_at:
        set_due(item, when, ctx.now)
    if item.shared_id:
        refuse_repeat(item)


def _set_goal(ctx: PersonContext, item: Item, ref: Ref | None) -> None:
    goal = find_goal(ctx, ref)
    if goal:
        refuse_cycle(ctx, item, goal)
    item.goal_id = goal.id if goal else None


def _restate_stakes(ctx: PersonContext, card: CardData, stakes: Stakes | None, is_reworded: bool) -> None:
    """`stakes` are the person's own word. Their "low" held for the old words, which a model may change."""
    before = card.stated_stakes
    if stakes or (is_reworded and before == Stakes.LOW):
        card.stated_stakes = None if stakes == Stakes.UNSTATED else stakes
    if is_reworded:
        card.nudges = 0  # It is asked twice afresh before it can be settled.
    elif card.nudges and card.stated_stakes == Stakes.LOW != before:
        # They have it before them now, which counts as the first asking.
        card.nudges = 1
        card.timer_ends = ctx.hours.after_working_for(ctx.now, timedelta(minutes=ctx.settings.card_minutes))


def _kept_options(card: CardData, new_text: str | None) -> Sequence[str]:
    """A bare Yes and No came with the old words, and may not suit the new."""
    is_bare = tuple(card.options) == YES_NO and not (card.recommended or card.effect)
    return () if is_bare and new_text is not None else card.options


def _set_choices(card: CardData, options: Sequence[str], recommend: str | Keep | None) -> None:
    if recommend is KEEP:
        recommend = card.recommended if card.recommended in (options or YES_NO) else None
    set_options(card, options, recommend)
    raise_stakes(card)
