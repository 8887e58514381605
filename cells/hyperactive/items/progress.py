"""What a person says about an item that has come up: done, later, dropped, on track, stuck, kept."""

from datetime import UTC, datetime, timedelta

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import PendingChange, changing
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import optional_text, required_text
from cells.hyperactive.items.lookup import Ref, find_open
from cells.hyperactive.timing.deadlines import heads_up_at, reminder_at
from cells.hyperactive.timing.due_times import count_from_today, pass_occurrence, set_due, timing_of
from cells.hyperactive.timing.next_reminder import RULE_WHEN_DUE, is_late, morning_after
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status, Timing, noun_of
from cells.hyperactive.when import When
from cells.hyperactive.when.weekly_hours import DAY
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.item_kinds import DatedData

USUAL_SNOOZE = timedelta(hours=1)


def done(ctx: PersonContext, ref: Ref) -> Receipt:
    """Closes a promise, goal, follow-up or decision. Of a repeat, it closes the present occurrence."""
    item = find_open(ctx, ref)
    if item.kind == Kind.CARD and item.is_request:
        raise Refusal(f"#{item.number} is a request. Accept it first: `/hyperactive accept {item.number}`.")
    if item.kind in (Kind.CARD, Kind.QUESTION):
        raise Refusal(f"#{item.number} is a {noun_of(item.kind)}: it can be answered or dropped, not done.")
    action = ChangeKind.DONE_LATE if is_late(item, ctx.hours, ctx.now) else ChangeKind.DONE
    with changing(ctx, item, action) as pending:
        complete(ctx, pending, item)
    return receipt_for(ctx, item)


def drop(ctx: PersonContext, ref: Ref) -> Receipt:
    """Gives an item up, repeats and all. A teammate's card is declined."""
    item = find_open(ctx, ref)
    declines = item.kind == Kind.CARD and item.teammate_id
    with changing(ctx, item, ChangeKind.DECLINED if declines else ChangeKind.DROPPED) as pending:
        pending.close(item, Status.DECLINED if declines else Status.DROPPED)
    return receipt_for(ctx, item)


def snooze(ctx: PersonContext, ref: Ref, until: When | None = None) -> Receipt:
    """Puts off the next reminder. The item's own time and its repeat stay as they are.

    Unless told, an item with a named time waits an hour, and any other until the next work day.
    A snooze never brings an item forward.
    """
    item = find_open(ctx, ref)
    earliest = _earliest_end_of_snooze(ctx, item)
    if until is None:
        until = _usual_snooze(ctx, item, ctx.now)
        until = _usual_snooze(ctx, item, earliest.at) if earliest and until.at < earliest.at else until
    if until.repeat:
        raise Refusal("A snooze ends once. To make an item repeat, edit it.")
    if item.kind == Kind.QUESTION:
        raise Refusal(f"#{item.number} waits on your teammate, so there is nothing to snooze.")
    if item.paused:
        raise Refusal(f"#{item.number} is paused, so there is nothing to snooze.")
    if earliest and until.at < earliest.at and not _follows_heads_up(ctx, item):
        until = earliest
    with changing(ctx, item, ChangeKind.SNOOZED):
        item.snoozed_until = until.at.astimezone(UTC)
        item.snooze_timing, item.snooze_is_fixed = timing_of(until), until.fixed
        item.ignored = 0
    return receipt_for(ctx, item)


def on_track(ctx: PersonContext, ref: Ref) -> Receipt:
    return _report_progress(ctx, find_open(ctx, ref, Kind.GOAL, Kind.FOLLOW_UP), ChangeKind.ON_TRACK, "")


def add_note(ctx: PersonContext, ref: Ref, note: str) -> Receipt:
    """A note moves the goal and its parents, and answers a check-in."""
    item = find_open(ctx, ref, Kind.GOAL, Kind.FOLLOW_UP, Kind.PROMISE, Kind.REQUEST, Kind.WAIT)
    return _report_progress(ctx, item, ChangeKind.NOTED, required_text(note, "The note"))


def stuck(ctx: PersonContext, ref: Ref) -> Receipt:
    """Not a movement. The item comes back on the next work day, or with its repeat."""
    item = find_open(ctx, ref, Kind.GOAL, Kind.FOLLOW_UP)
    with changing(ctx, item, ChangeKind.STUCK):
        _answer_occurrence(ctx, item)
        if item.kind == Kind.FOLLOW_UP and not item.repeat:
            item.snoozed_until = morning_after(ctx.now, 1, ctx.hours)
            item.snooze_timing, item.snooze_is_fixed = Timing.BOT, False
    return receipt_for(ctx, item)


def carry_on(ctx: PersonContext, ref: Ref) -> Receipt:
    """The answer "keep them coming" to a repeat or review that asked whether to stop."""
    item = find_open(ctx, ref)
    with changing(ctx, item, ChangeKind.CONTINUED):
        _answer_occurrence(ctx, item)
        item.ignored = 0
    return receipt_for(ctx, item)


