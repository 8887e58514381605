"""Putting back the values that a logged change replaced, within the rules that a fresh change obeys."""

from collections.abc import Set
from typing import Any

from pydantic import TypeAdapter

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import MOVEMENT, PROFILE, PendingChange, snapshot
from cells.hyperactive.items.counterparts import ASKED, teammate_context
from cells.hyperactive.items.editing import refuse_cycle
from cells.hyperactive.items.entries import load_items
from cells.hyperactive.items.filing import refuse_unless_room
from cells.hyperactive.items.teammate_limits import refuse_unless_open_to, refuse_unless_taking_cards_from
from cells.hyperactive.people.preferences import refuse_hours_with_no_opening
from cells.hyperactive.timing.due_times import follow_zone
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Change, Item, Profile
from storage.tables.item_kinds import CardData, GoalData

SET_BY_DELIVERY = {"nudges", "ignored", "snoozed_until", "wants_heads_up", "notice", "shown_at", "timer_ends"}
NEVER_PUT_BACK = {"revision", "never_settle"}


def put_back(ctx: PersonContext, pending: PendingChange, change: Change) -> None:
    """An item that was only changed along with the subject is left alone if it has changed again since."""
    if change.action == ChangeKind.TOLD:
        raise Refusal("Telling a teammate can't be undone. You can drop the promise, and they will be told.")
    if fields := change.fields.get(PROFILE):
        pending.touch(ctx.profile)
        _restore_preferences(ctx.profile, fields)
        if ChangeKind.HOURS_SET in (change.action, change.detail):
            refuse_hours_with_no_opening(ctx)
    for item in load_items(ctx.session, (int(key) for key in change.fields if key != PROFILE)).values():
        pending.touch(item)
        if item.id == change.item_id or not _differs(item, change, SET_BY_DELIVERY):
            follow_zone(item, change.tz)
            _restore(item, change.fields[str(item.id)])
            follow_zone(item, ctx.profile.tz)
    _refuse_what_a_fresh_change_may_not_do(ctx, pending)


def has_changed_since(ctx: PersonContext, change: Change) -> bool:
    """Whether the change's subject is no longer as the change left it. Reminders and movement don't count."""
    if change.item_id is None:
        present, fields = snapshot(ctx.profile), change.fields.get(PROFILE)
        return not change.fields or any(present[name] != after for name, (_, after) in (fields or {}).items())
    subject = ctx.item(change.item_id)
    return not (subject and change.fields) or _differs(subject, change, SET_BY_DELIVERY | MOVEMENT)


def _differs(item: Item, change: Change, ignored: Set[str]) -> bool:
    fields, present_zone = change.fields[str(item.id)], item.tz
    follow_zone(item, change.tz)
    present = snapshot(item)
    follow_zone(item, present_zone)
    return any(present[name] != fields[name][1] for name in fields.keys() - ignored - NEVER_PUT_BACK)


def _restore(row: Item | Profile, fields: dict[str, Any]) -> None:
    for name, (before, after) in fields.items():
        if before != after and name not in NEVER_PUT_BACK:
            column_type: Any = type(row).model_fields[name].annotation
            setattr(row, name, TypeAdapter(column_type).validate_python(before))


def _restore_preferences(profile: Profile, fields: dict[str, Any]) -> None:
    """Whoever was muted or unmuted by another change stays so."""
    muted = set(profile.muted)
    before, after = map(set, fields.get("muted", ((), ())))
    _restore(profile, fields)
    profile.muted = sorted(muted - (after - before) | (before - after))


def _refuse_what_a_fresh_change_may_not_do(ctx: PersonContext, pending: PendingChange) -> None:
    reopened = []
    for item, before in pending.items():
        is_reopened = item.status == Status.OPEN != before["status"] and item.kind != Kind.REVIEW
        is_moved = item.goal_id != before["goal_id"]
        if is_reopened:
            reopened.append(item)
        if is_reopened or is_moved:
            _refuse_unfit_goal(ctx, item, must_be_open=is_moved or item.kind == Kind.FOLLOW_UP)
        if item.kind == Kind.GOAL and item.status == Status.WITHDRAWN:
            _refuse_if_it_has_items(ctx, item)
        is_reworded = any(value != before[name] for name, value in snapshot(item).items() if name in ASKED)
        if item.kind in (Kind.QUESTION, Kind.REQUEST) and (is_reopened or is_reworded):
            _refuse_unless_it_may_be_asked(ctx, item, more=int(is_reopened))
    if reopened:
        refuse_unless_room(ctx, 0)
    for asker in {item.teammate_id for item in reopened if item.kind == Kind.CARD and item.teammate_id}:
        refuse_unless_taking_cards_from(ctx, asker)


def _refuse_unfit_goal(ctx: PersonContext, item: Item, *, must_be_open: bool) -> None:
    """A promise may outlive its goal, but nothing moves under a closed one and no check-in stays there."""
    goal = ctx.item(item.goal_id)
    if goal is None:
        return
    refuse_cycle(ctx, item, goal)
    if goal.status == Status.WITHDRAWN or (must_be_open and goal.status != Status.OPEN):
        raise Refusal(
            f"#{item.number} can't go back under #{goal.number}, which is {goal.status}. "
            f"Bring #{goal.number} back first."
        )


def _refuse_if_it_has_items(ctx: PersonContext, goal: GoalData) -> None:
    child = ctx.session.exec(ctx.open_items().where(Item.goal_id == goal.id).limit(1)).first()
    if child:
        raise Refusal(f"#{child.number} is filed under #{goal.number}. Move or drop it first.")


def _refuse_unless_it_may_be_asked(ctx: PersonContext, question: CardData, more: int) -> None:
    if not (question.teammate_id and question.twin_id):
        raise Refusal(f"Your teammate no longer has #{question.number}. Ask it afresh.")
    with teammate_context(ctx, question.teammate_id) as theirs:
        refuse_unless_open_to(theirs, ctx.person.user_id, more)
