"""What is open between a person and one teammate."""

from bot.hyperactive.items.item_view import SizeBudget, fitted, item_row
from bot.slack.blocks import Block, context, section
from bot.slack.message import Message, notice
from cells.hyperactive.lists.between import Between

BETWEEN_SURFACE = "ha.between"


def between_message(between: Between) -> Message:
    who = f"<@{between.teammate}>"
    lists = {f"{who} owes you": between.they_owe, f"You owe {who}": between.you_owe}
    if not any(page.total for page in lists.values()):
        return notice(f"Nothing is open between you and {who}.")

    def draw(room: SizeBudget) -> list[Block]:
        blocks = []
        for heading, page in lists.items():
            shown = page.entries[: None if room.buttons else 5]
            blocks += [section(f"*{heading}*"), *(item_row(entry, BETWEEN_SURFACE) for entry in shown)]
            if more := page.total - len(shown):
                blocks.append(context(f"…and {more:,} more, which `/hyperactive list` has."))
            elif not shown:
                blocks.append(context("Nothing."))
        return blocks

    return Message(f"What you and {who} owe each other", fitted(draw))
