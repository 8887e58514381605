"""What is still open from a meeting."""

from bot.hyperactive.items.controls import more_button
from bot.hyperactive.items.wording import joined, words
from bot.hyperactive.lists.selection_view import ROW_SURFACE, row_of
from bot.slack.blocks import context, section
from bot.slack.message import Message, fits_one_message
from bot.slack.text import counted
from cells.hyperactive.notes.meetings import Meeting
from cells.hyperactive.vocabulary import Status

MOST_SHOWN = 25
DECISIONS_SHOWN = 5


def meeting_message(meeting: Meeting) -> Message:
    done = sum(each.item.status == Status.DONE for each in meeting.closed)
    ended = len(meeting.closed) - done
    heading = joined(
        f"📝 *{words(meeting.name, 200)}*",
        f"{len(meeting.open)} still open" if meeting.open else "Nothing is still open",
        f"{done} done" if done else None,
        f"{ended} dropped or declined" if ended else None,
    )
    decided = [
        f"#{each.item.number} {words(each.item.text, 100)}" for each in meeting.decisions[-DECISIONS_SHOWN:]
    ]
    if earlier := len(meeting.decisions) - len(decided):
        decided.append(f"…and {counted(earlier, 'earlier decision')}.")
    ending = [context("\n".join(["*Decided*", *decided]))] if decided else []
    for count in range(min(len(meeting.open), MOST_SHOWN), -1, -1):
        rows = [
            section(row_of(each), more_button(each.item), f"{ROW_SURFACE}/{each.item.id}")
            for each in meeting.open[:count]
        ]
        more = [context(f"…and {len(meeting.open) - count:,} more.")] if meeting.open[count:] else []
        if fits_one_message(blocks := [section(heading), *rows, *more, *ending]):
            break
    return Message(heading, blocks)
