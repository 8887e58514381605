"""Answers a message that holds notes, or that asks for the action items of its thread or its files."""

import asyncio
import re

from sqlmodel import Session

from bot.conversation.answers import queue_here, queue_privately
from bot.conversation.intake import FILES_NOTE
from bot.conversation.pointing import SEE_YOUR_DM, may_react, point_to_dm
from bot.hyperactive.notes.gathering import link_to, notes_in, parts_of, thread_messages
from bot.hyperactive.notes.preview_view import notes_message
from bot.services import Services
from bot.slack.content import before_forwards, forwards_in
from bot.slack.message import notice
from bot.slack.text import escape
from cells.actions.action import Caller
from cells.actions.declaration import ActionCall
from cells.actions.language.acting import Reading
from cells.actions.notes.previewing import AttachedNotes, NewNotes, ShownNotes, preview_notes
from cells.actions.running import note_shown
from cells.hyperactive.language.clauses import SURE_OF_ACTION
from cells.hyperactive.notes.finding.finder import find_in
from cells.hyperactive.notes.headings import names_a_meeting
from cells.hyperactive.notes.source import holds_rows, looks_like_notes
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from cells.storm.panels.request import Attachment
from storage import inbox
from storage.tables.conversation import Turn

_POINTS_AT_TEXT = re.compile(r"(?i)\b(?:this|these|following|below|above)\b|\?$")
_INTRODUCES_TEXT = re.compile(
    r"(?i)^\W*(?:here|these are|this is)\b|\b(?:action items|actions|to-?dos|tasks)\b"
)


async def holds_notes(services: Services, turn: Turn) -> bool:
    """A chat model gets notes that come with another request, such as to translate them."""
    words = _own_words(turn)
    if not words:
        names = (re.sub(r"[-_.]", " ", file["name"]) for file in turn.files)
        # With no model, a file that comes alone has no other use. Slack makes one of a very long paste.
        has_no_other_use = not services.settings.model
        return any(
            has_no_other_use or names_a_meeting(name) or name.endswith((" vtt", " srt")) for name in names
        )
    if not await asyncio.to_thread(looks_like_notes, words):
        return False
    opening = words.partition("\n")[0].strip()
    asks_more = _POINTS_AT_TEXT.search(opening) and not _INTRODUCES_TEXT.search(opening)
    return not (services.settings.model and asks_more and not find_in(opening))


def asks_for_preview(services: Services, turn: Turn, reading: Reading) -> bool:
    """With nothing to read beside it, a chat model gets the question: it may be about their conversation."""
    if reading.actions != {"notes"} or not isinstance(call := reading.plan[0], ActionCall):
        return False
    in_a_thread = turn.thread_ts not in (None, turn.key)
    is_asked = reading.wishes[0].chance >= SURE_OF_ACTION
    has_source = call.given.text or turn.files or forwards_in(turn.text) or (in_a_thread and is_asked)
    return not services.settings.model or bool(has_source and not reading.wishes[0].suits_a_model)


async def answer_with_preview(services: Services, actor: Actor, turn: Turn) -> None:
    """The preview, its message and the end of the turn are one transaction."""

    def close(session: Session, shown: ShownNotes) -> None:
        held = inbox.hold(session, turn)
        queue_privately(session, held, notes_message(shown))
        if not (turn.is_dm or may_react(services, turn)):
            queue_here(session, held, SEE_YOUR_DM)
        inbox.close(held)

    def refuse(session: Session, cause: str) -> None:
        held = inbox.hold(session, turn)
        queue_here(session, held, notice(f":warning: {escape(cause)}"))
        inbox.close(held)

    await note_shown(services.core, actor, None)  # A "yes" after this must not accept an earlier offer.
    try:
        await preview_notes(services.core, Caller.of(actor, record=close), await _notes_of(services, turn))
    except Refusal as refusal:
        await services.database.write(refuse, str(refusal))
    else:
        await point_to_dm(services, turn)


def _own_words(turn: Turn) -> str:
    return before_forwards(turn.text.removesuffix(FILES_NOTE))


async def _notes_of(services: Services, turn: Turn) -> NewNotes:
    """What the message itself holds or, if it only asks, what its thread does."""
    words, channel = _own_words(turn), None if turn.is_dm else turn.channel
    has_notes = await asyncio.to_thread(holds_rows, words)
    link = await link_to(services, turn.channel, turn.key, turn.thread_ts)
    parts = parts_of(turn.text.removesuffix(FILES_NOTE), link, with_own_words=has_notes)
    files = tuple(AttachedNotes(Attachment(**file), link) for file in turn.files)
    if parts or files or turn.thread_ts in (None, turn.key):
        return NewNotes(parts=tuple(parts), files=files, channel=channel)
    messages = await thread_messages(services, turn.channel, turn.thread_ts or "")
    given = await notes_in(services, turn.channel, [each for each in messages if each["ts"] != turn.key])
    return given.model_copy(update={"channel": channel})
