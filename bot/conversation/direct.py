"""Answers a turn without the chat model, where that can be done."""

import json
from dataclasses import replace

from pydantic_ai.messages import ModelRequest
from sqlmodel import Session

from bot.conversation import prompts
from bot.conversation.above import read_above
from bot.conversation.answers import queue_here, queue_privately
from bot.conversation.intake import FILES_NOTE
from bot.conversation.pointing import SEE_YOUR_DM, may_react, point_to_dm
from bot.conversation.steps import Steps
from bot.conversation.tools.calls import SENT_PRIVATELY
from bot.hyperactive.language.reply_view import reply_messages, upload_messages
from bot.services import Services
from bot.slack.content import MESSAGE_LINK, before_forwards, forwards_in
from cells.actions.action import Caller
from cells.actions.language import acting
from cells.actions.language.acting import Reading
from cells.actions.language.phrases import Phrase
from cells.actions.language.plans import Above, Do, Said
from cells.actions.language.reply_data import reply_data
from cells.actions.replies import Reply
from cells.kit.actor import Actor
from storage import conversations, inbox
from storage.tables.conversation import Turn


async def read_turn(services: Services, actor: Actor, turn: Turn) -> Reading:
    """A forwarded message is material: only the writer's own words can ask for anything."""
    read: list[Above] = []

    async def above() -> Above:
        read[:] = read or [await read_above(services, actor, turn)]
        return read[0]

    words = before_forwards(turn.text.removesuffix(FILES_NOTE))
    said = Said(
        words,
        turn.conversation,
        turn.created_at,
        turn.thread_ts if turn.thread_ts != turn.key else None,
        turn.is_dm,
        above,
        None if turn.is_dm else turn.channel,
        f"{turn.channel}/{turn.key}",
    )
    if forwards_in(turn.text) and MESSAGE_LINK.search(words):
        # A link that only shows what "this" is belongs in no title.
        bare = replace(said, text=MESSAGE_LINK.sub("", words).strip())
        reading = await acting.read_message(services.core, actor, bare)
        if read:
            return reading
    return await acting.read_message(services.core, actor, said)


def needs_no_model(reading: Reading) -> bool:
    """The model can't link to the message above."""
    first = reading.plan[0]
    files_a_link = isinstance(first, Do) and any(getattr(call.given, "link", None) for call in first.calls)
    return reading.is_beyond_doubt or files_a_link


async def answer_directly(services: Services, actor: Actor, turn: Turn, reading: Reading) -> None:
    """The changes, the reply and the end of the turn are one transaction, so it all happens once."""
    writer = await services.directory.person(turn.owner_id)
    prompt = ModelRequest.user_text_prompt(
        prompts.prompt(turn.text, writer, turn.created_at, is_dm=turn.is_dm)
    )

    def close(session: Session, reply: Reply) -> None:
        held, messages = inbox.hold(session, turn), reply_messages(reply, services.models)
        told = f"(Handled by Cellbot's rules: {json.dumps(reply_data(reply), ensure_ascii=False)})"
        if _goes_to_dm(turn, reply):
            for message in messages:
                queue_privately(session, held, message)
            told = f"{SENT_PRIVATELY}."
            messages = [] if may_react(services, turn) else [SEE_YOUR_DM]
        for message in messages:
            queue_here(session, held, message)
        conversations.remember(session, held, Steps((prompt,)).ended_with(told).dump())
        inbox.close(held)

    reply = await acting.act_on(services.core, Caller.of(actor, record=close), reading)
    for message in await upload_messages(services, actor, reply):
        await services.database.write(queue_privately, turn, message)
    if _goes_to_dm(turn, reply):
        await point_to_dm(services, turn)


def _goes_to_dm(turn: Turn, reply: Reply) -> bool:
    return not (turn.is_dm or all(isinstance(part, Phrase) for part in reply))
