"""The messages about a channel's check-ins and reminders: setting up, changing, listing and stopping."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.poll_views import listed_poll
from bot.hyperactive.channels.wording import public, short_day
from bot.hyperactive.items.wording import joined, words
from bot.slack.blocks import (
    Block,
    Element,
    View,
    actions,
    button,
    confirmation,
    context,
    modal,
    section,
    sections,
)
from bot.slack.message import Message, notice
from bot.slack.text import counted, slack_time
from cells.actions.channels.schedules import ChannelListing
from cells.hyperactive.channels.changing import Arranged, Part
from cells.hyperactive.channels.members import Participants
from cells.hyperactive.channels.occurrences import Coming
from cells.hyperactive.channels.schedules import ON_TIME, Listed, ScheduleKind, StopCause
from cells.hyperactive.when import Repeat
from storage.tables.channels import ScheduleData

POLLS_LISTED = 10
PEOPLE_NAMED = 20
MISSED_DAYS_NAMED = 5
HELD_BY_HOURS = "Quiet hours and Do Not Disturb hold a member's question until they end."
WHY_STOPPED = {
    StopCause.BY_CREATOR: "whoever set it up ended it",
    StopCause.BY_ADMIN: "<@{by}>, a workspace admin, ended it",
    StopCause.CREATOR_LEFT: "whoever set it up has left the channel, or no longer uses Cellbot",
    StopCause.CREATOR_FORGOTTEN: "whoever set it up ended it",
    StopCause.ARCHIVED: "the channel is archived",
    StopCause.SHARED_OUTSIDE: "the channel is now shared with another organisation",
    StopCause.CANNOT_POST: "I can no longer post in the channel",
}


def when_of(schedule: ScheduleData) -> str:
    zone, is_reminder = ZoneInfo(schedule.tz), schedule.kind == ScheduleKind.REMINDER
    first = slack_time(schedule.due_at, zone)
    repeat = Repeat.from_text(schedule.repeat).describe() if schedule.repeat else None
    if is_reminder or schedule.is_fixed:
        clocks = "" if schedule.is_fixed else f" ({schedule.tz})"
        return (f"{repeat}{clocks}, next {first}" if is_reminder else repeat) if repeat else first
    local = schedule.due_at.astimezone(zone)
    return f"{repeat or f'on {local:%a} {local.day} {local:%b at %H:%M}'}, in each member's own time zone"


def _stop_button(schedule: ScheduleData) -> Element:
    sure = confirmation("Stop it?", f"This ends the {schedule.kind} for the whole channel.", "Stop it")
    return button("Stop", ids.STOP, str(schedule.id), confirm=sure)


def reminder_set_message(schedule: ScheduleData) -> Message:
    about = words(schedule.text, 300)
    text = f"⏰ I'll remind <#{schedule.channel}>, in your name, {when_of(schedule)}: {about}"
    hint = context("`/hyperactive channel` lists a channel's check-ins and reminders.")
    return Message(text, [section(text), actions(_stop_button(schedule)), hint])


def arranged_message(arranged: Arranged) -> Message:
    schedule, changed = arranged.schedule, arranged.changed
    if Part.PAUSED in changed:
        text = f"⏸️ The check-in of <#{schedule.channel}> is paused until it is resumed."
    elif Part.SKIPPED in changed:
        text = f"The check-in of <#{schedule.channel}> skips {_runs_of(arranged.days)}."
    else:
        now = "now " if changed else ""
        text = f"🗓️ <#{schedule.channel}> {now}has a channel check-in {when_of(schedule)}."
    text += " I'm telling its members."
    lines = [text, *_by_zone(arranged)]
    lines += ["It is still paused."] * (schedule.is_paused and Part.PAUSED not in changed)
    lines += [f"• {public(question)}" for question in schedule.questions if Part.QUESTIONS in changed]
    lines += ["A day on which somebody has been asked keeps its questions."] * arranged.keeps_old_questions
    if who := _who(arranged.participants) or ("It is for the whole channel." * (Part.MEMBERS in changed)):
        lines.append(who)
    lines += [f"<@{each}> left it, and only they can join again." for each in arranged.stays_out]
    buttons = _managing_buttons(schedule, None, can_resume=Part.SKIPPED in changed)
    return Message(
        text, [*sections("\n".join(lines)), actions(*buttons), *[context(HELD_BY_HOURS)] * (not changed)]
    )


def arranged_modal(arranged: Arranged) -> View:
    blocks = arranged_message(arranged).blocks
    return modal("Channel check-in", [block for block in blocks if block["type"] != "actions"])


def _by_zone(arranged: Arranged) -> list[str]:
    if arranged.schedule.is_paused:
        return []
    zones: dict[Coming | None, list[str]] = defaultdict(list)
    for zone, coming in arranged.coming.items():
        zones[coming].append(zone.rpartition("/")[2].replace("_", " "))
    lines = []
    for coming, names in zones.items():
        at_once = ", at once, since its time has come" if coming and coming.is_at_once else ""
        day = f"{short_day(coming.day)}{at_once}" if coming else "none, since its time is over"
        lines.append(f"*{'Next' if arranged.changed else 'First'} day in {', '.join(names)}:* {day}")
    return lines


def _who(participants: Participants) -> str:
    def named(user_ids: Collection[str]) -> str:
        more = f" and {len(user_ids) - PEOPLE_NAMED} more" if len(user_ids) > PEOPLE_NAMED else ""
        return ", ".join(f"<@{each}>" for each in sorted(user_ids)[:PEOPLE_NAMED]) + more

    if participants.named is not None:
        return f"It is only for {named(participants.named) or 'those who join it'}."
    return f"It leaves out {named(participants.removed)}." if participants.removed else ""


def _runs_of(days: Sequence[date]) -> str:
    """Such as "Mon 11 Jan to Fri 15 Jan, Tue 19 Jan"."""
    breaks = [(one, other) for one, other in pairwise(days) if other - one > timedelta(days=1)]
    runs = zip(
        [days[0], *(first for _, first in breaks)], [*(last for last, _ in breaks), days[-1]], strict=True
    )
    return ", ".join(" to ".join(dict.fromkeys(map(short_day, run))) for run in runs)


def _managing_buttons(schedule: ScheduleData, coming: Coming | None, *, can_resume: bool) -> list[Element]:
    """Skip names its day, so that a second tap can't skip another."""
    schedule_id = str(schedule.id)
    buttons = [button("Change", ids.CHANGE, schedule_id)]
    buttons += (
        [button(f"Skip {coming.day:%a}", ids.SKIP_DAY, f"{schedule_id} {coming.day}")] if coming else []
    )
    buttons += [button("Don't skip", ids.RESUME, schedule_id)] * (can_resume and not schedule.is_paused)
    label, action = ("Resume", ids.RESUME) if schedule.is_paused else ("Pause", ids.PAUSE)
    return [*buttons, button(label, action, schedule_id), _stop_button(schedule)]


