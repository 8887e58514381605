"""Every change goes through here: it is logged with what it replaced, and the items are planned again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cells.hyperactive.desk import Desk
from cells.hyperactive.lookup import goals_above
from cells.hyperactive.twins import mirror
from cells.hyperactive.vocabulary import Action, Kind, Status
from storage.tables.hyperactive import Item, Profile

PROFILE = "profile"
PREFERENCES = {"work_hours", "work_days", "quiet_hours", "paused_until", "muted"}
BOOKKEEPING = {"id", "revision", "last_action", "changed_at", "next_at", "rule", "timing", "urgent_at", "tz"}
MOVEMENT = {"moved_at", "still_since", "nudges"}


def snapshot(row: Item | Profile) -> dict[str, Any]:
    if isinstance(row, Profile):
        return row.model_dump(mode="json", include=PREFERENCES)
    return row.model_dump(mode="json", exclude=BOOKKEEPING)


def stamp(desk: Desk, item: Item, action: Action) -> None:
    """Marks the item as changed, which outdates every button drawn for it so far."""
    item.revision += 1
    item.last_action = action
    item.changed_at = desk.now
    desk.replan(item)
    mirror(desk, item)


class Draft:
    """A change in the making. Call `touch` on any further row before altering it."""

    def __init__(self, desk: Desk, subject: Item | None, action: Action, detail: str) -> None:
        self._desk = desk
        self._subject = subject
        self._action, self._detail = action, detail
        self._before: dict[str, tuple[Item | Profile, dict[str, Any]]] = {}
        self.change_id: int | None = None
        """Its row in the log, once it is finished."""
        self.touch(subject or desk.profile)

    def touch(self, row: Item | Profile) -> None:
        key = PROFILE if isinstance(row, Profile) else str(row.id)
        self._before.setdefault(key, (row, snapshot(row)))

    def count_as_movement(self, item: Item) -> None:
        """The goal that the item is or serves has moved, and so have those above it."""
        own = [item] if item.kind == Kind.GOAL else []
        for goal in own + goals_above(self._desk, item):
            self.touch(goal)
            goal.moved_at = goal.still_since = self._desk.now
            goal.nudges = 0

    def close(self, item: Item, status: Status) -> None:
        self.touch(item)
        item.status = status
        item.snoozed_until = None

    def finish(self) -> None:
        fields = {}
        for key, (row, before) in self._before.items():
            changed = {
                name: [before[name], new] for name, new in snapshot(row).items() if new != before[name]
            }
            fields[key] = changed
            if isinstance(row, Profile):
                self._desk.adopt_hours(self._desk.now)
            elif row is self._subject or changed.keys() - MOVEMENT:
                stamp(self._desk, row, self._action)
            else:
                self._desk.replan(row)
        item_id = self._subject.id if self._subject else None
        self.change_id = self._desk.log(item_id, self._action, detail=self._detail, fields=fields)


@contextmanager
def changing(desk: Desk, subject: Item | None, action: Action, detail: str = "") -> Iterator[Draft]:
    """One undoable change to `subject`, or to the person's preferences if that is None."""
    draft = Draft(desk, subject, action, detail)
    yield draft
    draft.finish()
