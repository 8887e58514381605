"""The message that shows an answer as it grows. It only shows progress: the outbox delivers the answer."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from sqlmodel import Session, col, select

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.api.pacing import POST, UPDATE
from bot.slack.delivery.poster import (
    CLOCK_SKEW_SECONDS,
    NOTHING_CAN_BE_THERE,
    is_unreadable,
    marker_of,
    metadata_for,
)
from bot.slack.markdown import PART_LIMIT, markdown_messages
from bot.slack.message import Message
from bot.slack.requests import Payload
from bot.slack.text import whole_characters
from storage import inbox
from storage.tables.conversation import Turn
from storage.tables.outbox import Letter

log = logging.getLogger(__name__)

FIRST_FRAME_SECONDS = 0.3
FRAME_SECONDS = 1.2
SILENCE_SECONDS = 1.5
"""How long the model may be silent before the person is shown that it is at work."""
FRAME_CHARACTERS = PART_LIMIT + 1000
"""A draft shows only an answer's first part, so no more than this is drawn."""
THINKING = "_Thinking…_"
START, APPEND, STOP = "chat.startStream", "chat.appendStream", "chat.stopStream"
STREAM_IS_OVER = NOTHING_CAN_BE_THERE | {
    "message_not_in_streaming_state",
    "message_not_found",
    "stopped_by_user",
}

# What is left of a word or a link may still change how its start is made harmless.
_UNFINISHED = re.compile(r"(?:\[[^\]\n]{0,200}|(?<![!-~])[!-~]+)\Z")


