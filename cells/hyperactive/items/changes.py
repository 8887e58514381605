"""Every change goes through here: it is logged with what it replaced, and the items are planned again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlmodel import select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.log import follow_items
from cells.hyperactive.items.agent_card_rules import redraw, refuse_unfit_change
from cells.hyperactive.items.counterparts import mirror_all
from cells.hyperactive.items.lookup import goals_above
from cells.hyperactive.timing.due_times import follow_zone
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from storage.tables.hyperactive import Item, Profile
from storage.tables.item_kinds import GoalData

PROFILE = "profile"
PREFERENCES = {
    "work_hours",
    "hours_by_day",
    "one_dm_a_day",
    "work_days",
    "quiet_hours",
    "holidays",
    "paused_until",
    "days_off",
    "days_off_set_at",
    "muted",
    "met_at",
}
DERIVED = {"next_at", "rule", "timing", "urgent_at", "last_call_at"}
BOOKKEEPING = DERIVED | {
    "id",
    "revision",
    "last_action",
    "changed_at",
    "tz",
    "message_ts",
    "is_final",
    "expires_at",
}
NO_RESPONSE = (
    ChangeKind.FILED,
    ChangeKind.SETTLED,
    ChangeKind.BY_TEAMMATE,
    ChangeKind.BY_AGENT,
    ChangeKind.EXPIRED,
)
MOVEMENT = {"moved_at", "still_since", "nudges"}


def snapshot(row: Item | Profile) -> dict[str, Any]:
    if isinstance(row, Profile):
        return row.model_dump(mode="json", include=PREFERENCES)
    return row.model_dump(mode="json", exclude=BOOKKEEPING)


def stamp(ctx: PersonContext, item: Item, action: ChangeKind) -> None:
    """Marks the item as changed, which outdates every button drawn for it so far."""
    _stamp_all(ctx, [item], action)


def _stamp_all(ctx: PersonContext, items: Sequence[Item], action: ChangeKind) -> None:
    for item in items:
        item.revision += 1
        item.last_action = action
        item.changed_at = ctx.now
        ctx.replan(item)
        redraw(ctx, item)
    mirror_all(ctx, items)
    follow_items(ctx, items)


class PendingChange:
    """A change in the making. Call `touch` on any further row before altering it."""

    def __init__(self, ctx: PersonContext, subject: Item | None, action: ChangeKind, detail: str) -> None:
        self._ctx = ctx
        self._subject = subject
        self._action, self._detail = action, detail
        self._before: dict[str, tuple[Item | Profile, dict[str, Any]]] = {}
        self.change_id: int | None = None
        """Its row in the log, once it is finished."""
        self.touch(subject or ctx.profile)
        if action not in NO_RESPONSE:
            ctx.profile.unanswered_dms = 0

    def touch(self, row: Item | Profile) -> None:
        key = PROFILE if isinstance(row, Profile) else str(row.id)
        if key in self._before:
            return
        if isinstance(row, Item):
            follow_zone(row, self._ctx.profile.tz)  # The log's times are in that zone; a closed item's lag.
        self._before[key] = (row, snapshot(row))

    def items(self) -> list[tuple[Item, dict[str, Any]]]:
        """The items touched so far, each with its values before the change."""
        return [(row, before) for row, before in self._before.values() if isinstance(row, Item)]

    def count_as_movement(self, item: Item) -> None:
        """The goal that the item is or serves has moved, and so have those above it."""
        own = [item] if item.kind == Kind.GOAL else []
        for goal in own + goals_above(self._ctx, item):
            self.touch(goal)
            goal.moved_at = goal.still_since = self._ctx.now
            goal.nudges = 0

    def close(self, item: Item, status: Status) -> None:
        self.touch(item)
        item.status = status
        item.snoozed_until = None

    def finish(self) -> None:
        for item, before in self.items():
            if item.asked_by:
                refuse_unfit_change(self._ctx, item, before)
            elif item.kind == Kind.GOAL:
                self._take_check_ins_along(item, before)
            elif item.kind == Kind.FOLLOW_UP and item.status == Status.OPEN:
                goal = self._ctx.item(item.goal_id)
                item.paused = bool(goal and goal.paused)
        fields = {
            key: {name: [before[name], new] for name, new in snapshot(row).items() if new != before[name]}
            for key, (row, before) in self._before.items()
        }
        if of_hours := fields.get(PROFILE, {}).keys() - {"muted", "met_at"}:
            self._ctx.adopt_hours(self._ctx.now, is_only_a_hold=of_hours == {"paused_until"})
        altered = []
        for item, _ in self.items():
            if item is self._subject or fields[str(item.id)].keys() - MOVEMENT:
                altered.append(item)
            else:
                self._ctx.replan(item)
        _stamp_all(self._ctx, altered, self._action)
        self.change_id = self._log(fields)

    def _take_check_ins_along(self, goal: GoalData, before: dict[str, Any]) -> None:
        """They end and pause with their goal, and those that bear its name are renamed with it."""
        if (goal.status, goal.paused, goal.text) == (before["status"], before["paused"], before["text"]):
            return
        query = select(Item).filter_by(goal_id=goal.id, kind=Kind.FOLLOW_UP, status=Status.OPEN)
        for check_in in self._ctx.session.exec(query).all():
            self.touch(check_in)
            check_in.paused = goal.paused
            if check_in.text == before["text"]:
                check_in.text = goal.text
            if goal.status != Status.OPEN:
                self.close(check_in, Status(goal.status))

    def _log(self, fields: dict[str, dict[str, Any]], **columns: object) -> int:
        item_id = self._subject.id if self._subject else None
        return self._ctx.log(item_id, self._action, detail=self._detail, fields=fields, **columns)


@contextmanager
def changing(
    ctx: PersonContext, subject: Item | None, action: ChangeKind, detail: str = ""
) -> Iterator[PendingChange]:
    """One undoable change to `subject`, or to the person's preferences if that is None."""
    pending = PendingChange(ctx, subject, action, detail)
    yield pending
    pending.finish()
