"""What "this" points at: a message that is forwarded with it, or the one above it in its thread."""

import re
from dataclasses import replace

from bot.conversation.thread import thread_messages
from bot.hyperactive.forms.state import TrackedMessage
from bot.hyperactive.forms.track_this import as_written, people_in, permalink
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.content import before_forwards, unwrapped, writer_of
from bot.slack.requests import Payload
from bot.slack.text import clip, decode, text_of
from cells.actions.language.plans import Above
from cells.hyperactive.language.plain_words import StatedItem
from cells.hyperactive.language.tracking import item_in
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.conversation import Turn

_ITEM_BLOCK = re.compile(r"ha\.[^/]+/(\d+)")


async def read_above(services: Services, actor: Actor, turn: Turn) -> Above:
    has_forward = before_forwards(turn.text) != turn.text.strip()
    if not has_forward and turn.thread_ts in (None, turn.key):
        return Above()
    try:
        messages = await thread_messages(services, turn, turn.thread_ts or turn.key)
    except SlackError as error:
        raise Refusal(f"Slack wouldn't show me the message above ({error.cause}).") from error
    bot = services.slack.identity.user_id
    if has_forward:
        own = [{**each, "text": "", "blocks": []} for each in messages if each["ts"] == turn.key]
        return await _to_file(services, actor, turn, own[0]) if own else Above()
    if turn.is_dm and messages[0].get("user") == bot:
        blocks = (_ITEM_BLOCK.match(block.get("block_id", "")) for block in messages[0].get("blocks", []))
        return Above(tuple(dict.fromkeys(int(found[1]) for found in blocks if found)))
    earlier = [each for each in messages if float(each["ts"]) < float(turn.key) and text_of(each)]
    others = [each for each in earlier if not _is_with_bot(each, bot)] or earlier[:1]
    return await _to_file(services, actor, turn, others[-1]) if others else Above()


def _is_with_bot(message: Payload, bot: str) -> bool:
    is_a_call = writer_of(message) is not None and f"<@{bot}>" in decode(message.get("text") or "")
    return is_a_call or message.get("user") == bot


async def _to_file(services: Services, actor: Actor, turn: Turn, message: Payload) -> Above:
    stated = await _stated_in(services, actor, message)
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
