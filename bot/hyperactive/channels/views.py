"""The messages of a channel's check-ins, reminders and cards, all but the digest."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.hyperactive.channels import ids
from bot.hyperactive.items.wording import joined, words
from bot.slack.blocks import Element, actions, button, confirmation, context, section, sections
from bot.slack.message import Message, notice
from bot.slack.text import counted, defuse, escape_keeping_mentions, slack_time
from cells.hyperactive.channels.answers import Asked
from cells.hyperactive.channels.cards import Count
from cells.hyperactive.channels.schedules import ON_TIME, Listed, ScheduleKind, StopCause
from cells.hyperactive.when import Repeat
from storage.tables.channels import ScheduleData

BAR_LENGTH = 10
MISSED_DAYS_NAMED = 5
HELD_BY_HOURS = "Quiet hours and Do Not Disturb hold a member's question until they end."
WHY_STOPPED = {
    StopCause.BY_CREATOR: "whoever set it up ended it",
    StopCause.CREATOR_LEFT: "whoever set it up has left the channel, or no longer uses Cellbot",
    StopCause.CREATOR_FORGOTTEN: "whoever set it up ended it",
    StopCause.ARCHIVED: "the channel is archived",
    StopCause.SHARED_OUTSIDE: "the channel is now shared with another organisation",
    StopCause.CANNOT_POST: "I can no longer post in the channel",
}


def public(text: str) -> str:
    """A person's words for a channel. They can mention a person, but never a group."""
    return defuse_groups(escape_keeping_mentions(text))


def defuse_groups(mrkdwn: str) -> str:
    return "<".join(map(defuse, mrkdwn.split("<")))


def when_of(schedule: ScheduleData) -> str:
    zone, is_reminder = ZoneInfo(schedule.tz), schedule.kind == ScheduleKind.REMINDER
    first = slack_time(schedule.due_at, zone)
    repeat = Repeat.from_text(schedule.repeat).describe() if schedule.repeat else None
    if is_reminder or schedule.is_fixed:
        clocks = "" if schedule.is_fixed else f" ({schedule.tz})"
        return f"{repeat}{clocks}, next {first}" if repeat else first
    local = schedule.due_at.astimezone(zone)
    return f"{repeat or f'on {local:%a} {local.day} {local:%b at %H:%M}'}, in each member's own time zone"


def _stop_button(schedule: ScheduleData) -> Element:
    sure = confirmation("Stop it?", f"This ends the {schedule.kind} for the whole channel.", "Stop it")
    return button("Stop", ids.STOP, str(schedule.id), confirm=sure)


def set_up_message(schedule: ScheduleData) -> Message:
    if schedule.kind == ScheduleKind.REMINDER:
        about = words(schedule.text, 300)
        text = f"⏰ I'll remind <#{schedule.channel}>, in your name, {when_of(schedule)}: {about}"
    else:
        text = f"🗓️ <#{schedule.channel}> has a channel check-in {when_of(schedule)}. I'm telling its members."
        text += f" {HELD_BY_HOURS}"
    hint = context("`/hyperactive channel` lists a channel's check-ins and reminders.")
    return Message(text, [section(text), actions(_stop_button(schedule)), hint])


def stopping_message(stopped: ScheduleData) -> Message:
    told = " I'm telling the channel." if stopped.kind == ScheduleKind.CHECK_IN else ""
    return notice(f"I've stopped that {stopped.kind} in <#{stopped.channel}>.{told}")


def asking_message(channel: str) -> Message:
    return notice(f"I'm asking <#{channel}> in your name. Close the card there when you have enough votes.")


def started_message(schedule: ScheduleData) -> Message:
    text = f"🗓️ <@{schedule.owner_id}> set up a channel check-in {when_of(schedule)}."
    questions = "\n".join(f"• {public(question)}" for question in schedule.questions)
    how = f"I ask each member privately. Only what you write or tick is shared here. {HELD_BY_HOURS}"
    leave = actions(button("Leave me out", ids.LEAVE, str(schedule.id)))
    return Message(text, [section(text), *sections(questions), context(how), leave])


def stopped_message(stopped: Mapping[str, Any]) -> Message:
    repeat = Repeat.from_text(stopped["repeat"]).describe() if stopped["repeat"] else ""
    about = joined(repeat, words(stopped.get("text", ""), 1_000))
    what = f"The {stopped['kind']} in <#{stopped['channel']}>" + (f" ({about})" if about else "")
    return notice(f"{what} has stopped, because {WHY_STOPPED[stopped['cause']]}.")


