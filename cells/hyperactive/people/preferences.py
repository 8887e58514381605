"""A person's own hours, their pause, and whom they have muted."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import takewhile

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import PendingChange, changing
from cells.hyperactive.items.editing import KEEP, Keep
from cells.hyperactive.items.filing import review_offer, start_reviews
from cells.hyperactive.timing.hours import NEVER, Hours, Span
from cells.hyperactive.vocabulary import ChangeKind, Status
from cells.hyperactive.when import When
from cells.hyperactive.when.public_holidays import read_region
from cells.hyperactive.when.weekly_hours import DAY, DAY_NAMES, read_hours_by_day, write_hours_by_day
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem


@dataclass(frozen=True, slots=True)
class Preferences:
    """What holds for the person: their own choice where they made one, else the team's setting."""

    work_hours: str
    work_days: str
    quiet_hours: str
    paused_until: datetime | None
    """`hours.NEVER` for a pause that lasts until `resume`."""
    muted: tuple[str, ...]
    weekly_review: bool
    hours: Hours
    now: datetime
    hours_by_day: str = ""
    one_dm_a_day: bool = False
    is_unanswering: bool = False
    """They get one DM a day without having chosen it, until they next respond to an item."""
    change_id: int | None = None
    """The change that led here, for `undo_preference`."""
    added_days_off: tuple[date, ...] = ()
    due_while_off: tuple[FrozenItem, ...] = ()
    """The promises that fall due in the time off which that change added."""
    cancelled_days_off: tuple[date, ...] = ()
    are_settings_saved: bool = False
    """That change was to the settings, and not to a pause or time off."""

    @property
    def days_off(self) -> list[date]:
        """Today's and those to come."""
        return sorted(day for day in self.hours.days_off if day >= self.hours.day_of(self.now))

    @property
    def hours_off(self) -> list[Span]:
        """Those under way and those to come."""
        return sorted(span for span in self.hours.hours_off if span[1] > self.now)

    @property
    def is_on_time_off(self) -> bool:
        """A weekend between two days off is part of the time off. One ahead of them is not."""
        today, hours = self.hours.day_of(self.now), self.hours
        closed = takewhile(lambda day: not hours.is_open_on(day), (today - n * DAY for n in range(7)))
        is_on_days_off = bool(self.first_days_off(today)) and any(day in hours.days_off for day in closed)
        return is_on_days_off or any(start <= self.now for start, _ in self.hours_off)

    def first_days_off(self, since: date) -> list[date]:
        """The days off from that day on, up to the next work day."""
        last = max(self.days_off, default=since)
        days = (since + n * DAY for n in range((last - since).days + 1))
        closed = takewhile(lambda day: not self.hours.is_open_on(day), days)
        return [day for day in closed if day in self.hours.days_off]

    @property
    def has_away_status(self) -> bool:
        return self.hours.status_away_until is not None and self.hours.status_away_until > self.now


def preferences(ctx: PersonContext) -> Preferences:
    profile, settings, offer = ctx.profile, ctx.settings, review_offer(ctx)
    is_paused = profile.paused_until and profile.paused_until > ctx.now
    return Preferences(
        work_hours=settings.work_hours if profile.work_hours is None else profile.work_hours,
        work_days=settings.work_days if profile.work_days is None else profile.work_days,
        quiet_hours=settings.quiet_hours if profile.quiet_hours is None else profile.quiet_hours,
        paused_until=profile.paused_until if is_paused else None,
        muted=tuple(profile.muted),
        weekly_review=offer is None or offer.status == Status.OPEN,
        hours=ctx.hours,
        now=ctx.now,
        hours_by_day=profile.hours_by_day,
        one_dm_a_day=profile.one_dm_a_day,
        is_unanswering=ctx.has_one_dm_a_day and not profile.one_dm_a_day,
    )