class Draft:
    """In a thread it is one of Slack's streams. Elsewhere, or once that has expired, it is edited."""

    def __init__(self, services: Services, turn: Turn) -> None:
        self.text = ""
        self._read_text: Callable[[], str] | None = None
        self._slack = services.slack
        self._database = services.database
        self._turn = turn
        self._ts = turn.draft_ts
        self._opening = turn.draft_opening
        self._shown = ""
        self._may_be_streaming = turn.thread_ts is not None and turn.draft_opening is not None
        self._can_append = False
        self._can_start_stream = turn.thread_ts is not None

    @contextmanager
    def following(self, read_text: Callable[[], str]) -> Iterator[None]:
        """Takes `text` from `read_text` once a frame and at the end, as each reading goes over all of it."""
        self._read_text = read_text
        try:
            yield
        finally:
            self.text, self._read_text = read_text(), None

    @asynccontextmanager
    async def showing(self) -> AsyncIterator[None]:
        """Keeps Slack up with `text`. It is never cancelled in mid-call unless the turn is."""
        done = asyncio.Event()
        frames = asyncio.create_task(self._show_until(done))
        try:
            yield
            done.set()
            await frames
        finally:
            frames.cancel()

    async def finish(self) -> str | None:
        """The `ts` of the draft, now open to an edit, or None if there is none."""
        if self._ts is None and self._opening is not None:
            await self._find_again()
        return await self.stop()

    async def stop(self) -> str | None:
        """As `finish`, with no search. A stream that won't stop takes no edit, so it is deleted."""
        try:
            await self._stop_stream()
        except SlackError as error:
            log.warning("A stream can't be stopped", extra={"error": error.code})
            with suppress(SlackError):
                await self._slack.client.chat_delete(channel=self._turn.channel, ts=self._ts or "")
            return None
        return self._ts

    async def _show_until(self, done: asyncio.Event) -> None:
        began = time.monotonic()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), FRAME_SECONDS if self._ts else FIRST_FRAME_SECONDS)
                return
            text = self._read_text() if self._read_text else self.text
            parts = markdown_messages(_UNFINISHED.sub("", whole_characters(text[:FRAME_CHARACTERS])))
            try:
                if self._ts and parts:
                    await self._grow(self._ts, parts[0])
                elif not self._ts and (parts or time.monotonic() - began > SILENCE_SECONDS):
                    await self._open(parts[0] if parts else None)
            except SlackError as error:
                log.warning("An answer's progress can't be shown", extra={"error": error.code})
                return

    async def _open(self, first: Message | None) -> None:
        turn, pacer = self._turn, self._slack.pacer
        if self._opening is not None:
            await self._find_again()
            return
        as_stream = self._can_start_stream and pacer.spare_turns(START) and pacer.spare_turns(STOP)
        # A posted draft costs an edit too, which the answer would have to wait for.
        has_turns = pacer.spare_turns(UPDATE) and not pacer.wait(POST, turn.channel)
        as_post = has_turns and turn.channel not in pacer.crowded_channels()
        if not (as_stream or as_post) or await self._database.read(self._must_wait):
            return
        words = _markdown_of(first) if first else ""
        await self._note(opening=words, ts=None)
        if as_stream and turn.thread_ts:
            ts = await self._start_stream(turn.thread_ts, words)
        else:
            reply = await self._slack.hurried.chat_postMessage(
                channel=turn.channel,
                thread_ts=turn.thread_ts,
                metadata=metadata_for(turn.marker),
                unfurl_links=False,
                unfurl_media=False,
                **(first or markdown_messages(THINKING)[0]).arguments(),
            )
            ts = reply["ts"]
        self._shown = words
        await self._note(opening=words if ts else None, ts=ts)

    async def _start_stream(self, thread_ts: str, words: str) -> str | None:
        """None if Slack refuses. The next frame then posts a message to edit."""
        turn, client = self._turn, self._slack.hurried
        self._may_be_streaming = self._can_append = True
        try:
            # `turn.team_id` is the bot's team, which in a shared channel need not be the writer's.
            writer = (await client.users_info(user=turn.owner_id))["user"]
            reply = await client.chat_startStream(
                channel=turn.channel,
                thread_ts=thread_ts,
                markdown_text=words or None,
                recipient_team_id=writer.get("team_id") or turn.team_id,
                recipient_user_id=turn.owner_id,
            )
        except SlackError as error:
            if error.may_have_worked:
                raise
            self._may_be_streaming = self._can_append = self._can_start_stream = False
            return None
        return str(reply["ts"])

    async def _grow(self, ts: str, message: Message) -> None:
        words, channel = _markdown_of(message), self._turn.channel
        appends = self._can_append and words.startswith(self._shown)
        if words == self._shown or not self._slack.pacer.spare_turns(APPEND if appends else UPDATE):
            return
        await self._database.write(inbox.hold, self._turn)  # A stale frame must not land on another's answer.
        if appends:
            try:
                more = words.removeprefix(self._shown)
                await self._slack.hurried.chat_appendStream(channel=channel, ts=ts, markdown_text=more)
            except SlackError:
                self._can_append = False
                return
        else:
            await self._stop_stream()
            await self._slack.hurried.chat_update(channel=channel, ts=ts, parse="none", **message.arguments())
        self._shown = words

    async def _stop_stream(self) -> None:
        if self._ts and self._may_be_streaming:
            try:
                await self._slack.client.chat_stopStream(channel=self._turn.channel, ts=self._ts)
            except SlackError as error:
                if error.code not in STREAM_IS_OVER:
                    raise
        self._may_be_streaming = self._can_append = False

    async def _find_again(self) -> None:
        """A draft may have been posted without our hearing of it. A failed look raises."""
        turn, client = self._turn, self._slack.client
        oldest = f"{time.time() - CLOCK_SKEW_SECONDS * turn.attempts:.6f}"
        try:
            pages = await (
                client.conversations_replies(
                    channel=turn.channel,
                    ts=turn.thread_ts,
                    oldest=oldest,
                    include_all_metadata=True,
                    limit=999,
                )
                if turn.thread_ts
                else client.conversations_history(channel=turn.channel, include_all_metadata=True, limit=200)
            )
            found = [message["ts"] for message in pages["messages"] if self._is_the_draft(message)]
        except SlackError as error:
            if error.code not in NOTHING_CAN_BE_THERE | {"not_in_channel"} and not is_unreadable(
                turn.channel, error
            ):
                raise
            found = []
        self._can_append = False
        await self._note(opening=self._opening if found else None, ts=max(found, key=float, default=None))

    def _is_the_draft(self, message: Payload) -> bool:
        if marker := marker_of(dict(message)):
            return marker == self._turn.marker
        # A stream can't start with metadata, but nothing is appended to it before its `ts` is stored.
        is_ours = message.get("user") == self._slack.identity.user_id and not message.get("edited")
        is_untouched = message.get("text", "").strip() == (self._opening or "").strip()
        return self._may_be_streaming and is_ours and is_untouched

    def _must_wait(self, session: Session) -> bool:
        """Whether an earlier answer or a card is still owed here, which the draft would overtake."""
        here = (Letter.channel == self._turn.channel, Letter.thread_ts == self._turn.thread_ts)
        return session.exec(select(Letter.id).where(*here, col(Letter.lane).is_not(None))).first() is not None

    async def _note(self, *, opening: str | None, ts: str | None) -> None:
        def store(session: Session) -> None:
            turn = inbox.hold(session, self._turn)
            turn.draft_opening, turn.draft_ts = opening, ts

        self._opening, self._ts = opening, ts
        await self._database.write(store)


def _markdown_of(message: Message) -> str:
    return str(message.blocks[0]["text"])
