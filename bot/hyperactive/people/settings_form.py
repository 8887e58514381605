"""A person's own hours and days, their pause, the weekly review, and whom they have muted."""

from dataclasses import dataclass, fields
from typing import TypeAlias
from zoneinfo import ZoneInfo

from bot.hyperactive.forms import ids
from bot.hyperactive.forms.inputs import checkboxes, date_picker, multi_menu, time_picker
from bot.hyperactive.forms.state import FormState, marks_of
from bot.hyperactive.forms.submissions import Submission
from bot.slack.blocks import Block, View, actions, button, context, divider, form_field, modal, text_box
from bot.slack.requests import FieldRefusal, Form, under
from bot.slack.text import escape
from cells.actions.people import preferences as own
from cells.hyperactive.items.editing import KEEP
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import LONG_AGO, NEVER
from cells.hyperactive.when import WhenReader
from cells.hyperactive.when.public_holidays import read_region
from cells.hyperactive.when.weekly_hours import DAY_NAMES, Window, read_hours_by_day

Ends: TypeAlias = tuple[str, str]
"""The times at which hours start and end. Both are empty when the rule is off."""

DAYS = {name[:3]: name.capitalize() for name in DAY_NAMES}
ON = "on"


@dataclass(frozen=True, slots=True)
class Chosen:
    work: Ends
    days: tuple[str, ...]
    quiet: Ends
    weekly_review: bool
    pause: tuple[bool, str]
    """Whether it is on, and the day on which it ends."""
    holidays: str
    by_day: str
    one_dm_a_day: bool

    @classmethod
    def of_preferences(cls, preferences: Preferences) -> "Chosen":
        hours, until = preferences.hours, preferences.paused_until
        days = tuple(day for number, day in enumerate(DAYS) if number in hours.work_days)
        pause = (until is not None, hours.day_of(until).isoformat() if until and until < NEVER else "")
        return cls(
            _ends(hours.work),
            days,
            _ends(hours.quiet),
            preferences.weekly_review,
            pause,
            hours.holidays,
            preferences.hours_by_day,
            preferences.one_dm_a_day,
        )

    @classmethod
    def of_form(cls, form: Form) -> "Chosen":
        return cls(
            (form.field("work_start") or "", form.field("work_end") or ""),
            tuple(day for day in DAYS if day in form.choices("days")),
            (form.field("quiet_start") or "", form.field("quiet_end") or ""),
            bool(form.choices("review")),
            (bool(form.choices("pause")), form.field("pause_end") or ""),
            (form.field("holidays") or "").strip(),
            form.field("by_day") or "",
            bool(form.choices("one_dm")),
        )

    def parts(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}


def draw_settings_form(form_state: FormState, settings: own.OwnSettings) -> View:
    chosen, zone = Chosen.of_preferences(settings.preferences), settings.preferences.hours.zone
    muted = settings.muted_names
    is_paused, pause_end = chosen.pause
    reset = form_field(
        "reset", "Team's hours", checkboxes({ON: "Go back to the team's hours and days"}), True
    )
    unmute = form_field("unmute", "Unmute", multi_menu("Take cards from them again", muted), True)
    review = checkboxes({ON: "Offer me a review once a week"}, [ON] * chosen.weekly_review)
    one_dm = checkboxes({ON: "One DM a day"}, [ON] * chosen.one_dm_a_day)
    blocks = [
        context(f"Times are in {escape(zone.key)}, and follow your time zone in Slack."),
        *_hours_fields("work", "Work hours", chosen.work, zone, "My own nudges wait for these hours."),
        form_field("days", "Work days", checkboxes(DAYS, chosen.days)),
        form_field("by_day", "Other hours on some days", text_box(chosen.by_day, "fri 09:00-13:00"), True),
        form_field(
            "holidays",
            "Public holidays",
            text_box(chosen.holidays or None, "US, Germany, DE-BY…"),
            True,
            "The public holidays of this country or region are not work days.",
        ),
        *_hours_fields("quiet", "Quiet hours", chosen.quiet, zone, "I send nothing at all in these hours."),
        *([reset] if settings.has_own_hours else []),
        divider(),
        form_field("one_dm", "Fewer DMs", one_dm, True, "The times that you name are still kept."),
        form_field("pause", "Pause", checkboxes({ON: "Hold all my reminders"}, [ON] * is_paused), True),
        form_field(
            "pause_end", "Back on", date_picker(pause_end), True, "With no day, it lasts until you resume."
        ),
        form_field("review", "Weekly review", review, optional=True),
        *([unmute] if muted else []),
        divider(),
        actions(button("Export my data", ids.EXPORT), button("Delete my data…", ids.ASK_TO_FORGET)),
    ]
    metadata = form_state.but(marks=marks_of(chosen.parts())).model_dump_json()
    return modal("Your settings", blocks, ids.SETTINGS_FORM, "Save", metadata)


def save_settings(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    """What wasn't touched goes on following the team's settings."""
    chosen = Chosen.of_form(form)
    changed, untouched = form_state.changed(chosen.parts()), None if form.choices("reset") else KEEP
    work_hours = _window("work", chosen.work) if "work" in changed else untouched
    quiet_hours = _window("quiet", chosen.quiet) if "quiet" in changed else untouched
    with under("holidays"):
        holidays = read_region(chosen.holidays) if "holidays" in changed else untouched
    with under("by_day"):
        read_hours_by_day(chosen.by_day)
    is_paused, end = chosen.pause if "pause" in changed else (None, "")
    with under("pause_end"):
        until = reader.read(end) if end else None
    change = own.SettingsChange(
        work_hours=work_hours,
        work_days=_days_text(chosen.days) if "days" in changed else untouched,
        quiet_hours=quiet_hours,
        holidays=holidays,
        hours_by_day=chosen.by_day if "by_day" in changed else "" if untouched is None else KEEP,
        one_dm_a_day=chosen.one_dm_a_day if "one_dm_a_day" in changed else None,
        weekly_review=chosen.weekly_review if "weekly_review" in changed else None,
        unmute=tuple(form.choices("unmute")),
        paused=is_paused,
        until=until,
    )
    return Submission(own.save_settings, change, "quiet_start")


def _hours_fields(name: str, label: str, ends: Ends, zone: ZoneInfo, meaning: str) -> list[Block]:
    hint = f"{meaning} Clear both to turn that off."
    return [
        form_field(f"{name}_start", f"{label} start", time_picker(ends[0], zone), optional=True),
        form_field(f"{name}_end", f"{label} end", time_picker(ends[1], zone), optional=True, hint=hint),
    ]


def _ends(window: Window | None) -> Ends:
    return (f"{LONG_AGO + window.start:%H:%M}", f"{LONG_AGO + window.end:%H:%M}") if window else ("", "")


def _window(name: str, ends: Ends) -> str:
    start, end = ends
    if bool(start) != bool(end):
        raise FieldRefusal(f"{name}_end" if start else f"{name}_start", "Pick both times, or clear both.")
    if start and start == end:
        raise FieldRefusal(f"{name}_end", "The end must differ from the start.")
    return f"{start}-{end}" if start else ""


def _days_text(days: tuple[str, ...]) -> str:
    is_a_run = len(days) > 2 and ",".join(days) in ",".join(DAYS)
    return f"{days[0]}-{days[-1]}" if is_a_run else ",".join(days)
