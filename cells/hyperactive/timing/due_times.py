"""How an item's own times move: set, shown, repeated, and carried into another zone."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.deadlines import heads_up_at, reminder_at
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.timing.next_reminder import IGNORES_BEFORE_ASKING, heads_up_unless_ignored
from cells.hyperactive.vocabulary import Kind, Rule, Timing
from cells.hyperactive.when import Repeat, When
from storage.tables.hyperactive import Item, shared_of
from storage.tables.item_kinds import CardData, DatedData

HEADS_UP_NEEDS = timedelta(hours=2)


def timing_of(when: When) -> Timing:
    if when.has_time:
        return Timing.NAMED_TIME
    return Timing.NAMED_DAY if when.has_day else Timing.BOT


def set_due(item: DatedData, when: When | None, now: datetime) -> None:
    """Gives the item a new time, or none, and a fresh start."""
    item.due_at = when.at.astimezone(UTC) if when else None
    item.due_timing = timing_of(when) if when else None
    item.due_is_fixed = bool(when and when.fixed)
    item.repeat = when.repeat.to_text() if when and when.repeat else None
    item.warning_minutes = item.warning_minutes if when else None
    is_far_off = when is not None and (not when.has_time or when.at - now > HEADS_UP_NEEDS)
    item.wants_heads_up = item.kind == Kind.PROMISE and is_far_off and not item.repeat
    item.snoozed_until = None
    item.nudges = item.ignored = 0


def pass_occurrence(item: DatedData, zone: ZoneInfo, now: datetime) -> bool:
    """Moves a repeat past the occurrence that was dealt with. False if there is no other."""
    if not (item.repeat and item.due_at):
        return False
    # A later occurrence that is due but has not been shown is still owed, unless it was thinned out.
    is_owed = item.nudges and item.ignored < IGNORES_BEFORE_ASKING
    dealt_with = item.shown_at if is_owed and item.shown_at else now
    following = Repeat.from_text(item.repeat).next_before_end(max(item.due_at, dealt_with), zone)
    if following is None:
        item.repeat = None
        return False
    item.due_at = following
    item.snoozed_until = None
    item.nudges = item.ignored = 0
    return True


def count_from_today(item: DatedData, zone: ZoneInfo, now: datetime) -> None:
    """Restarts a repeat that counts from when it was last done. `pass_occurrence` then moves it on."""
    if item.repeat and item.due_at and (repeat := Repeat.from_text(item.repeat)).from_done:
        item.repeat = repeat.done_on(repeat.day_of(now, zone)).to_text()
        item.due_at = min(item.due_at, now)


def latest_occurrence(item: DatedData, zone: ZoneInfo, by: datetime) -> datetime | None:
    """The item's due time or, of a repeat, the last later one that has come by then."""
    if not (item.repeat and item.due_at):
        return item.due_at
    repeat, latest = Repeat.from_text(item.repeat), item.due_at
    # Walks from a recent occurrence, since months of them may have been missed.
    back = timedelta(days=2)
    while back < by - latest:
        if (recent := repeat.next_before_end(by - back, zone)) and recent <= by:
            latest = recent
            break
        back *= 4
    while (following := repeat.next_before_end(latest, zone)) and following <= by:
        latest = following
    return latest


def catch_up(item: DatedData, zone: ZoneInfo, now: datetime) -> None:
    """Makes a repeat's latest occurrence the present one, however many were missed."""
    latest = latest_occurrence(item, zone, now)
    if latest == item.due_at:
        return
    item.due_at = latest
    if item.nudges:
        # The buttons of the occurrence before must not act on this one.
        item.revision += 1
        item.last_action = None
        item.ignored += item.rule != Rule.SNOOZE_OVER
        item.nudges = 0


def catch_up_with_reminders(item: DatedData, hours: Hours, now: datetime) -> None:
    """As `catch_up`, and on to a coming occurrence whose reminder or heads-up is ahead of it."""
    catch_up(item, hours.zone, now)
    if item.repeat and item.due_at:
        following = Repeat.from_text(item.repeat).next_before_end(item.due_at, hours.zone)
        if following is None:
            return
        if (heads_up_unless_ignored(item, following, hours) or reminder_at(item, following, hours)) <= now:
            catch_up(item, hours.zone, following)


def mark_shown(
    item: Item, drawn_at: datetime, now: datetime, hours: Hours, settings: HyperactiveSettings
) -> None:
    """Records that the item, as it stood at `drawn_at`, reached its owner `now`."""
    shared = shared_of(item)
    if shared and shared.is_nudge_owed and item.owner_id == shared.asked_id:
        if shared.nudged_at and shared.nudged_at <= drawn_at:
            shared.nudged_at, shared.is_nudge_owed = now, False
        if item.rule == Rule.NUDGED:  # Its own reminders and snooze stay as they are.
            return
    if item.notice:
        item.notice = None
        return
    heads_up = item.due_at and heads_up_at(item, item.due_at, hours)
    item.shown_at = now
    item.snoozed_until = None
    if item.kind == Kind.REQUEST:
        # Its one nudge is the news that it is late.
        item.nudges += bool(shared and shared.late_at and shared.late_at <= drawn_at)
        return
    if item.due_at and item.kind != Kind.CARD and not _came_for_its_time(item, item.due_at, drawn_at, hours):
        was_heads_up = item.rule == Rule.HEADS_UP or (heads_up is not None and heads_up <= now)
        item.wants_heads_up &= not was_heads_up and item.due_at - now > HEADS_UP_NEEDS
        return
    item.wants_heads_up = False
    item.nudges += 1
    if item.kind == Kind.CARD:
        item.timer_ends = hours.after_working_for(now, timedelta(minutes=settings.card_minutes))
    elif item.kind == Kind.REVIEW:
        item.ignored += 1
        item.still_since = now


def _came_for_its_time(item: DatedData, due_at: datetime, drawn_at: datetime, hours: Hours) -> bool:
    """If not, it came ahead of its reminder, which is still owed."""
    if item.due_timing != Timing.NAMED_TIME and item.rule not in (Rule.SNOOZE_OVER, Rule.HEADS_UP):
        return True
    return min(due_at, reminder_at(item, due_at, hours)) <= drawn_at


def follow_zone(item: DatedData, tz: str) -> None:
    """Keeps the item's wall-clock times in another zone. Elapsed times and named zones stay put."""
    if item.tz == tz:
        return
    old, new = ZoneInfo(item.tz), ZoneInfo(tz)

    def carried(instant: datetime) -> datetime:
        return instant.astimezone(old).replace(tzinfo=new).astimezone(UTC)

    if item.due_at and not item.due_is_fixed:
        item.due_at = carried(item.due_at)
    if item.snoozed_until and not item.snooze_is_fixed:
        item.snoozed_until = carried(item.snoozed_until)
    item.tz = tz


def carry_timer(card: CardData, old: Hours, new: Hours, since: datetime) -> None:
    """A card's minutes run only while its owner may be messaged: what was left at `since` is left still."""
    if card.timer_ends and card.shown_at and card.timer_ends > since:
        start = max(since, card.shown_at)
        left = old.working_time(start, card.timer_ends)
        card.timer_ends = new.after_working_for(start, left)
