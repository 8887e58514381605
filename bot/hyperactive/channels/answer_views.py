"""A check-in's question to a member, and the answers to what a member may ask about it."""

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.schedule_views import leave_or_join
from bot.hyperactive.channels.wording import (
    blocker_line,
    name_of,
    on_one_line,
    public,
    short_day,
    whole_answer,
)
from bot.hyperactive.items.wording import joined, words
from bot.slack.blocks import Block, Element, actions, button, context, section, sections
from bot.slack.message import Message, fits_one_message, notice
from bot.slack.text import counted
from cells.actions.channels.check_in_reports import Report
from cells.hyperactive.channels.answers import Asked
from cells.hyperactive.channels.reports import ChannelBlockers, PastAnswers, Turnout

THERE_IS_MORE = "There is more than fits here. Name a channel or a day to see it."


def question_message(asked: Asked, *, is_second: bool = False) -> Message:
    what, round_id = f"check-in of <#{asked.channel}> for {short_day(asked.day)}", str(asked.round_id)
    small: list[Block] = []
    if asked.shared:
        text = f"✅ You answered the {what}."
        buttons = [button("Edit", ids.ANSWER, round_id), button("Take it back", ids.SKIP, round_id)]
        needs_help = asked.shared.blocked_by and asked.shared.is_blocked
        buttons += [button("Request help", ids.REQUEST, round_id)] if needs_help else []
        blocks = [section(text)]
    elif asked.is_skipped:
        text, buttons = f"You skipped the {what}.", [button("Answer", ids.ANSWER, round_id)]
        blocks = [section(text)]
    else:
        text = f"🗓️ Time for the {what}." + (" This is the last time I ask." if is_second else "")
        buttons = [
            button("Answer", ids.ANSWER, round_id, "primary"),
            button("Skip today", ids.SKIP, round_id),
        ]
        buttons.append(leave_or_join(asked.schedule_id, asked.has_left))
        blocks = [section(text), *sections("\n".join(f"• {public(each)}" for each in asked.questions))]
        how = "Tap Answer, or type it in this thread. Only what you write or tick is shared"
        small = [context(joined(how, asked.creator_id and f"Set up by <@{asked.creator_id}>"))]
    if asked.blocker and asked.blocker_id:
        line = f"🚧 Open since {short_day(asked.blocker.since)}: {words(asked.blocker.text, 300)}"
        blocks.append(section(line, _cleared_button(asked.blocker_id)))
    return Message(text, [*blocks, actions(*buttons), *small])


def _cleared_button(blocker_id: int, label: str = "It's cleared") -> Element:
    return button(label, f"{ids.CLEAR_BLOCKER}#{blocker_id}", str(blocker_id))


def cleared_message(channel: str) -> Message:
    return notice(f"✅ Your blocker in <#{channel}> is cleared.")


def report_message(report: Report) -> Message:
    blocks: list[Block] = []
    is_cut, more = bool(report.channels_left_out), context(THERE_IS_MORE)
    for block in (each for part in report.parts for each in _blocks_of(part)):
        if not fits_one_message([*blocks, block, more]):
            is_cut = True
            break
        blocks.append(block)
    is_cut |= any(isinstance(part, PastAnswers) and part.has_more for part in report.parts)
    return Message("About your check-ins", [*blocks, *[more] * is_cut])


def _blocks_of(part: ChannelBlockers | Turnout | PastAnswers) -> list[Block]:
    match part:
        case ChannelBlockers(blockers=[]):
            return [section(f"Nobody in <#{part.channel}> has an open blocker.")]
        case ChannelBlockers():
            lines = [f"🚧 *Open blockers in <#{part.channel}>*", *map(blocker_line, part.blockers)]
            own = [
                actions(_cleared_button(each, "Mine is cleared"))
                for each in part.own_ids[:1]
                if not part.own_ids[1:]
            ]
            return [*sections("\n".join(lines)), *own]
        case Turnout():
            return sections(_turnout(part))
    return [
        block
        for each in part.answers
        for block in sections(
            f"*{short_day(each.day)}* in <#{each.channel}>\n{whole_answer(each.questions, each.shared)}"
        )
    ] or [section("I have no such answers of yours.")]


def _turnout(turnout: Turnout) -> str:
    what = f"<#{turnout.channel}>  _{on_one_line(turnout.question)}_"
    if turnout.day is None:
        return f"{what}\nNobody has been asked in the last two days."
    names = ", ".join(map(name_of, turnout.waiting_for))
    lines = [
        what,
        f"*{short_day(turnout.day)}:* {counted(turnout.answered, 'answer')} so far.",
        f"*Yet to answer:* {names}" if names else "I'm waiting for nobody whom I have asked.",
    ]
    later = [f"I have yet to ask {counted(turnout.not_asked_yet, 'more member')}."] * bool(
        turnout.not_asked_yet
    )
    return "\n".join([*lines, *later])
