"""A person's own hours, their pause, and whom they have muted."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from cells.hyperactive.changes import Draft, changing
from cells.hyperactive.desk import Desk
from cells.hyperactive.editing import KEEP, Keep
from cells.hyperactive.filing import review_offer, start_reviews
from cells.hyperactive.hours import NEVER, Hours
from cells.hyperactive.vocabulary import Action, Status
from cells.hyperactive.when import When
from cells.kit.errors import Refusal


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
    change_id: int | None = None
    """The change that led here, for `undo_preference`."""


def preferences(desk: Desk) -> Preferences:
    profile, settings, offer = desk.profile, desk.settings, review_offer(desk)
    is_paused = profile.paused_until and profile.paused_until > desk.now
    return Preferences(
        work_hours=settings.work_hours if profile.work_hours is None else profile.work_hours,
        work_days=settings.work_days if profile.work_days is None else profile.work_days,
        quiet_hours=settings.quiet_hours if profile.quiet_hours is None else profile.quiet_hours,
        paused_until=profile.paused_until if is_paused else None,
        muted=tuple(profile.muted),
        weekly_review=offer is None or offer.status == Status.OPEN,
        hours=desk.hours,
        now=desk.now,
    )


def set_preferences(
    desk: Desk,
    *,
    work_hours: str | Keep | None = KEEP,
    work_days: str | Keep | None = KEEP,
    quiet_hours: str | Keep | None = KEEP,
    weekly_review: bool | None = None,
    unmute: tuple[str, ...] = (),
) -> Preferences:
    """For the hours and days, None goes back to the team's setting, and empty text turns a rule off."""
    profile = desk.profile
    with changing(desk, None, Action.HOURS_SET) as draft:
        if work_hours is not KEEP:
            profile.work_hours = work_hours
        if work_days is not KEEP:
            profile.work_days = work_days
        if quiet_hours is not KEEP:
            profile.quiet_hours = quiet_hours
        refuse_hours_with_no_opening(desk)
        profile.muted = [asker for asker in profile.muted if asker not in unmute]
        offer = start_reviews(desk) if weekly_review is False else review_offer(desk)
        if offer and weekly_review not in (None, offer.status == Status.OPEN):
            draft.close(offer, Status.OPEN if weekly_review else Status.DROPPED)
            offer.ignored, offer.still_since = 0, desk.now
    return _after(desk, draft)


def pause(desk: Desk, until: When | None = None) -> Preferences:
    """Holds every DM, until that time or until `resume`. Nothing is dropped."""
    if until and until.repeat:
        raise Refusal("A pause ends once. For regular time off, set your hours.")
    with changing(desk, None, Action.PAUSED) as draft:
        desk.profile.paused_until = until.at.astimezone(UTC) if until else NEVER
    return _after(desk, draft)


def resume(desk: Desk) -> Preferences:
    if preferences(desk).paused_until is None:
        raise Refusal("I'm not paused.")
    with changing(desk, None, Action.RESUMED) as draft:
        desk.profile.paused_until = None
    return _after(desk, draft)


def unmute(desk: Desk, asker: str) -> Preferences:
    if asker not in desk.profile.muted:
        raise Refusal("You haven't muted that person.")
    with changing(desk, None, Action.UNMUTED) as draft:
        desk.profile.muted = [other for other in desk.profile.muted if other != asker]
    return _after(desk, draft)


def refuse_hours_with_no_opening(desk: Desk) -> None:
    if replace(Hours.of(desk.profile, desk.settings), away=()).next_working(desk.now) == NEVER:
        raise Refusal("Those work hours lie wholly within your quiet hours. Change the quiet hours too.")


def _after(desk: Desk, draft: Draft) -> Preferences:
    return replace(preferences(desk), change_id=draft.change_id)
