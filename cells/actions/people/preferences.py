"""The actions for a person's hours, their pause, and whom they have muted."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import Field

from cells.actions.action import changes, reads
from cells.actions.declaration import Group, Question, declare
from cells.actions.inputs import GoalRef, Input, Nothing, PersonRef, Time, user_id_in
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import progress
from cells.hyperactive.items.editing import KEEP, Keep
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Ref
from cells.hyperactive.people import preferences
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo import taking_back
from cells.hyperactive.when import When
from cells.hyperactive.when.public_holidays import read_region
from cells.hyperactive.when.weekly_hours import read_days, read_hours_by_day, read_window
from cells.kit.errors import refuse_if_longer
from storage.people import find_people

LONGEST_RULE = 100


class Pause(Input):
    until: Time[When | None] = None
    goal: GoalRef[Ref | None] = None


def _whether_to_pause(given: Pause) -> Question:
    until = "{until}" if given.until else "you resume"
    return Question("Silence a goal?" if given.goal else f"Hold your reminders until {until}?", "Yes")


@declare("pause", Group.TIME, is_main=True, question=_whether_to_pause)
def pause(ctx: PersonContext, given: Pause) -> Receipt | Preferences:
    """Hold all reminders from now, or silence one goal."""
    return progress.pause_goal(ctx, given.goal) if given.goal else preferences.pause(ctx, given.until)


class Resume(Input):
    goal: GoalRef[Ref | None] = None


@declare("resume", Group.TIME, is_main=True, question=Question("Start your reminders again?", "Yes"))
def resume(ctx: PersonContext, given: Resume) -> Receipt | Preferences:
    """End a pause or time off."""
    return progress.resume_goal(ctx, given.goal) if given.goal else preferences.resume(ctx)


class OwnHours(Input):
    work_hours: str = Field(default="", description='Such as "09:00-18:00", or "off"')
    hours_by_day: str = Field(default="", description='Exceptions, such as "fri 09:00-13:00", or "off"')
    work_days: str = Field(default="", description='Such as "mon-fri"')
    quiet_hours: str = Field(default="", description='Such as "22:00-07:00", or "off"')
    holidays: str = Field(default="", description='Such as "US" or "DE-BY", or "off"')
    weekly_review: bool | None = None
    one_dm_a_day: bool | None = None
    unmute: str = Field(default="", description="The @name of someone to take cards from again")


@declare("settings", Group.TIME, question=Question("Change your hours?", "Yes"))
def set_hours(ctx: PersonContext, given: OwnHours) -> Preferences:
    """Set your own hours and days.

    With no arguments, it reads them.
    """
    if not given.model_fields_set:
        return preferences.preferences(ctx)
    return preferences.set_preferences(
        ctx,
        work_hours=_rule(given.work_hours, read_window),
        quiet_hours=_rule(given.quiet_hours, read_window),
        work_days=_rule(given.work_days, read_days),
        holidays=_rule(given.holidays, read_region),
        hours_by_day=_with_other_days(ctx, _rule(given.hours_by_day, read_hours_by_day)),
        one_dm_a_day=given.one_dm_a_day,
        weekly_review=given.weekly_review,
        unmute=(user_id_in(given.unmute),) if given.unmute else (),
    )


def _with_other_days(ctx: PersonContext, by_day: str | Keep) -> str | Keep:
    """The days that are not named keep the hours that they have."""
    return f"{ctx.profile.hours_by_day} {by_day}" if by_day is not KEEP and by_day else by_day


def _rule(words: str, check: Callable[[str], object]) -> str | Keep:
    refuse_if_longer(words, LONGEST_RULE, "A rule for hours or days")
    if words.lower() == "off":
        return ""
    check(words)
    return words or KEEP


class Unmute(Input):
    who: PersonRef


@declare("unmute", Group.TEAMMATES, question=Question("Take cards and requests from {who} again?", "Yes"))
def unmute(ctx: PersonContext, given: Unmute) -> Preferences:
    """Take cards and requests from that person again."""
    return preferences.unmute(ctx, user_id_in(given.who))


@dataclass(frozen=True, slots=True)
class OwnSettings:
    preferences: Preferences
    muted_names: dict[str, str]
    """By user id."""
    has_own_hours: bool


@reads
def own_settings(ctx: PersonContext, _: Nothing) -> OwnSettings:
    profile = ctx.profile
    muted = find_people(ctx.session, [(profile.team_id, asker) for asker in profile.muted])
    return OwnSettings(
        preferences.preferences(ctx),
        {person.user_id: person.name or person.user_id for person in muted.values()},
        {profile.work_hours, profile.work_days, profile.quiet_hours, profile.holidays} != {None}
        or bool(profile.hours_by_day),
    )


class SettingsChange(Input):
    """For the hours and days, None goes back to the team's setting, and empty text turns a rule off."""

    work_hours: str | Keep | None = KEEP
    work_days: str | Keep | None = KEEP
    quiet_hours: str | Keep | None = KEEP
    holidays: str | Keep | None = KEEP
    hours_by_day: str | Keep = KEEP
    one_dm_a_day: bool | None = None
    weekly_review: bool | None = None
    unmute: tuple[str, ...] = ()
    paused: bool | None = None
    until: Time[When | None] = None


@changes
def save_settings(ctx: PersonContext, given: SettingsChange) -> Preferences:
    saved = preferences.preferences(ctx)
    if changed := given.model_dump(exclude={"paused", "until"}, exclude_defaults=True):
        saved = preferences.set_preferences(ctx, **changed)
    if saved.paused_until and given.paused is False:
        return preferences.resume(ctx)
    return preferences.pause(ctx, given.until) if given.paused or given.until else saved


class LoggedChange(Input):
    change_id: int


@changes
def undo_preference(ctx: PersonContext, given: LoggedChange) -> taking_back.Undone:
    return taking_back.undo_preference(ctx, given.change_id)


@changes
def redo_preference(ctx: PersonContext, given: LoggedChange) -> Preferences:
    return taking_back.redo_preference(ctx, given.change_id)
