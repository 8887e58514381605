"""Gathers the text of notes from Slack: a message, its files, and its thread."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.hyperactive.forms.state import TrackedMessage
from bot.hyperactive.forms.track_this import permalink
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.content import SlackObject, before_forwards, files_of, forwards_in, writer_of
from bot.slack.text import text_of
from bot.storm.attachments import NOT_LET_IN, as_member, file_attachment
from cells.actions.notes.previewing import AttachedNotes, NewNotes
from cells.hyperactive.notes.source import Part
from cells.kit.clock import system_clock
from cells.kit.errors import Refusal

MOST_MESSAGES = 1000
_FORWARDED_FROM = re.compile(r"^Forwarded from (.*):\n> ", re.M)
_STRUCK = re.compile(r"(?<![\w/~])~[^\s~](?:[^~\n]*[^\s~])?~(?!\w)")


async def link_to(services: Services, channel: str, ts: str, thread_ts: str | None = None) -> str:
    source = TrackedMessage(
        channel=channel, ts=ts, link=_link("https://app.slack.com", channel, ts, thread_ts)
    )
    return await permalink(services.slack, source)


def parts_of(text: str, link: str | None, *, with_own_words: bool = True) -> list[Part]:
    """A message that it forwards is its own writer's, so an "I'll" there is not the sender's promise."""
    own = _STRUCK.sub("", before_forwards(text)) if with_own_words else ""
    forwards = zip(_FORWARDED_FROM.findall(text), forwards_in(text), strict=False)
    return [*([Part(own, link)] if own else []), *(Part(words, link, name) for name, words in forwards)]


async def thread_messages(services: Services, channel: str, thread_ts: str) -> list[SlackObject]:
    """Raises a Refusal that says why the thread can't be read."""
    by_ts: dict[str, SlackObject] = {}  # Every page repeats the first message.

    async def read() -> None:
        cursor = None
        while True:
            page = await services.slack.client.conversations_replies(
                channel=channel, ts=thread_ts, cursor=cursor, limit=200
            )
            by_ts.update((message["ts"], message) for message in page["messages"])
            if len(by_ts) > MOST_MESSAGES:
                raise Refusal(f"I can't read that thread: it has over {MOST_MESSAGES:,} messages, the limit.")
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                return

    try:
        await as_member(services.slack, channel, read)
    except SlackError as error:
        if error.code in NOT_LET_IN:
            raise Refusal(
                "I can't read that thread, because I'm not in its conversation. In a channel, type "
                "`/invite @Cellbot`. Or paste its text in my DM."
            ) from None
        raise Refusal(f"I can't read that thread: Slack wouldn't hand it over ({error.cause}).") from None
    return [await services.directory.user_token_posts.as_typed(each) for each in by_ts.values()]


async def notes_in(services: Services, channel: str, messages: Sequence[SlackObject]) -> NewNotes:
    """Each message keeps its writer, its time and its link."""
    said = [each for each in messages if not _is_talk_with(services.slack.identity.user_id, each)]
    parts: list[Part] = []
    files: list[AttachedNotes] = []
    site = (await link_to(services, channel, said[0]["ts"])).partition("/archives/")[0] if said else ""
    for message in said:
        link, writer = _link(site, channel, message["ts"], message.get("thread_ts")), writer_of(message)
        author, tz = f"<@{writer}>" if writer else "", None
        with suppress(Refusal):
            tz = writer and (await services.directory.person(writer)).tz
        # By its age, since `ts` follows the real clock even where the bot's own has been moved.
        age = max(system_clock() - datetime.fromtimestamp(float(message["ts"]), UTC), timedelta(0))
        for part in parts_of(text_of(message), link):
            name = part.author or author or "An app"
            parts.append(Part(part.text, link, name, bool(writer), services.clock() - age, tz))
        files += [
            AttachedNotes(file_attachment(file.get("name") or "A file", file["id"]), link, author)
            for file in files_of(message)
            if not (file.get("mimetype") or "").startswith(("image/", "video/", "audio/"))
        ]
    return NewNotes(parts=tuple(parts), files=tuple(files))


def _is_talk_with(bot: str, message: SlackObject) -> bool:
    text = text_of(message)
    is_an_order = text.startswith(f"<@{bot}>") and "\n" not in text and not files_of(message)
    return is_an_order or message.get("user") == bot


def _link(site: str, channel: str, ts: str, thread_ts: str | None) -> str:
    in_thread = f"?thread_ts={thread_ts}&cid={channel}" if thread_ts not in (None, ts) else ""
    return f"{site}/archives/{channel}/p{ts.replace('.', '')}{in_thread}"
