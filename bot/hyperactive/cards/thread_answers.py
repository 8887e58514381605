"""A message in the thread of a DM that asked a card is that card's answer."""

from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import Session

from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.reminders.pulse_view import pulse_message
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.text import escape
from cells.actions import requests
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.reminders.pulse_dm import delivered_dm
from cells.hyperactive.schedule import view_context
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage import once


async def answer_in_thread(
    core: Core, actor: Actor, channel: str, thread_ts: str, ts: str, text: str, files: Sequence[str] = ()
) -> bool:
    """Whether the message was dealt with here, now or when Slack first sent it. It makes no call to Slack.

    `files` are the names of those attached. An answer is only words, so it says that they were left out.
    """
    key = f"answer/{ts}"

    def confirm(session: Session, receipt: Receipt) -> None:
        queue_message(session, actor, confirmation(receipt), channel=channel, thread_ts=thread_ts)
        ctx = view_context(session, actor, core.settings.hyperactive, core.clock())
        if dm := delivered_dm(ctx, thread_ts):
            queue_message(session, actor, pulse_message(dm), channel=channel, edits_ts=thread_ts)

    def explain(session: Session, refusal: Refusal) -> None:
        if once.first_submission(session, actor, key):
            cause = notice(f":warning: {escape(str(refusal))} I haven't recorded that answer.")
            queue_message(session, actor, cause, channel=channel, thread_ts=thread_ts)

    try:
        reply = await requests.find_reply(core, actor, requests.ThreadMessage(thread_ts=thread_ts, text=text))
        if reply is None:
            return await core.database.read(once.was_submitted, actor, key)
        if files and not reply.words:
            raise Refusal("An answer is only words, so I can't pass a file on. Write what it shows.")
        if files:
            words = f"{reply.words}\n(Attached in Slack, and not passed on: {', '.join(files)})"
            reply = reply.model_copy(update={"words": words})
        with suppress(AlreadyDone):
            await requests.reply(core, Caller.of(actor, record=confirm, once_key=key), reply)
    except Refusal as refusal:
        await core.database.write(explain, refusal)
    return True
