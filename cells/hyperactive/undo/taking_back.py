"""Taking changes back, from the log, and making them again. An undo is logged like any other change."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import MOVEMENT, PROFILE, PendingChange, changing, snapshot
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.lookup import LARGEST_ID, Outdated, Pin, Ref, find
from cells.hyperactive.people.preferences import Preferences, preferences
from cells.hyperactive.undo.restoring import SET_BY_DELIVERY, has_changed_since, put_back
from cells.hyperactive.undo.runs import run_ending_at
from cells.hyperactive.vocabulary import ChangeKind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Change

CHANGED_SINCE = "That has changed since, so I left it as it is."
SENT: dict[str, str] = {
    ChangeKind.NUDGED: "it was a nudge to a teammate",
    ChangeKind.WROTE: "it was a message to a teammate",
    ChangeKind.HANDED_OVER: "it was handed to somebody else",
}
IS_STANDING = ~col(Change.undone) & col(Change.action).not_in(
    (ChangeKind.UNDONE, ChangeKind.BY_TEAMMATE, ChangeKind.BY_AGENT)
)
"""A change of the person's own that is still in force, whether or not it can be undone."""
IS_UNDO = col(Change.action) == ChangeKind.UNDONE


@dataclass(frozen=True, slots=True)
class Undone:
    action: ChangeKind
    receipt: Receipt | None
    """None if the change was to the person's preferences."""
    change_id: int | None = None
    """The undo's own row in the log, for `redo_preference`."""
    others: tuple["Undone", ...] = ()
    """The rest of a run of changes, which was taken back with it."""

    @property
    def run(self) -> range:
        """The ids of these undos, for `redo_run`."""
        ids = [each.change_id or 0 for each in (self, *self.others)]
        return range(min(ids), max(ids) + 1)


class _Undoing(PendingChange):
    """Logs how it left things, so that a Redo button can find it and tell whether it still holds."""

    def _log(self, fields: dict[str, dict[str, Any]], **columns: object) -> int:
        for item, _ in self.items():
            fields[str(item.id)]["revision"] = [item.revision] * 2
        key = str(self._subject.id) if self._subject else PROFILE
        left = snapshot(self._subject or self._ctx.profile)
        fields[key] = {name: [left[name]] * 2 for name in left.keys() - SET_BY_DELIVERY} | fields[key]
        return super()._log(fields, undoable=False)


def undo(ctx: PersonContext, ref: Ref | None = None) -> Undone:
    """Takes back the last change to one item or, with no `ref`, the person's last change of all."""
    if ref is None:
        change = ctx.session.exec(_newest_first(ctx, IS_STANDING).limit(1)).first()
        if change is None:
            raise Refusal("There is nothing to undo.")
        run = run_ending_at(ctx, change.id)
        return undo_run(ctx, run) if run else _revert(ctx, change)
    item = find(ctx, ref)
    key = str(item.id)
    touched_it = col(Change.fields)[key].as_string().is_not(None)
    # A change to one item can alter others, as when a card closes a promise.
    for change in ctx.session.exec(_newest_first(ctx, IS_STANDING, touched_it)).all():
        if change.item_id == item.id:
            return _revert(ctx, change)
        if change.fields[key].keys() - MOVEMENT:
            if has_changed_since(ctx, change):
                raise Refusal(f"#{item.number} changed along with something that has changed again since.")
            return _revert(ctx, change)
    raise Refusal(f"There is nothing to undo on #{item.number}.")


def undo_run(ctx: PersonContext, run: range) -> Undone:
    """Takes back the changes of one message, apart from any whose item has changed again since."""
    changes = ctx.session.exec(_newest_first(ctx, IS_STANDING, _is_in(run))).all()
    undone = [_revert(ctx, each) for each in changes if each.undoable and not has_changed_since(ctx, each)]
    if not undone:
        raise Refusal(CHANGED_SINCE if changes else "That is already undone.")
    return replace(undone[-1], others=tuple(undone[-2::-1]))