def missed_message(missed: Mapping[str, Any]) -> Message:
    days = [date.fromisoformat(day) for day in missed["days"]]
    named = ", ".join(f"{day:%a} {day.day} {day:%b}" for day in days[:MISSED_DAYS_NAMED])
    more = f" and {counted(others, 'more day')}" if (others := len(days[MISSED_DAYS_NAMED:])) else ""
    return notice(
        f"🗓️ I missed your check-in in <#{missed['channel']}> for {named}{more}, because I was down or "
        "couldn't reach Slack. Some or all of its members were not asked."
    )


def listing_message(channel: str, listed: Sequence[Listed]) -> Message:
    if not listed:
        return notice(f"<#{channel}> has no check-in or reminder.")
    blocks = [section(f"*In <#{channel}>*")]
    for entry in listed:
        schedule = entry.schedule
        about = words(schedule.text or " ".join(schedule.questions), 120)
        blocks.append(
            section(f"*{schedule.kind.capitalize()}* {when_of(schedule)}, by <@{schedule.owner_id}>\n{about}")
        )
        buttons = [_stop_button(schedule)] if entry.is_own else []
        if schedule.kind == ScheduleKind.CHECK_IN:
            buttons.append(_leave_or_join(schedule.id, entry.has_left))
        blocks += [actions(*buttons)] if buttons else []
    return Message(f"Check-ins and reminders in <#{channel}>", blocks)


def _leave_or_join(schedule_id: int, has_left: bool) -> Element:
    label, action = ("Join again", ids.JOIN) if has_left else ("Leave", ids.LEAVE)
    return button(label, action, str(schedule_id))


def taking_part_message(schedule: ScheduleData, takes_part: bool) -> Message:
    what = f"the check-in of <#{schedule.channel}>"
    text = f"You're back in {what}." if takes_part else f"You've left {what}, so I won't ask you again."
    return Message(text, [section(text), actions(_leave_or_join(schedule.id, not takes_part))])


def reminder_message(reminder: Mapping[str, Any], now: datetime) -> Message:
    text, due = f"⏰ {public(reminder['text'])}", datetime.fromisoformat(reminder["due_at"])
    late = f"it was due {slack_time(due, ZoneInfo(reminder['tz']))}" if now > due + ON_TIME else None
    return Message(text, [*sections(text), context(joined(f"A reminder from <@{reminder['by']}>", late))])


def question_message(asked: Asked, *, is_second: bool = False) -> Message:
    what = f"check-in of <#{asked.channel}> for {asked.day:%a} {asked.day.day} {asked.day:%b}"
    round_id = str(asked.round_id)
    if asked.shared:
        text = f"✅ You answered the {what}."
        buttons = [button("Edit", ids.ANSWER, round_id), button("Take it back", ids.SKIP, round_id)]
        buttons += [button("Request help", ids.REQUEST, round_id)] if asked.shared.blocked_by else []
    elif asked.is_skipped:
        text, buttons = f"You skipped the {what}.", [button("Answer", ids.ANSWER, round_id)]
    else:
        text = f"🗓️ Time for the {what}." + (" This is the last time I ask." if is_second else "")
        buttons = [
            button("Answer", ids.ANSWER, round_id, "primary"),
            button("Skip today", ids.SKIP, round_id),
        ]
        questions = "\n".join(f"• {public(question)}" for question in asked.questions)
        how = joined(
            asked.creator_id and f"Set up by <@{asked.creator_id}>", "Only what you write or tick is shared"
        )
        buttons.append(_leave_or_join(asked.schedule_id, asked.has_left))
        return Message(text, [section(text), *sections(questions), actions(*buttons), context(how)])
    return Message(text, [section(text), actions(*buttons)])


def card_message(card: Count) -> Message:
    total, text = sum(card.votes.values()), f"<@{card.asker_id}> asks: {public(card.question)}"
    blocks = [section(text)]
    for index, (option, votes) in enumerate(card.votes.items()):
        filled = round(BAR_LENGTH * votes / total) if total else 0
        line = f"*{public(option)}*\n`{'█' * filled}{'░' * (BAR_LENGTH - filled)}`  {counted(votes, 'vote')}"
        vote = button("Vote", f"{ids.VOTE}#{index}", f"{card.card_id}/{index}")
        blocks.append(section(line, None if card.is_closed else vote))
    if card.is_closed:
        return Message(text, [*blocks, context(f"Closed with {counted(total, 'vote')}.")])
    sure = confirmation(
        "Close the card?", "Nobody can vote after that. Only its asker can close it.", "Close it"
    )
    close = actions(button("Close", ids.CLOSE, str(card.card_id), confirm=sure))
    return Message(
        text, [*blocks, context("One vote each, which you can change. No names are shown."), close]
    )