def changed_message(schedule: ScheduleData, change: Mapping[str, Any]) -> Message:
    """For the channel. It mentions no member, which would notify them."""
    told = {
        Part.TIME: f"It now runs {when_of(schedule)}.",
        Part.QUESTIONS: "It now asks:"
        + "".join(f"\n• {public(question)}" for question in schedule.questions),
        Part.MEMBERS: "Its members have changed, and `/hyperactive channel` lists them.",
        Part.PAUSED: "It is paused, until it is resumed.",
        Part.RESUMED: "It is running again.",
    }
    if change["days"]:
        told[Part.SKIPPED] = f"It skips {_runs_of([*map(date.fromisoformat, change['days'])])}."
    text = f"🗓️ <@{change['by']}> changed the channel check-in."
    return Message(text, sections("\n".join([text, *(told[part] for part in change["changed"])])))


def stopping_message(stopped: ScheduleData) -> Message:
    told = " I'm telling the channel." if stopped.kind == ScheduleKind.CHECK_IN else ""
    return notice(f"I've stopped that {stopped.kind} in <#{stopped.channel}>.{told}")


def started_message(schedule: ScheduleData) -> Message:
    text = f"🗓️ <@{schedule.owner_id}> set up a channel check-in {when_of(schedule)}."
    questions = "\n".join(f"• {public(question)}" for question in schedule.questions)
    who = "the members whom it names" if schedule.names_members else "each member"
    how = f"I ask {who} privately. Only what you write or tick is shared here. {HELD_BY_HOURS}"
    leave = actions(button("Leave me out", ids.LEAVE, str(schedule.id)))
    return Message(text, [section(text), *sections(questions), context(how), leave])


