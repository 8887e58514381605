"""When each item next comes up, and by which rule: pure functions of the item and its owner's hours."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.stakes.settling import (
    may_settle,
)
from cells.hyperactive.timing.deadlines import HEADS_UP as HEADS_UP
from cells.hyperactive.timing.deadlines import MORNING as MORNING
from cells.hyperactive.timing.deadlines import (
    heads_up_at,
    is_promise_for_a_day,
    late_from,
    next_reminder,
    reminder_at,
)
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import Horizon, Kind, Rule, Status, Timing
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.weekly_hours import DAY
from storage.tables.hyperactive import Item, shared_of
from storage.tables.item_kinds import CardData, DatedData, GoalData, ReviewData

REVIEW_TIME = timedelta(hours=14)
IGNORES_BEFORE_ASKING = 3
CARD_GAPS_IN_WORK_DAYS = (1, 3, 7)
IGNORED_REPEAT_GAPS_IN_DAYS = (2, 3, 5, 7, 14, 28, 56, 112)
CLOCK_CHANGE_SLACK = timedelta(hours=2)
STALE_FACTORS: dict[str | None, int] = {
    Horizon.WEEK: 1,
    Horizon.MONTH: 2,
    Horizon.QUARTER: 4,
    Horizon.YEAR: 4,
}
RULE_WHEN_DUE: dict[str, Rule] = {
    Kind.PROMISE: Rule.DUE,
    Kind.FOLLOW_UP: Rule.CHECK_IN,
    Kind.DECISION: Rule.REVISIT,
    Kind.WAIT: Rule.CHASE,
}
ANSWERS = (Rule.REPLY, Rule.ACCEPTED, Rule.SUGGESTED)
"""News that its owner asked for, which so waits for neither work hours nor caps."""
# Urgency is a head start in one queue, not a rank: whatever waits long enough gets to the front.
HEAD_START_IN_DAYS = {
    Rule.SETTLED: 7,
    Rule.REPLY: 7,
    **dict.fromkeys((Rule.ACCEPTED, Rule.SUGGESTED), 7),
    **dict.fromkeys((Rule.PROMISED, Rule.RESCHEDULED, Rule.REWORDED, Rule.REOPENED, Rule.LATE), 3),
    Rule.HANDED_OVER: 3,
    Rule.NUDGED: 3,
    Rule.DUE: 3,
    Rule.HEADS_UP: 3,
    Rule.OVERDUE: 3,
    Rule.ASK: 2,
    Rule.ASK_AGAIN: 2,
    Rule.SNOOZE_OVER: 2,
    Rule.CHECK_IN: 1,
    Rule.REVISIT: 1,
    Rule.CHASE: 1,
}


@dataclass(frozen=True, slots=True)
class NextReminder:
    at: datetime
    rule: Rule
    timing: Timing = Timing.BOT
    last_call_at: datetime | None = None
    """From when caps and Show more may no longer put it off."""


def replan(
    item: Item, hours: Hours, settings: HyperactiveSettings, now: datetime, *, is_muted: bool = False
) -> None:
    """Brings the item's derived columns in line with the rest. `is_muted` is of the person who shared it."""
    if is_muted:
        item.notice = None
    plan = None if is_muted and item.kind == Kind.REQUEST else plan_for(item, hours, settings)
    plan = plan if is_muted else _with_nudge(item, plan, hours)
    if plan is None:
        item.next_at = item.rule = item.timing = item.urgent_at = item.last_call_at = None
        return
    plan = _around_time_off(item, plan, hours, now)
    if (plan.at, plan.rule) != (item.next_at, item.rule) or item.timing != Timing.HELD:
        item.next_at, item.rule, item.timing = plan.at, plan.rule, plan.timing
        item.urgent_at = plan.at - DAY * HEAD_START_IN_DAYS.get(plan.rule, 0)
        item.last_call_at = plan.last_call_at
    elif not item.last_call_at or item.last_call_at > now or hours.back_from_time_off(now):
        # It stays behind Show more, but a change of hours may have moved its last call.
        item.last_call_at = next_last_call(item, now, hours)


def _with_nudge(item: Item, plan: NextReminder | None, hours: Hours) -> NextReminder | None:
    """A teammate's nudge comes by itself, unless the item comes up as soon anyway."""
    shared = shared_of(item)
    if not (shared and shared.is_nudge_owed and shared.nudged_at and item.owner_id == shared.asked_id):
        return plan
    comes_anyway = plan and plan.at <= hours.next_working(shared.nudged_at)
    return plan if comes_anyway or item.status != Status.OPEN else NextReminder(shared.nudged_at, Rule.NUDGED)


