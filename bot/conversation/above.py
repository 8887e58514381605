"""What "this" points at: a message that is forwarded with it, or the one that began its thread."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.hyperactive.forms.state import TrackedMessage
from bot.hyperactive.forms.track_this import as_written, people_in, permalink
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.content import files_of, forwards_in, unwrapped, writer_of
from bot.slack.requests import Payload
from bot.slack.text import clip, escape, escape_keeping_mentions, text_of
from cells.actions.language.plans import Above
from cells.hyperactive.language.stated import StatedItem
from cells.hyperactive.language.tracking import item_in
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.conversation import Turn

_ITEM_BLOCK = re.compile(r"ha\.[^/]+/(\d+)")


async def read_above(services: Services, actor: Actor, turn: Turn) -> Above:
    if forwards_in(turn.text):
        return await _to_file(services, actor, turn, await _forward(services, turn))
    if turn.thread_ts is None or turn.thread_ts == turn.key:
        return Above()
    try:
        first = await _message_at(services, turn, turn.thread_ts)
    except SlackError as error:
        raise Refusal(f"Slack wouldn't show me this thread's first message ({error.cause}).") from error
    if first is None or first.get("subtype") == "tombstone":
        return Above()
    if turn.is_dm and first.get("user") == services.slack.identity.user_id:
        blocks = (_ITEM_BLOCK.match(block.get("block_id", "")) for block in first.get("blocks", []))
        return Above(tuple(dict.fromkeys(int(found[1]) for found in blocks if found)))
    if not text_of(first):
        names = (file.get("title") or file.get("name") for file in files_of(first))
        first = {**first, "text": escape(", ".join(filter(None, names)))}
    return await _to_file(services, actor, turn, first) if text_of(first) else Above()


async def _forward(services: Services, turn: Turn) -> Payload:
    """The turn has its words. Slack adds who wrote it and where, if it will show the message again."""
    with suppress(SlackError):
        own = await _message_at(services, turn, turn.key)
        if own and forwards_in(text_of(own)):
            return {**own, "text": "", "blocks": []}
    return {"ts": turn.key, "text": escape_keeping_mentions("\n".join(forwards_in(turn.text)))}


async def _message_at(services: Services, turn: Turn, ts: str) -> Payload | None:
    page = await services.slack.hurried.conversations_replies(
        channel=turn.channel, ts=turn.thread_ts or ts, oldest=ts, latest=ts, inclusive=True
    )
    found = next((each for each in page["messages"] if each["ts"] == ts), None)
    return found and await services.directory.user_token_posts.as_typed(found)


async def _to_file(services: Services, actor: Actor, turn: Turn, message: Payload) -> Above:
    stated = await _stated_in(services, actor, message)
    if original := unwrapped(message).get("permalink"):
        return Above(stated=stated, link=original)
    ts, thread_ts = message["ts"], turn.thread_ts
    in_thread = f"?thread_ts={thread_ts}&cid={turn.channel}" if thread_ts not in (None, ts) else ""
    link = f"https://app.slack.com/archives/{turn.channel}/p{ts.replace('.', '')}{in_thread}"
    source = TrackedMessage(channel=turn.channel, ts=ts, link=link)
    return Above(stated=stated, link=await permalink(services.slack, source))


async def _stated_in(services: Services, actor: Actor, message: Payload) -> StatedItem:
    """As Track this reads it. A time that has passed is left out."""
    original = unwrapped(message)
    author, people = writer_of(original), await people_in(services.directory, original)

    def read(reader: WhenReader) -> StatedItem:
        writers = as_written(reader, original.get("ts") or message["ts"], people.get(author or ""))
        stated = item_in(clip(text_of(original), MAX_TEXT), writers)
        when = stated.when
        if when and not when.repeat and when.at <= reader.now:
            is_today = not when.has_time and when.at.astimezone(reader.zone).date() == reader.today
            stated = stated if is_today else replace(stated, when=None)
        return stated if author in (None, actor.user_id) else replace(stated, to=f"<@{author}>")

    return await services.core.hyperactive.parse(actor, read)