def stopped_message(stopped: Mapping[str, Any]) -> Message:
    repeat = Repeat.from_text(stopped["repeat"]).describe() if stopped["repeat"] else ""
    about = joined(repeat, words(stopped.get("text", ""), 1_000))
    what = f"The {stopped['kind']} in <#{stopped['channel']}>" + (f" ({about})" if about else "")
    return notice(f"{what} has stopped, because {WHY_STOPPED[stopped['cause']].format_map(stopped)}.")


def missed_message(missed: Mapping[str, Any]) -> Message:
    days = [date.fromisoformat(day) for day in missed["days"]]
    named = ", ".join(map(short_day, days[:MISSED_DAYS_NAMED]))
    more = f" and {counted(others, 'more day')}" if (others := len(days[MISSED_DAYS_NAMED:])) else ""
    return notice(
        f"🗓️ I missed your check-in in <#{missed['channel']}> for {named}{more}, because I was down or "
        "couldn't reach Slack. Some or all of its members were not asked."
    )


def listing_message(listing: ChannelListing) -> Message:
    if not (listing.schedules or listing.polls):
        return notice(f"<#{listing.channel}> has no check-in, reminder or open poll.")
    blocks = [section(f"*In <#{listing.channel}>*")]
    blocks += [block for listed in listing.schedules for block in _listed(listed)]
    blocks += map(listed_poll, listing.polls[:POLLS_LISTED])
    if others := len(listing.polls[POLLS_LISTED:]):
        blocks.append(context(f"…and {counted(others, 'more poll')}."))
    return Message(f"Check-ins, reminders and polls in <#{listing.channel}>", blocks)


def _listed(listed: Listed) -> list[Block]:
    schedule = listed.schedule
    lines = [
        f"*{schedule.kind.capitalize()}* {when_of(schedule)}, by <@{schedule.owner_id}>",
        words(schedule.text, 120) or words(" ".join(schedule.questions), 800),
        "It is paused." * schedule.is_paused,
        f"Next: {short_day(listed.coming.day)}." if listed.coming else "",
        f"It skips {_runs_of(listed.days_to_skip)}." if listed.days_to_skip else "",
        _who(listed.participants),
    ]
    buttons = [_stop_button(schedule)] * listed.may_manage
    if schedule.kind == ScheduleKind.CHECK_IN:
        managing = _managing_buttons(schedule, listed.coming, can_resume=bool(listed.days_to_skip))
        buttons = [*managing * listed.may_manage, leave_or_join(schedule.id, listed.has_left)]
    return [section("\n".join(filter(None, lines))), *([actions(*buttons)] if buttons else [])]


def leave_or_join(schedule_id: int, has_left: bool) -> Element:
    label, action = ("Join again", ids.JOIN) if has_left else ("Leave", ids.LEAVE)
    return button(label, action, str(schedule_id))


def taking_part_message(schedule: ScheduleData, takes_part: bool) -> Message:
    what = f"the check-in of <#{schedule.channel}>"
    text = f"You're in {what}." if takes_part else f"You've left {what}, so I won't ask you again."
    return Message(text, [section(text), actions(leave_or_join(schedule.id, not takes_part))])


def reminder_message(reminder: Mapping[str, Any], now: datetime) -> Message:
    text, due = f"⏰ {public(reminder['text'])}", datetime.fromisoformat(reminder["due_at"])
    late = f"it was due {slack_time(due, ZoneInfo(reminder['tz']))}" if now > due + ON_TIME else None
    return Message(text, [*sections(text), context(joined(f"A reminder from <@{reminder['by']}>", late))])
