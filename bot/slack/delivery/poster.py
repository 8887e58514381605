"""The wire's side of delivery: post, edit, and find a letter's copies."""

from contextlib import nullcontext
from typing import Any

from bot.background import in_background
from bot.slack.api import MISSING_SCOPE, THROTTLED, UNKNOWN_METHOD, Slack, SlackError
from bot.slack.content import SlackObject
from bot.slack.delivery.attempts import Absent, Arrived, Attempt, Failed, Outcome
from bot.slack.directory import Directory
from bot.slack.message import PLAIN_POST_LIMIT, TEXT_LIMIT, Message
from storage.outbox import real_now
from storage.tables.outbox import Letter, Priority

EVENT_TYPE = "cellbot_letter"
"""Slack drops metadata whose type has a period."""
CLOCK_SKEW_SECONDS = 300
NOTHING_CAN_BE_THERE = frozenset({"channel_not_found", "is_archived", "thread_not_found", UNKNOWN_METHOD})
"""Or nothing can ever be found: a stand-in for Slack may have no history to read."""


class Poster:
    def __init__(self, slack: Slack, directory: Directory) -> None:
        self._client = slack.hurried
        self._pacer = slack.pacer
        self._directory = directory

    async def carry(self, attempt: Attempt) -> Outcome:
        letter = attempt.letter
        try:
            if attempt.message is None:
                with in_background() if letter.priority == Priority.BULK else nullcontext():
                    channel = attempt.channel or await self._directory.open_dm(letter.owner_id)
                    copies = await self.find_copies(letter, channel)
                return Arrived(channel, copies[0]["ts"]) if copies else Absent()
            channel = attempt.channel or await self._address_of(letter)
        except SlackError as error:
            return Failed(error)
        if letter.available_at and real_now() >= letter.available_at:
            return Failed(
                SlackError(THROTTLED)
            )  # We were frozen past our lease: it is no longer ours to send.
        try:
            return await self._send(letter, channel, attempt.message)
        except SlackError as error:
            return Failed(error, may_have_posted=error.may_have_worked and not letter.edits_ts)

    async def _address_of(self, letter: Letter) -> str:
        """Slack opens only 50 DMs a minute. Past that, a post to the person's own id opens theirs."""
        if letter.edits_ts or self._pacer.spare_turns("conversations.open"):
            return await self._directory.ask_for_dm(letter.owner_id)
        return letter.owner_id

    async def _send(self, letter: Letter, channel: str, message: Message) -> Arrived:
        plain_limit = TEXT_LIMIT if letter.edits_ts else PLAIN_POST_LIMIT
        content = message.plain_arguments(plain_limit) if letter.as_plain_text else message.arguments()
        if letter.edits_ts:
            await self._client.chat_update(channel=channel, ts=letter.edits_ts, parse="none", **content)
            return Arrived(channel, letter.edits_ts)
        reply = await self._client.chat_postMessage(
            channel=channel,
            thread_ts=letter.thread_ts,
            metadata=metadata_for(letter.marker),
            unfurl_links=False,
            unfurl_media=False,
            text=content["text"],
            blocks=content["blocks"] or None,
        )
        if channel == letter.owner_id:
            channel = reply["channel"]
            await self._directory.keep_dm(letter.owner_id, channel)
        return Arrived(channel, reply["ts"])

    async def find_copies(self, letter: Letter, channel: str) -> list[SlackObject]:
        """Each post of the letter, oldest first. A failed look raises: it doesn't mean absent."""
        try:
            try:
                return await self._read_copies(letter, channel)
            except SlackError as error:
                if error.code != "not_in_channel":
                    raise
            # Posting in a public channel needs no membership, but reading it does.
            await self._client.conversations_join(channel=channel)
            return await self._read_copies(letter, channel)
        except SlackError as error:
            if error.code in NOTHING_CAN_BE_THERE or error.code == "method_not_supported_for_channel_type":
                return []
            if is_unreadable(channel, error):
                return []
            raise

    async def _read_copies(self, letter: Letter, channel: str) -> list[SlackObject]:
        oldest = (letter.first_tried_at or real_now()).timestamp() - CLOCK_SKEW_SECONDS
        query: dict[str, Any] = {"channel": channel, "oldest": f"{oldest:.6f}", "include_all_metadata": True}
        copies: dict[float, SlackObject] = {}
        cursor = None
        while True:
            page = await (
                self._client.conversations_replies(ts=letter.thread_ts, cursor=cursor, limit=200, **query)
                if letter.thread_ts
                else self._client.conversations_history(cursor=cursor, limit=200, **query)
            )
            copies |= {
                float(each["ts"]): each for each in page["messages"] if marker_of(each) == letter.marker
            }
            cursor = (page.get("response_metadata") or {}).get("next_cursor")
            if not cursor:
                return [copies[ts] for ts in sorted(copies)]


def is_unreadable(channel: str, error: SlackError) -> bool:
    """An app may be installed without the right to read channels. There, twice is better than never."""
    return error.code == MISSING_SCOPE and not channel.startswith("D")


def metadata_for(marker: str) -> dict[str, Any]:
    return {"event_type": EVENT_TYPE, "event_payload": {"id": marker}}


def marker_of(message: dict[str, Any]) -> str | None:
    marker: str | None = ((message.get("metadata") or {}).get("event_payload") or {}).get("id")
    return marker