def set_preferences(
    ctx: PersonContext,
    *,
    work_hours: str | Keep | None = KEEP,
    work_days: str | Keep | None = KEEP,
    quiet_hours: str | Keep | None = KEEP,
    weekly_review: bool | None = None,
    unmute: tuple[str, ...] = (),
    holidays: str | Keep | None = KEEP,
    hours_by_day: str | Keep = KEEP,
    one_dm_a_day: bool | None = None,
) -> Preferences:
    """For the hours and days, None goes back to the team's setting, and empty text turns a rule off."""
    profile = ctx.profile
    with changing(ctx, None, ChangeKind.HOURS_SET) as pending:
        if work_hours is not KEEP:
            profile.work_hours = work_hours
        if work_days is not KEEP:
            profile.work_days = work_days
            hours = Hours.of(profile, ctx.settings)
            profile.hours_by_day = write_hours_by_day(
                each for each in hours.by_day if each[0] in hours.work_days
            )
        if quiet_hours is not KEEP:
            profile.quiet_hours = quiet_hours
        if holidays is not KEEP:
            profile.holidays = holidays and read_region(holidays)
        if hours_by_day is not KEEP:
            _set_hours_by_day(ctx, hours_by_day)
        if one_dm_a_day is not None:
            profile.one_dm_a_day = one_dm_a_day
        refuse_hours_with_no_opening(ctx)
        profile.muted = [asker for asker in profile.muted if asker not in unmute]
        offer = start_reviews(ctx) if weekly_review is False else review_offer(ctx)
        if offer and weekly_review not in (None, offer.status == Status.OPEN):
            pending.close(offer, Status.OPEN if weekly_review else Status.DROPPED)
            offer.ignored, offer.still_since = 0, ctx.now
    return replace(_after(ctx, pending), are_settings_saved=True)


def _set_hours_by_day(ctx: PersonContext, text: str) -> None:
    """A day that is given hours of its own becomes a work day."""
    by_day, before = read_hours_by_day(text), Hours.of(ctx.profile, ctx.settings)
    ctx.profile.hours_by_day = write_hours_by_day(by_day)
    if added := {day for day, _ in set(by_day) - set(before.by_day)} - before.work_days:
        ctx.profile.work_days = ",".join(DAY_NAMES[day][:3] for day in sorted(before.work_days | added))


def pause(ctx: PersonContext, until: When | None = None) -> Preferences:
    """Holds every DM, until that time or until `resume`. Nothing is dropped."""
    if until and until.repeat:
        raise Refusal("A pause ends once. For regular time off, set your hours.")
    with changing(ctx, None, ChangeKind.PAUSED) as pending:
        ctx.profile.paused_until = until.at.astimezone(UTC) if until else NEVER
    return _after(ctx, pending)


def resume(ctx: PersonContext) -> Preferences:
    """Ends a pause and the time off under way. Time off that has not begun stays."""
    held = preferences(ctx)
    if not (held.paused_until or held.is_on_time_off):
        status = " Your Slack status says that you are away: clear it in Slack." * held.has_away_status
        ahead = " Your time off has not begun, so I kept it. `/hyperactive` has a button that cancels it."
        raise Refusal("I'm not paused." + status + ahead * bool(held.days_off or held.hours_off))
    ended = set(held.first_days_off(ctx.hours.day_of(ctx.now)) if held.is_on_time_off else ())
    kept = [span for span in held.hours_off if span[0] > ctx.now]
    with changing(ctx, None, ChangeKind.RESUMED) as pending:
        ctx.profile.paused_until = None
        store_days_off(ctx, ctx.hours.days_off - ended, kept)
    return replace(_after(ctx, pending), cancelled_days_off=tuple(sorted(ended)))


def store_days_off(
    ctx: PersonContext, days: frozenset[date], hours_off: Iterable[Span] | None = None
) -> None:
    """With no `hours_off`, those that are stored stay."""
    spans = sorted(ctx.hours.hours_off if hours_off is None else hours_off)
    intervals = [f"{start.isoformat()}/{end.isoformat()}" for start, end in spans if end > ctx.now]
    ctx.profile.days_off = " ".join([*(day.isoformat() for day in sorted(days)), *intervals]) or None


def unmute(ctx: PersonContext, asker: str) -> Preferences:
    if asker not in ctx.profile.muted:
        raise Refusal("You haven't muted that person.")
    with changing(ctx, None, ChangeKind.UNMUTED) as pending:
        ctx.profile.muted = [other for other in ctx.profile.muted if other != asker]
    return _after(ctx, pending)


def refuse_hours_with_no_opening(ctx: PersonContext) -> None:
    if (
        replace(Hours.of(ctx.profile, ctx.settings), away=(), status_away_until=None).next_working(ctx.now)
        == NEVER
    ):
        raise Refusal("Those work hours lie wholly within your quiet hours. Change the quiet hours too.")


def _after(ctx: PersonContext, pending: PendingChange) -> Preferences:
    return replace(preferences(ctx), change_id=pending.change_id)
