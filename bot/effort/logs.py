"""A log of decisions as a private reply."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.slack.blocks import Block, sections
from bot.slack.message import Message, fits_one_message
from bot.slack.requests import Command
from bot.slack.text import clip, escape


def log_line(at: datetime, zone: ZoneInfo, excerpt: str, outcome: str) -> str:
    """`outcome` is plain text."""
    about = f"  “{clip(escape(excerpt), 100)}”" if excerpt else ""
    return f"`{at.astimezone(zone):%d %b %H:%M}`{about}\n      {clip(escape(outcome), 300)}"


async def reply_with_log(
    command: Command, title: str, head: Sequence[Block], lines: Sequence[str], total: int
) -> None:
    """Fifty long lines can pass Slack's limit for one message, and then take a second."""
    blocks = list(head)
    if (more := total - len(lines)) > 0:
        lines = [*lines, f"_And {more:,} more, which `/hyperactive export` has._"]
    for part in sections("\n".join(lines)):
        if not fits_one_message([*blocks, part]):
            await command.reply(Message(title, blocks))
            blocks = []
        blocks.append(part)
    await command.reply(Message(title, blocks))
