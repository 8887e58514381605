"""Taking changes back, from the log."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement
from sqlmodel import col, select

from cells.hyperactive.changes import MOVEMENT, PROFILE, snapshot, stamp
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.lookup import LARGEST_ID, Ref, find
from cells.hyperactive.times import follow_zone
from cells.hyperactive.vocabulary import Action, Kind, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Change, Item, Profile

SET_BY_DELIVERY = {"nudges", "ignored", "snoozed_until", "wants_heads_up", "notice"}


@dataclass(frozen=True, slots=True)
class Undone:
    action: Action
    receipt: Receipt | None
    """None if the change was to the person's preferences."""


def undo(desk: Desk, ref: Ref | None = None) -> Undone:
    """Takes back the last change to one item or, with no `ref`, the person's last change of all."""
    if ref is None:
        return _revert(desk, _latest(desk, "There is nothing to undo."))
    item = find(desk, ref)
    # A change to one item can alter others, as when a card closes a promise.
    touched_it = col(Change.fields)[str(item.id)].as_string().is_not(None)
    is_its_last = (col(Change.item_id) == item.id) | ((col(Change.at) == item.changed_at) & touched_it)
    return _revert(desk, _latest(desk, f"There is nothing to undo on #{item.number}.", is_its_last))


def undo_preference(desk: Desk, change_id: int) -> Undone:
    """Takes back that change of hours, pause or muting, if it is still the last one."""
    outdated = "That has changed since, so I left it as it is."
    change = _latest(desk, outdated, col(Change.item_id).is_(None))
    if change.id != min(change_id, LARGEST_ID):
        raise Refusal(outdated)
    return _revert(desk, change)


def _latest(desk: Desk, otherwise: str, *conditions: ColumnElement[bool]) -> Change:
    query = select(Change).where(desk.owns(Change), col(Change.undoable), *conditions)
    change = desk.session.exec(query.order_by(col(Change.id).desc()).limit(1)).first()
    if change is None:
        raise Refusal(otherwise)
    return change


def _revert(desk: Desk, change: Change) -> Undone:
    subject = desk.item(change.item_id)
    for key, fields in change.fields.items():
        if key == PROFILE:
            _restore(desk.profile, fields)
            desk.adopt_hours(desk.now)
        elif item := desk.item(int(key)):
            _revert_item(desk, item, fields, change)
    if subject and subject.kind == Kind.GOAL and subject.status == Status.WITHDRAWN:
        _refuse_if_it_has_items(desk, subject)
    change.undoable, change.undone = False, True
    desk.log(change.item_id, Action.UNDONE, detail=change.action, undoable=False)
    return Undone(Action(change.action), receipt_for(desk, subject) if subject else None)


def _revert_item(desk: Desk, item: Item, fields: dict[str, Any], change: Change) -> None:
    follow_zone(item, change.tz)
    is_subject = item.id == change.item_id
    present = snapshot(item)
    changed_since = any(present[name] != fields[name][1] for name in fields.keys() - SET_BY_DELIVERY)
    if is_subject or not changed_since:
        _restore(item, fields)
        item.never_settle |= change.action in (Action.SETTLED, Action.ANSWERED)
        if is_subject or fields.keys() - MOVEMENT:
            stamp(desk, item, Action.UNDONE)
    desk.replan(item)


def _restore(row: Item | Profile, fields: dict[str, Any]) -> None:
    for name, (before, _after) in fields.items():
        column_type: Any = type(row).model_fields[name].annotation
        setattr(row, name, TypeAdapter(column_type).validate_python(before))


def _refuse_if_it_has_items(desk: Desk, goal: Item) -> None:
    child = desk.session.exec(desk.open_items().where(Item.goal_id == goal.id).limit(1)).first()
    if child:
        raise Refusal(f"#{child.number} is filed under #{goal.number}. Move or drop it first.")