def after_heads_up(item: DatedData, due_at: datetime, hours: Hours, now: datetime) -> NextReminder:
    """What `replan` will give a promise once its heads-up has been shown."""
    return _around_time_off(item, _plan_reminder(item, due_at, Rule.DUE, hours), hours, now)


def next_last_call(item: DatedData, after: datetime, hours: Hours) -> datetime | None:
    """The item's next own time that time off doesn't hold."""
    reminder = next_reminder(item, after, hours) if item.kind in RULE_WHEN_DUE else None
    while reminder and hours.back_from_time_off(reminder):
        reminder = next_reminder(item, reminder, hours)
    return reminder


def _around_time_off(item: DatedData, plan: NextReminder, hours: Hours, now: datetime) -> NextReminder:
    """All that time off holds comes in one DM, at the start of work."""
    for wanted in (plan.at, max(plan.at, now)):
        if back := hours.back_from_time_off(wanted):
            return NextReminder(back, plan.rule, last_call_at=next_last_call(item, wanted, hours))
    if plan.last_call_at and not hours.back_from_time_off(plan.last_call_at):
        return plan
    return replace(plan, last_call_at=next_last_call(item, plan.at, hours))


def plan_for(item: Item, hours: Hours, settings: HyperactiveSettings) -> NextReminder | None:
    if item.notice:
        timing = Timing.NAMED_TIME if item.notice in ANSWERS else Timing.BOT
        return NextReminder(item.changed_at, Rule(item.notice), timing)
    if item.status != Status.OPEN or item.paused:
        return None
    if item.snoozed_until:
        return _plan_snoozed(item, item.snoozed_until, hours)
    match item.kind:
        case Kind.GOAL:
            return _plan_goal(item, hours, settings)
        case Kind.CARD:
            return _plan_card(item, hours, settings)
        case Kind.REQUEST:
            shared = shared_of(item)
            late_at = shared.late_at if shared and not item.nudges else None
            # A date that is moved and moved back starts the count of nudges again, but is no news.
            is_told = late_at and item.shown_at and item.shown_at >= late_at
            return NextReminder(late_at, Rule.LATE) if late_at and not is_told else None
        case Kind.REVIEW:
            return _plan_review(item, hours)
    return _plan_dated(item, item.due_at, hours) if item.due_at else None


def is_late(item: DatedData, hours: Hours, now: datetime) -> bool:
    """A promise for a day is late once that day has ended, and one for a time an hour after it."""
    if item.due_at is None or item.kind != Kind.PROMISE:
        return False
    return now >= late_from(item, item.due_at, hours)


def heads_up_unless_ignored(item: DatedData, due_at: datetime, hours: Hours) -> datetime | None:
    """An occurrence that asks whether to stop the repeat, or comes after that, is not announced."""
    unanswered = item.ignored + bool(item.nudges)
    return heads_up_at(item, due_at, hours) if unanswered < IGNORES_BEFORE_ASKING else None


def morning_after(instant: datetime, work_days: int, hours: Hours) -> datetime:
    """Mornings gather what the bot times itself into one DM."""
    return hours.on(hours.day_of(hours.after_work_days(instant, work_days)), MORNING)


def _plan_goal(goal: GoalData, hours: Hours, settings: HyperactiveSettings) -> NextReminder | None:
    if goal.nudges:
        return None
    days = 1 if goal.horizon == Horizon.DAY else settings.stale_days * STALE_FACTORS[goal.horizon]
    return NextReminder(hours.after_work_days(goal.still_since or goal.created_at, days), Rule.STALE)


def _plan_card(card: CardData, hours: Hours, settings: HyperactiveSettings) -> NextReminder | None:
    if card.asked_by and not card.shown_at:
        # An agent is waiting, so like a named time this waits for neither work hours nor caps.
        return NextReminder(card.created_at, Rule.ASK, Timing.NAMED_TIME)
    if not (card.nudges and card.shown_at and card.timer_ends):
        # One's own card has its buttons on the confirmation: leave a moment to answer it there.
        grace = timedelta(minutes=0 if card.teammate_id else settings.pulse_minutes)
        return NextReminder(card.created_at + grace, Rule.ASK)
    if card.nudges == 1:
        return NextReminder(card.timer_ends, Rule.ASK_AGAIN)
    if may_settle(card):
        return NextReminder(card.timer_ends, Rule.SETTLE, last_call_at=card.timer_ends)
    gaps = CARD_GAPS_IN_WORK_DAYS[card.nudges - 2 :]
    return NextReminder(hours.after_work_days(card.shown_at, gaps[0]), Rule.STILL_WAITING) if gaps else None