def redo_run(ctx: PersonContext, undos: range) -> list[Receipt | Preferences]:
    redone: list[Receipt | Preferences] = []
    for undoing in ctx.session.exec(_newest_first(ctx, IS_UNDO, _is_in(undos), ~col(Change.undone))).all():
        if not has_changed_since(ctx, undoing):
            change_id, item = _make_again(ctx, undoing), ctx.item(undoing.item_id)
            redone.append(receipt_for(ctx, item) if item else replace(preferences(ctx), change_id=change_id))
    if not redone:
        raise Refusal(CHANGED_SINCE)
    return redone


def undo_preference(ctx: PersonContext, change_id: int) -> Undone:
    """Takes back that change of hours, pause or muting, if it is still the last one."""
    query = _newest_first(ctx, IS_STANDING, col(Change.item_id).is_(None))
    change = ctx.session.exec(query.limit(1)).first()
    if change is None or change.id != change_id:
        raise Refusal(CHANGED_SINCE)
    return _revert(ctx, change)


def redo(ctx: PersonContext, pin: Pin) -> Receipt:
    """Makes the change again whose undoing left the item at the pin's revision."""
    item = find(ctx, Pin(pin.id))
    left_at = col(Change.fields)[(str(item.id), "revision", 1)].as_integer()
    query = _newest_first(ctx, IS_UNDO, left_at == min(pin.revision or item.revision, LARGEST_ID))
    undoing = ctx.session.exec(query).all()
    if not undoing:
        raise Refusal(f"I have no record of what was undone on #{item.number}, so I can't redo it.")
    _redo(ctx, undoing[-1])  # Later ones only counted as the item's movement.
    return receipt_for(ctx, item)


def redo_preference(ctx: PersonContext, change_id: int) -> Preferences:
    query = _newest_first(ctx, IS_UNDO, col(Change.id) == min(change_id, LARGEST_ID))
    undoing = ctx.session.exec(query).first()
    if undoing is None:
        raise Refusal(CHANGED_SINCE)
    redone_id = _redo(ctx, undoing)
    return replace(preferences(ctx), change_id=redone_id)


def _is_in(run: range) -> ColumnElement[bool]:
    return col(Change.id).between(min(run.start, LARGEST_ID), min(run.stop - 1, LARGEST_ID))


def _newest_first(ctx: PersonContext, *conditions: ColumnElement[bool]) -> SelectOfScalar[Change]:
    return select(Change).where(ctx.owns(Change), *conditions).order_by(col(Change.id).desc())


def _revert(ctx: PersonContext, change: Change) -> Undone:
    subject = ctx.item(change.item_id)
    if not change.undoable:
        which = f"Your last change, to #{subject.number}," if subject else "Your last change"
        cause = SENT.get(change.action, "it has since changed on your teammate's side")
        raise Refusal(
            f"{which} can't be undone, because {cause}. "
            "To take back a change to another item, give its number."
        )
    pending = _Undoing(ctx, subject, ChangeKind.UNDONE, change.action)
    put_back(ctx, pending, change)
    if subject:
        subject.never_settle |= change.action in (ChangeKind.SETTLED, ChangeKind.ANSWERED)
    pending.finish()
    change.undoable, change.undone = False, True
    return Undone(
        ChangeKind(change.action), receipt_for(ctx, subject) if subject else None, pending.change_id
    )


def _redo(ctx: PersonContext, undoing: Change) -> int | None:
    """Where the same thing was undone further still, those changes come back first."""
    if undoing.undone:
        raise Outdated(CHANGED_SINCE)
    further = (col(Change.item_id) == undoing.item_id, col(Change.id) > undoing.id, ~col(Change.undone))
    for later in ctx.session.exec(_newest_first(ctx, IS_UNDO, *further)).all():
        if has_changed_since(ctx, undoing) and not has_changed_since(ctx, later):
            _make_again(ctx, later)
    if has_changed_since(ctx, undoing):
        raise Outdated(CHANGED_SINCE)
    return _make_again(ctx, undoing)


def _make_again(ctx: PersonContext, undoing: Change) -> int | None:
    with changing(ctx, ctx.item(undoing.item_id), ChangeKind(undoing.detail)) as pending:
        put_back(ctx, pending, undoing)
    undoing.undone = True
    return pending.change_id
