"""A person's edit of a message that filed something."""

from contextlib import suppress

from sqlmodel import Session

from bot.actions.reply_view import part_messages
from bot.services import Services
from bot.slack.letters import queue_message
from cells.actions.action import AlreadyDone, Caller
from cells.actions.language.edits import EditedMessage, offer_change
from cells.kit.actor import Actor
from storage.tables.conversation import Turn


async def offer_edit(services: Services, before: Turn, after: Turn, edited_ts: str) -> None:
    """The turns stand for the message's two texts. The offer is private, and is made once for each edit."""
    actor = Actor(after.team_id, after.owner_id)

    def show(session: Session, part: object) -> None:
        channel, thread_ts = (after.channel, after.thread_ts) if after.is_dm else (None, None)
        for message in part_messages(part):
            queue_message(session, actor, message, channel=channel, thread_ts=thread_ts)

    key = f"{after.channel}/{after.key}"
    writer = Caller.of(actor, record=show, once_key=f"edit/{key}/{edited_ts}")
    with suppress(AlreadyDone):
        await offer_change(services.core, writer, EditedMessage(key, before.text, after.text))
