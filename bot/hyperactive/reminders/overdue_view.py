"""The one line into which a DM folds overdue promises, and the reply when they are all moved."""

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.wording import joined, titled
from bot.hyperactive.lists.selection_view import run_message
from bot.slack.blocks import Block, actions, button, context, option, section, select
from bot.slack.message import Message
from bot.slack.text import counted
from cells.actions.items.overdue import Moved
from cells.hyperactive.reminders.overdue import OverdueLine

NEW_DATES = {"Tomorrow": "tomorrow", "Friday": "friday", "Next week": "next week"}
TITLE_LENGTH = 40


def overdue_blocks(line: OverdueLine, surface: str) -> list[Block]:
    place = f"{surface}/overdue"
    if not line.count:
        return [context(overdue_headline(line), block_id=place)]
    others = line.count - len(line.named)
    names = [titled(entry.item, TITLE_LENGTH) for entry in line.named]
    names += [f"and {others:,} more"] if others else []
    move = select("Move all to…", [option(*each) for each in NEW_DATES.items()], ids.MOVE_OVERDUE)
    return [
        section(f"⏰ *{overdue_headline(line)}*\n{joined(*names)}", block_id=place),
        actions(move, button("Show them", ids.LIST_OVERDUE), block_id=f"{place}/buttons"),
    ]


def overdue_headline(line: OverdueLine) -> str:
    if not line.count:
        return "You have dealt with the overdue promises that stood here."
    return f"{counted(line.count, 'promise')} still overdue"


def moved_message(moved: Moved) -> Message:
    message = run_message(moved.entries, moved.run)
    if not moved.still_overdue:
        return message
    rest = f"That is the most that I move at once. {moved.still_overdue:,} more are still overdue."
    return Message(message.text, [*message.blocks, context(rest)])
