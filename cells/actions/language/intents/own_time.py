"""Pauses, time off and hours."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import time, timedelta

from cells.actions.declaration import ActionCall
from cells.actions.language.plans import Look, Plan, offer
from cells.actions.language.wishes import Wish, intent
from cells.actions.people.preferences import OwnHours, Pause, Resume, pause, resume, set_hours
from cells.actions.people.time_off import TimeOff, cancel_time_off, take_time_off
from cells.actions.replies import Ask, Awaited, Problem, Remark
from cells.hyperactive.language.words import words_of, yes_or_no
from cells.hyperactive.people.preferences import Preferences, preferences
from cells.hyperactive.settings import USUAL_QUIET_HOURS
from cells.hyperactive.when import Period, UnreadableWhen, When
from cells.hyperactive.when.spans import (
    Absence,
    read_absences,
    read_quiet_hours,
    read_weekdays,
    read_work_hours,
)
from cells.hyperactive.when.weekly_hours import DAY_NAMES, read_days, write_window
from cells.kit.errors import Refusal

UNTIL_WHEN = "Until when? Say “today”, “through friday” or “jan 20 to jan 22”."
STARTS_LATER = "A pause starts now. For a later time I can note time off, which teammates can see."
HOLDS_FROM_NOW = "A setting has no start or end date, so this would hold from now on."
MAY_BE_A_PAUSE = 0.15


@intent("away", "pause")
async def going_away(wish: Wish) -> Plan:
    reason = words_of(wish.words("reason"))
    stretches = _stretches(wish)
    if (
        wish.action == "pause"
        and len(stretches) == 1
        and wish.text.lower() == f"pause {stretches[0].lower()}"
    ):
        stretches = [f"until {stretches[0]}" if stretches[0].isalpha() else stretches[0]]
    if not stretches and (wish.says("sick", "ill", "unwell") or {"sick", "ill", "unwell"} & set(reason)):
        stretches = ["today"]
    if wish.action == "pause":
        return _pausing(wish, stretches)
    wish.is_doubted |= wish.tagged.actions.get("pause", 0.0) >= MAY_BE_A_PAUSE
    try:
        return absences(wish, stretches) or [Ask(UNTIL_WHEN, Awaited(days_away=True))]
    except UnreadableWhen as problem:
        return [Ask(str(problem), Awaited(days_away=True))]


def _pausing(wish: Wish, stretches: Sequence[str]) -> Plan:
    """A pause is private and time off is not, so only a tap makes the one into the other."""
    match read_absences(wish.reader, stretches) if stretches else []:
        case []:
            return [pause.on(Pause())]
        case [away] if away.starts <= wish.reader.now and not away.skipped:
            return [pause.on(Pause(until=When(away.ends, True, True, fixed=False)))]
    return offer([call for call in absences(wish, stretches) if isinstance(call, ActionCall)], STARTS_LATER)


def _stretches(wish: Wish) -> list[str]:
    """An end that stands apart belongs to the day before it: "dentist tomorrow, so out till 11"."""
    stretches: list[str] = []
    for said in wish.take("time"):
        first, _, rest = said.lower().partition(" ")
        if stretches and first in ("till", "til", "until", "back", "from", "after", "at"):
            # "Only working till 1" names when the time off starts.
            stretches[-1] += f" from {rest}" if wish.says("working", "only") else f" {said}"
        else:
            stretches.append(said)
    return stretches


def absences(wish: Wish, stretches: Sequence[str]) -> Plan:
    """Whole days are taken together. Raises UnreadableWhen."""
    calls = [_taking(wish, away) for away in read_absences(wish.reader, stretches)]
    whole = [call for call in calls if isinstance(getattr(call.given, "days", None), Period)]
    days = {day for call in whole for day in call.given.days.days}
    if not days:
        return [*calls]
    every = Period(min(days), max(days))
    together = take_time_off.on(TimeOff(days=replace(every, skipped=frozenset(every.days) - days)))
    return [together, *(call for call in calls if call not in whole)]


def _taking(wish: Wish, away: Absence) -> ActionCall:
    starts, ends = away.starts.astimezone(wish.reader.zone), away.ends.astimezone(wish.reader.zone)
    has_begun = starts <= wish.reader.now
    if has_begun and ends.time() != time():
        return pause.on(Pause(until=When(away.ends, True, True, fixed=False)))
    if not away.is_part_of_a_day and ends.time() == time() and (has_begun or starts.time() == time()):
        last = (ends - timedelta.resolution).date()
        return take_time_off.on(TimeOff(days=Period(starts.date(), last, away.skipped)))
    return take_time_off.on(TimeOff(days=(away.starts, away.ends)))


@intent("resume")
async def coming_back(wish: Wish) -> Plan:
    if words_of(" ".join(span.text for span in wish.spans("time"))) in (["today"], ["now"]):
        wish.take("time")
    held = await wish.look(preferences)
    is_away = held.paused_until or held.is_on_time_off or held.has_away_status
    if wish.says("back") and not (is_away or held.days_off or held.hours_off):
        return [Remark("Welcome back. Your reminders are on.")]
    return [resume.on(Resume())]


@intent("cancel_away")
async def working_after_all(wish: Wish) -> Plan:
    if days := wish.days():
        return [cancel_time_off.on(TimeOff(days=days))]
    hours, today = (await wish.look(preferences)).hours, wish.reader.today
    planned = {day for day in hours.days_off if day >= today}
    if not planned:
        return [resume.on(Resume())]
    every = Period(min(planned), max(planned))
    wish.is_doubted = True
    return [cancel_time_off.on(TimeOff(days=replace(every, skipped=frozenset(every.days) - planned)))]


@intent("settings")
async def setting_hours(wish: Wish) -> Plan:
    held = await wish.look(preferences)
    changes = _hours_and_days(wish, held) | _switch(wish)
    if changes:
        call = set_hours.on(OwnHours.model_validate(changes))
        return offer([call], HOLDS_FROM_NOW) if _names_dates(wish) else [call]
    if "zone" in "".join(wish.take("setting")) and wish.take("value"):
        return [Problem("I take your time zone from Slack. Change it there, under Preferences.")]
    return [Look(preferences, set_hours.on(OwnHours()))]


def _names_dates(wish: Wish) -> bool:
    """Beside the weekdays that the setting itself is about."""
    rest = wish.without("days", "days_off")
    try:
        found = wish.reader.period(rest)
    except UnreadableWhen:
        return True
    # A part of the day, as in "I work nights", reads as today.
    return found is not None and (found[0].days != [wish.reader.today] or "today" in words_of(rest))


def _hours_and_days(wish: Wish, held: Preferences) -> dict[str, object]:
    changes: dict[str, object] = {}
    worked = read_weekdays(wish.words("days")) if wish.has("days") else frozenset()
    free = read_weekdays(wish.words("days_off")) if wish.has("days_off") else frozenset()
    if wish.has("quiet") and (worked or free):
        raise Refusal("Quiet hours are the same on every day.")
    # "I work 9-5 mon-thu" gives the whole week. One or two days, or "on Fridays I…", are exceptions to it.
    if wish.has("hours") and worked and (len(worked) <= 2 or wish.text.lower().startswith("on ")):
        return {
            "hours_by_day": ", ".join(_hours_on(day, wish.words("hours"), held) for day in sorted(worked))
        }
    if wish.has("quiet"):
        changes["quiet_hours"] = read_quiet_hours(wish.words("quiet"), held.quiet_hours or USUAL_QUIET_HOURS)
        # A quiet lunch hour would take the place of the quiet nights.
        wish.is_doubted |= str(changes["quiet_hours"]).startswith("12:")
    if wish.has("hours"):
        changes["work_hours"] = read_work_hours(wish.words("hours"), held.work_hours or "00:00-23:59")
    if worked or free:
        kept = read_days(held.work_days) if not worked or wish.says("too", "also", "well") else frozenset()
        changes["work_days"] = ",".join(DAY_NAMES[day][:3] for day in sorted((worked | kept) - free))
    return changes


def _hours_on(day: int, said: str, held: Preferences) -> str:
    own = dict(held.hours.by_day).get(day)
    present = write_window(own) if own else held.work_hours or "00:00-23:59"
    return f"{DAY_NAMES[day]} {read_work_hours(said, present)}"


def _switch(wish: Wish) -> dict[str, object]:
    named = set(words_of(" ".join(span.text for span in wish.spans("setting"))))
    value = " ".join(span.text for span in wish.spans("value")).lower()
    is_off = (
        value == "off" or yes_or_no(value) is False or wish.says("off", "disable", "remove", "stop", "no")
    )
    changes: dict[str, object] = {}
    if "quiet" in named and is_off:
        changes = {"quiet_hours": "off"}
    elif "review" in named and (is_off or value == "on" or wish.says("on", "enable")):
        changes = {"weekly_review": not is_off}
    elif named & {"one", "1", "once", "single", "daily"} and named & {"day", "daily", "morning"}:
        changes = {"one_dm_a_day": not (is_off or wish.says("cancel"))}
    elif named & {"normal", "regular", "usual"} and named & {"dms", "reminders", "pings"}:
        changes = {"one_dm_a_day": False}
    elif "holidays" in named and (is_off or value):
        changes = {"holidays": "off" if is_off else value.removeprefix("the ")}
    if changes or wish.has("hours", "quiet", "days"):
        wish.take("setting", "value")
    return changes