def _plan_review(review: ReviewData, hours: Hours) -> NextReminder | None:
    if review.ignored > IGNORES_BEFORE_ASKING:
        return None
    day = hours.day_of(review.still_since or review.created_at) + 3 * DAY
    last_work_day = next((n for n in range(4, 11) if _ends_the_week(n % 7, hours.work_days)), 4) % 7
    day += DAY * ((last_work_day - day.weekday()) % 7)
    rule = Rule.ASK_TO_STOP if review.ignored == IGNORES_BEFORE_ASKING else Rule.REVIEW
    return NextReminder(hours.on(day, REVIEW_TIME), rule)


def _ends_the_week(weekday: int, work_days: frozenset[int]) -> bool:
    return weekday in work_days and (weekday + 1) % 7 not in work_days


def _plan_snoozed(item: DatedData, until: datetime, hours: Hours) -> NextReminder:
    last_call_at = None
    if item.due_at and is_promise_for_a_day(item) and not item.nudges:
        last_call_at = max(until, reminder_at(item, item.due_at, hours))
    return NextReminder(until, Rule.SNOOZE_OVER, Timing(item.snooze_timing or Timing.BOT), last_call_at)


def _plan_dated(item: DatedData, due_at: datetime, hours: Hours) -> NextReminder | None:
    if not item.nudges and (early := heads_up_unless_ignored(item, due_at, hours)):
        timing = Timing(item.due_timing or Timing.BOT)
        return NextReminder(early, Rule.HEADS_UP, timing, early if is_promise_for_a_day(item) else None)
    rule = RULE_WHEN_DUE[item.kind]
    if not (item.nudges and item.shown_at):
        asks = item.repeat and item.ignored == IGNORES_BEFORE_ASKING
        return _plan_reminder(item, due_at, Rule.ASK_TO_STOP if asks else rule, hours)
    chase = _plan_chase(item, max(item.shown_at, due_at), hours)
    if not item.repeat:
        return chase
    after = max(item.shown_at, due_at + _gap_while_ignored(item.ignored))
    following = Repeat.from_text(item.repeat).next_before_end(after, hours.zone)
    if following is None:
        return chase
    early = heads_up_unless_ignored(item, following, hours)
    if chase and hours.day_of(chase.at) < hours.day_of(early or following):
        return chase
    if early:
        # Drawing moves the item on to that occurrence, and so makes this its heads-up.
        return NextReminder(early, rule, Timing(item.due_timing or Timing.BOT), early)
    return _plan_reminder(item, following, rule, hours)


def _plan_reminder(item: DatedData, due_at: datetime, rule: Rule, hours: Hours) -> NextReminder:
    timing = Timing(item.due_timing or Timing.BOT)
    if not is_promise_for_a_day(item):
        return NextReminder(due_at, rule, timing)
    reminder = reminder_at(item, due_at, hours)
    return NextReminder(min(due_at, reminder), rule, timing, reminder)


def _plan_chase(item: DatedData, since: datetime, hours: Hours) -> NextReminder | None:
    """A repeat that has asked whether to stop is no longer chased."""
    if item.kind != Kind.PROMISE or item.ignored >= IGNORES_BEFORE_ASKING:
        return None
    return NextReminder(morning_after(since, 2 ** min(item.nudges - 1, 9), hours), Rule.OVERDUE)


def _gap_while_ignored(ignored: int) -> timedelta:
    """A repeat whose "Shall I stop?" got no answer neither stops nor nags: it thins out."""
    if ignored < IGNORES_BEFORE_ASKING:
        return timedelta(0)
    step = min(ignored - IGNORES_BEFORE_ASKING, len(IGNORED_REPEAT_GAPS_IN_DAYS) - 1)
    return DAY * IGNORED_REPEAT_GAPS_IN_DAYS[step] - CLOCK_CHANGE_SLACK
