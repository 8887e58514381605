"""What a person says about an item that has come up: done, later, dropped, on track, stuck, kept."""

from datetime import UTC, timedelta

from cells.hyperactive.changes import Draft, changing
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.filing import optional_text, required_text
from cells.hyperactive.lookup import Ref, find_open
from cells.hyperactive.planning import is_late, morning_after
from cells.hyperactive.times import pass_occurrence, set_due, timing_of
from cells.hyperactive.vocabulary import Action, Kind, Status, Timing
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

USUAL_SNOOZE = timedelta(hours=1)


def done(desk: Desk, ref: Ref) -> Receipt:
    """Closes a promise, goal, follow-up or decision. Of a repeat, it closes the present occurrence."""
    item = find_open(desk, ref)
    if item.kind in (Kind.CARD, Kind.QUESTION):
        raise Refusal(f"#{item.number} is a {item.kind}: it can be answered or dropped, not done.")
    action = Action.DONE_LATE if is_late(item, desk.hours, desk.now) else Action.DONE
    with changing(desk, item, action) as draft:
        complete(desk, draft, item)
    return receipt_for(desk, item)


def drop(desk: Desk, ref: Ref) -> Receipt:
    """Gives an item up, repeats and all. A teammate's card is declined."""
    item = find_open(desk, ref)
    declines = item.kind == Kind.CARD and item.teammate_id
    with changing(desk, item, Action.DECLINED if declines else Action.DROPPED) as draft:
        draft.close(item, Status.DECLINED if declines else Status.DROPPED)
    return receipt_for(desk, item)


def snooze(desk: Desk, ref: Ref, until: When | None = None) -> Receipt:
    """Puts off the next reminder. The item's own time and its repeat stay as they are.

    Unless told, an item with a named time waits an hour, and any other until the next work day.
    """
    item = find_open(desk, ref)
    if until is None and item.due_timing == Timing.NAMED_TIME:
        until = When(desk.now + USUAL_SNOOZE, has_time=True, has_day=False, fixed=True)
    until = until or When(morning_after(desk.now, 1, desk.hours), has_time=False, has_day=False, fixed=False)
    if until.repeat:
        raise Refusal("A snooze ends once. To make an item repeat, edit it.")
    if item.kind == Kind.QUESTION:
        raise Refusal(f"#{item.number} waits on your teammate, so there is nothing to snooze.")
    if item.paused:
        raise Refusal(f"#{item.number} is paused, so there is nothing to snooze.")
    with changing(desk, item, Action.SNOOZED):
        item.snoozed_until = until.at.astimezone(UTC)
        item.snooze_timing, item.snooze_is_fixed = timing_of(until), until.fixed
        item.ignored = 0
    return receipt_for(desk, item)


def on_track(desk: Desk, ref: Ref) -> Receipt:
    return _report_progress(desk, find_open(desk, ref, Kind.GOAL, Kind.FOLLOW_UP), Action.ON_TRACK, "")


def add_note(desk: Desk, ref: Ref, note: str) -> Receipt:
    """A note moves the goal and its parents, and answers a check-in."""
    item = find_open(desk, ref, Kind.GOAL, Kind.FOLLOW_UP, Kind.PROMISE)
    return _report_progress(desk, item, Action.NOTED, required_text(note, "The note"))


def stuck(desk: Desk, ref: Ref) -> Receipt:
    """Not a movement. The item comes back on the next work day, or with its repeat."""
    item = find_open(desk, ref, Kind.GOAL, Kind.FOLLOW_UP)
    with changing(desk, item, Action.STUCK):
        if item.repeat:
            _answer_occurrence(desk, item)
        elif item.kind == Kind.FOLLOW_UP:
            item.snoozed_until = morning_after(desk.now, 1, desk.hours)
            item.snooze_timing, item.snooze_is_fixed = Timing.BOT, False
    return receipt_for(desk, item)


def carry_on(desk: Desk, ref: Ref) -> Receipt:
    """The answer "keep them coming" to a repeat or review that asked whether to stop."""
    item = find_open(desk, ref)
    with changing(desk, item, Action.CONTINUED):
        _answer_occurrence(desk, item)
        item.ignored = 0
    return receipt_for(desk, item)


def pause_goal(desk: Desk, ref: Ref) -> Receipt:
    """Silences a goal and its check-ins. Promises under it are owed to others, and still come up."""
    return _switch_goal(desk, ref, Action.PAUSED)


def resume_goal(desk: Desk, ref: Ref) -> Receipt:
    return _switch_goal(desk, ref, Action.RESUMED)


def keep_decision(desk: Desk, ref: Ref, revisit: When | None = None) -> Receipt:
    decision = find_open(desk, ref, Kind.DECISION)
    with changing(desk, decision, Action.KEPT):
        end_revisit(desk, decision, revisit)
    return receipt_for(desk, decision)


def revise_decision(
    desk: Desk, ref: Ref, choice: str, *, why: str | None = None, revisit: When | None = None
) -> Receipt:
    """Replaces the choice, and keeps the one before among the earlier choices."""
    decision = find_open(desk, ref, Kind.DECISION)
    choice = required_text(choice, "The new choice")
    with changing(desk, decision, Action.REVISED, choice):
        reasons = f" ({decision.why})" if decision.why else ""
        decision.earlier_choices = [*decision.earlier_choices, decision.text + reasons]
        decision.text, decision.why = choice, optional_text(why or "", "The reason")
        end_revisit(desk, decision, revisit)
    return receipt_for(desk, decision)


def complete(desk: Desk, draft: Draft, item: Item) -> None:
    draft.touch(item)
    draft.count_as_movement(item)
    if not pass_occurrence(item, desk.hours.zone, desk.now):
        draft.close(item, Status.DONE)


def end_revisit(desk: Desk, decision: Item, next_revisit: When | None) -> None:
    """A revisit that is still ahead stays, unless another is given."""
    if next_revisit:
        set_due(decision, next_revisit, desk.now)
    elif decision.repeat:
        _answer_occurrence(desk, decision)
    elif _has_come(desk, decision):
        set_due(decision, None, desk.now)


def set_paused(desk: Desk, draft: Draft, goal: Item, paused: bool) -> None:
    draft.touch(goal)
    goal.paused = paused
    if not paused:
        goal.still_since, goal.nudges = desk.now, 0


def _switch_goal(desk: Desk, ref: Ref, action: Action) -> Receipt:
    goal, paused = find_open(desk, ref, Kind.GOAL), action == Action.PAUSED
    if goal.paused == paused:
        raise Refusal(f"#{goal.number} is {'already' if paused else 'not'} paused.")
    with changing(desk, goal, action) as draft:
        set_paused(desk, draft, goal, paused)
    return receipt_for(desk, goal)


def _report_progress(desk: Desk, item: Item, action: Action, note: str) -> Receipt:
    with changing(desk, item, action, note) as draft:
        item.note = note or item.note
        draft.count_as_movement(item)
        if item.kind == Kind.FOLLOW_UP and item.repeat:
            _answer_occurrence(desk, item)
        elif item.kind == Kind.FOLLOW_UP:
            draft.close(item, Status.DONE)
    return receipt_for(desk, item)


def _answer_occurrence(desk: Desk, item: Item) -> None:
    """Only Done deals with an occurrence ahead of its time. Anything else would cancel it unasked."""
    if _has_come(desk, item):
        pass_occurrence(item, desk.hours.zone, desk.now)


def _has_come(desk: Desk, item: Item) -> bool:
    """Its time has come, or a DM has brought it early."""
    return item.due_at is not None and (item.due_at <= desk.now or item.nudges > 0)
