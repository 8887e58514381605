"""Taking changes back, from the log, and making them again. An undo is logged like any other change."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.hyperactive.changes import MOVEMENT, PROFILE, Draft, changing, snapshot
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.lookup import LARGEST_ID, Outdated, Pin, Ref, find
from cells.hyperactive.preferences import Preferences, preferences
from cells.hyperactive.restoring import SET_BY_DELIVERY, has_changed_since, put_back
from cells.hyperactive.vocabulary import Action
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Change

CHANGED_SINCE = "That has changed since, so I left it as it is."
IS_STANDING = ~col(Change.undone) & col(Change.action).not_in((Action.UNDONE, Action.BY_TEAMMATE))
"""A change of the person's own that is still in force, whether or not it can be undone."""
IS_UNDO = col(Change.action) == Action.UNDONE


@dataclass(frozen=True, slots=True)
class Undone:
    action: Action
    receipt: Receipt | None
    """None if the change was to the person's preferences."""
    change_id: int | None = None
    """The undo's own row in the log, for `redo_preference`."""


class _Undoing(Draft):
    """Logs how it left things, so that a Redo button can find it and tell whether it still holds."""

    def _log(self, fields: dict[str, dict[str, Any]], **columns: object) -> int:
        for item, _ in self.items():
            fields[str(item.id)]["revision"] = [item.revision] * 2
        key = str(self._subject.id) if self._subject else PROFILE
        left = snapshot(self._subject or self._desk.profile)
        fields[key] = {name: [left[name]] * 2 for name in left.keys() - SET_BY_DELIVERY} | fields[key]
        return super()._log(fields, undoable=False)


def undo(desk: Desk, ref: Ref | None = None) -> Undone:
    """Takes back the last change to one item or, with no `ref`, the person's last change of all."""
    if ref is None:
        change = desk.session.exec(_newest_first(desk, IS_STANDING).limit(1)).first()
        if change is None:
            raise Refusal("There is nothing to undo.")
        return _revert(desk, change)
    item = find(desk, ref)
    key = str(item.id)
    touched_it = col(Change.fields)[key].as_string().is_not(None)
    # A change to one item can alter others, as when a card closes a promise.
    for change in desk.session.exec(_newest_first(desk, IS_STANDING, touched_it)).all():
        if change.item_id == item.id:
            return _revert(desk, change)
        if change.fields[key].keys() - MOVEMENT:
            if has_changed_since(desk, change):
                raise Refusal(f"#{item.number} changed along with something that has changed again since.")
            return _revert(desk, change)
    raise Refusal(f"There is nothing to undo on #{item.number}.")


def undo_preference(desk: Desk, change_id: int) -> Undone:
    """Takes back that change of hours, pause or muting, if it is still the last one."""
    query = _newest_first(desk, IS_STANDING, col(Change.item_id).is_(None))
    change = desk.session.exec(query.limit(1)).first()
    if change is None or change.id != change_id:
        raise Refusal(CHANGED_SINCE)
    return _revert(desk, change)


def redo(desk: Desk, pin: Pin) -> Receipt:
    """Makes the change again whose undoing left the item at the pin's revision."""
    item = find(desk, Pin(pin.id))
    left_at = col(Change.fields)[(str(item.id), "revision", 1)].as_integer()
    query = _newest_first(desk, IS_UNDO, left_at == min(pin.revision or item.revision, LARGEST_ID))
    undoing = desk.session.exec(query).all()
    if not undoing:
        raise Refusal(f"I have no record of what was undone on #{item.number}, so I can't redo it.")
    _redo(desk, undoing[-1])  # Later ones only counted as the item's movement.
    return receipt_for(desk, item)


def redo_preference(desk: Desk, change_id: int) -> Preferences:
    query = _newest_first(desk, IS_UNDO, col(Change.id) == min(change_id, LARGEST_ID))
    undoing = desk.session.exec(query).first()
    if undoing is None:
        raise Refusal(CHANGED_SINCE)
    redone_id = _redo(desk, undoing)
    return replace(preferences(desk), change_id=redone_id)


def _newest_first(desk: Desk, *conditions: ColumnElement[bool]) -> SelectOfScalar[Change]:
    return select(Change).where(desk.owns(Change), *conditions).order_by(col(Change.id).desc())


def _revert(desk: Desk, change: Change) -> Undone:
    subject = desk.item(change.item_id)
    if not change.undoable:
        which = f"Your last change, to #{subject.number}," if subject else "Your last change"
        raise Refusal(
            f"{which} can't be undone, because your teammate has acted on that question since. "
            "To take back a change to another item, give its number."
        )
    draft = _Undoing(desk, subject, Action.UNDONE, change.action)
    put_back(desk, draft, change)
    if subject:
        subject.never_settle |= change.action in (Action.SETTLED, Action.ANSWERED)
    draft.finish()
    change.undoable, change.undone = False, True
    return Undone(Action(change.action), receipt_for(desk, subject) if subject else None, draft.change_id)


def _redo(desk: Desk, undoing: Change) -> int | None:
    """Where the same thing was undone further still, those changes come back first."""
    if undoing.undone:
        raise Outdated(CHANGED_SINCE)
    further = (col(Change.item_id) == undoing.item_id, col(Change.id) > undoing.id, ~col(Change.undone))
    for later in desk.session.exec(_newest_first(desk, IS_UNDO, *further)).all():
        if has_changed_since(desk, undoing) and not has_changed_since(desk, later):
            _make_again(desk, later)
    if has_changed_since(desk, undoing):
        raise Outdated(CHANGED_SINCE)
    return _make_again(desk, undoing)


def _make_again(desk: Desk, undoing: Change) -> int | None:
    with changing(desk, desk.item(undoing.item_id), Action(undoing.detail)) as draft:
        put_back(desk, draft, undoing)
    undoing.undone = True
    return draft.change_id
