"""A message that is plainly the answer to a check-in gets a preview, without being read as a request."""

from sqlmodel import Session

from bot.actions.proposal_view import proposal_message
from bot.conversation.answers import queue_here
from bot.conversation.intake import FILES_NOTE
from bot.services import Services
from bot.slack.content import before_forwards
from cells.actions.action import Caller
from cells.actions.channels.check_in_answers import TypedAnswer, share_answer
from cells.actions.proposals.proposing import propose_call
from cells.actions.replies import Proposed
from cells.hyperactive.channels.typed_answers import is_laid_out_as_answer, round_answered_in
from cells.kit.actor import Actor
from storage import inbox
from storage.tables.conversation import Turn

ONLY_WORDS = "I share only your own words, and no file or forwarded message."


async def preview_answer(services: Services, actor: Actor, turn: Turn) -> bool:
    """False, and the turn stays open, if it is no such message."""
    core, words = services.core, before_forwards(turn.text.removesuffix(FILES_NOTE)).strip()
    if not (turn.is_dm and (turn.thread_ts or is_laid_out_as_answer(words))):
        return False
    round_id = await core.hyperactive.look(actor, round_answered_in, turn.thread_ts)
    if round_id is None:
        return False

    def close(session: Session, proposed: Proposed) -> None:
        held = inbox.hold(session, turn)
        queue_here(session, held, proposal_message(proposed))
        inbox.close(held)

    call = share_answer.on(await share_answer.located(core, actor, TypedAnswer(id=round_id, text=words)))
    await propose_call(core, Caller.of(actor, record=close), call, "" if words == turn.text else ONLY_WORDS)
    return True
