"""Who is out."""

from bot.hyperactive.items.wording import joined, moment, words
from bot.slack.blocks import context, sections
from bot.slack.message import Message
from cells.hyperactive.lists.absences import Absence, Absences


def absences_message(found: Absences) -> Message:
    days = " to ".join(f"{day:%a} {day.day} {day:%b}" for day in sorted({found.first, found.last}))
    lines = [f"*Out, {days}*", *(_line(each, found) for each in found.absences)]
    if more := found.total - len(found.absences):
        lines.append(f"…and {more:,} more.")
    if not found.total:
        lines = [
            f"Nothing says that {f'<@{found.teammate}>' if found.teammate else 'anybody'} is out, {days}."
        ]
    sources = (
        "I go by Slack statuses and by the digests in your channels."
        if found.has_read_digests
        else "I go by Slack statuses. I couldn't check which channels you are in, so I read no digest."
    )
    private = "Time off that somebody told only me stays private."
    return Message(lines[0], [*sections("\n".join(lines)), context(f"{sources} {private}")])


def _line(absence: Absence, found: Absences) -> str:
    who, status = f"• <@{absence.user_id}>", absence.status
    if status is None:
        return joined(who, f"Away in the digest of <#{absence.channel}> for {absence.day:%A}")
    until = f"until {moment(status.ends_at, found.hours, short=True)}" if status.ends_at else "no end given"
    return joined(who, words(f"{status.emoji} {status.text}", 120), until)
