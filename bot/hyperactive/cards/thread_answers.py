"""A message in the thread of a DM is the answer to its card, or a comment under its request."""

from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import Session

from bot.actions.proposal_view import proposal_message
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.reminders.pulse_view import pulse_message
from bot.hyperactive.shared.delegating_views import written_message
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.text import escape
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.actions.proposals.proposing import propose_call
from cells.actions.replies import Proposed
from cells.actions.shared import delegating, requests
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language.addressee import acts_on_a_request
from cells.hyperactive.reminders.pulse_dm import delivered_dm
from cells.hyperactive.reminders.thread_replies import comment_written
from cells.hyperactive.schedule import view_context
from cells.hyperactive.shared.comments import Written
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

    def explain(session: Session, refusal: Refusal, left_undone: str) -> None:
        if once.first_submission(session, actor, key):
            cause = notice(f":warning: {escape(str(refusal))} {left_undone}")
            queue_message(session, actor, cause, channel=channel, thread_ts=thread_ts)

    def confirm_comment(session: Session, result: Written | Proposed) -> None:
        message = written_message(result) if isinstance(result, Written) else proposal_message(result)
        queue_message(session, actor, message, channel=channel, thread_ts=thread_ts)

    acts = await core.hyperactive.parse(actor, lambda reader: acts_on_a_request(text, reader))
    if found := await core.hyperactive.look(actor, comment_written, thread_ts, text, acts):
        try:
            given = delegating.NewComment(
                item=found.request,
                text=_with_files(found.text, files, "A message"),
                to=found.teammate,
                thread_ts=thread_ts if found.is_own_thread else None,
            )
            caller = Caller.of(actor, record=confirm_comment, once_key=key)
            with suppress(AlreadyDone):
                if found.is_meant_for_them:
                    await delegating.write(core, caller, given)
                else:
                    await propose_call(core, caller, delegating.write.on(given))
        except Refusal as refusal:
            await core.database.write(explain, refusal, "I haven't passed that on.")
        return True

    try:
        reply = await requests.find_reply(core, actor, requests.ThreadMessage(thread_ts=thread_ts, text=text))
        if reply is None:
            return await core.database.read(once.was_submitted, actor, key)
        reply = reply.model_copy(update={"words": _with_files(reply.words, files, "An answer")})
        with suppress(AlreadyDone):
            await requests.reply(core, Caller.of(actor, record=confirm, once_key=key), reply)
    except Refusal as refusal:
        await core.database.write(explain, refusal, "I haven't recorded that answer.")
    return True


def _with_files(words: str, files: Sequence[str], what: str) -> str:
    if files and not words:
        raise Refusal(f"{what} is only words, so I can't pass a file on. Write what it shows.")
    return f"{words}\n(Attached in Slack, and not passed on: {', '.join(files)})" if files else words