def pause_goal(ctx: PersonContext, ref: Ref) -> Receipt:
    """Silences a goal and its check-ins. Promises under it are owed to others, and still come up."""
    return _switch_goal(ctx, ref, ChangeKind.PAUSED)


def resume_goal(ctx: PersonContext, ref: Ref) -> Receipt:
    return _switch_goal(ctx, ref, ChangeKind.RESUMED)


def keep_decision(ctx: PersonContext, ref: Ref, revisit: When | None = None) -> Receipt:
    decision = find_open(ctx, ref, Kind.DECISION)
    with changing(ctx, decision, ChangeKind.KEPT):
        end_revisit(ctx, decision, revisit)
    return receipt_for(ctx, decision)


def revise_decision(
    ctx: PersonContext, ref: Ref, choice: str, *, why: str | None = None, revisit: When | None = None
) -> Receipt:
    """Replaces the choice, and keeps the one before among the earlier choices."""
    decision = find_open(ctx, ref, Kind.DECISION)
    choice = required_text(choice, "The new choice")
    with changing(ctx, decision, ChangeKind.REVISED, choice):
        reasons = f" ({decision.why})" if decision.why else ""
        decision.earlier_choices = [*decision.earlier_choices, decision.text + reasons]
        decision.text, decision.why = choice, optional_text(why or "", "The reason")
        end_revisit(ctx, decision, revisit)
    return receipt_for(ctx, decision)


def complete(ctx: PersonContext, pending: PendingChange, item: Item) -> None:
    pending.touch(item)
    pending.count_as_movement(item)
    count_from_today(item, ctx.hours.zone, ctx.now)
    if not pass_occurrence(item, ctx.hours.zone, ctx.now):
        pending.close(item, Status.DONE)


def end_revisit(ctx: PersonContext, decision: Item, next_revisit: When | None) -> None:
    """A revisit that is still ahead stays, unless another is given."""
    if next_revisit:
        set_due(decision, next_revisit, ctx.now)
        return
    _answer_occurrence(ctx, decision)
    if not decision.repeat and _has_come(ctx, decision):
        set_due(decision, None, ctx.now)


def set_paused(ctx: PersonContext, pending: PendingChange, goal: Item, paused: bool) -> None:
    pending.touch(goal)
    goal.paused = paused
    if not paused:
        goal.still_since, goal.nudges = ctx.now, 0


def _usual_snooze(ctx: PersonContext, item: DatedData, since: datetime) -> When:
    if item.due_timing == Timing.NAMED_TIME:
        return When(since + USUAL_SNOOZE, has_time=True, has_day=False, fixed=True)
    return When(morning_after(since, 1, ctx.hours), has_time=False, has_day=False, fixed=False)


def _earliest_end_of_snooze(ctx: PersonContext, item: DatedData) -> When | None:
    """Its own reminder, if that is ahead. Where that comes too late to act on, its heads-up."""
    if item.kind not in RULE_WHEN_DUE or item.due_at is None or _has_come(ctx, item):
        return None
    at = reminder_at(item, item.due_at, ctx.hours)
    if is_late(item, ctx.hours, ctx.hours.next_message_at(at)):
        at = heads_up_at(item, item.due_at, ctx.hours) or at
    is_timed = item.due_timing == Timing.NAMED_TIME
    return When(at, has_time=is_timed, has_day=True, fixed=item.due_is_fixed)


def _follows_heads_up(ctx: PersonContext, item: DatedData) -> bool:
    """Whoever has just been warned may ask to be warned again, ahead of the deadline."""
    is_fresh = item.shown_at is not None and ctx.now - item.shown_at < DAY
    return item.kind == Kind.PROMISE and is_fresh and not (item.wants_heads_up or item.repeat)


def _switch_goal(ctx: PersonContext, ref: Ref, action: ChangeKind) -> Receipt:
    goal, paused = find_open(ctx, ref, Kind.GOAL), action == ChangeKind.PAUSED
    if goal.paused == paused:
        raise Refusal(f"#{goal.number} is {'already' if paused else 'not'} paused.")
    with changing(ctx, goal, action) as pending:
        set_paused(ctx, pending, goal, paused)
    return receipt_for(ctx, goal)


def _report_progress(ctx: PersonContext, item: Item, action: ChangeKind, note: str) -> Receipt:
    with changing(ctx, item, action, note) as pending:
        item.note = note or item.note
        pending.count_as_movement(item)
        if item.kind == Kind.FOLLOW_UP:
            if _has_come(ctx, item):
                count_from_today(item, ctx.hours.zone, ctx.now)
            _answer_occurrence(ctx, item)
            if not item.repeat:
                pending.close(item, Status.DONE)
    return receipt_for(ctx, item)


def _answer_occurrence(ctx: PersonContext, item: Item) -> None:
    """Only Done deals with an occurrence ahead of its time. Anything else would cancel it unasked."""
    if _has_come(ctx, item):
        pass_occurrence(item, ctx.hours.zone, ctx.now)


def _has_come(ctx: PersonContext, item: DatedData) -> bool:
    """Its time has come, or a DM has brought it early."""
    return item.due_at is not None and (item.due_at <= ctx.now or item.nudges > 0)
