"""The message shortcut: a form filled in from the message, and a link back to it."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace

from bot.hyperactive.forms.item_form import Filled
from bot.hyperactive.forms.state import FormState, TrackedMessage, form_state_from
from bot.hyperactive.forms.when_fields import Picked
from bot.slack.api import Slack, SlackError
from bot.slack.content import unwrapped, writer_of
from bot.slack.requests import Shortcut
from bot.slack.text import clip, text_of
from cells.hyperactive.plain_words import StatedItem, StatedKind, propose, recipient_in
from cells.hyperactive.vocabulary import MAX_TEXT, Horizon, Kind
from cells.hyperactive.when import UnreadableWhen
from cells.hyperactive.when.reader import WhenReader

PERMALINK_SECONDS = 1

_REQUEST = re.compile(
    r"(?:(?:hey|hi|<@\w+>)[ ,:]+){0,3}(?:(?:can|could|would|will) you (?:please )?|please )"
    r"(?P<verb>\w+)(?P<rest>[^?\n]*)\??",
    re.IGNORECASE,
)
_HANDING_OVER = re.compile(r"(?i)^(send|give|get|show|email) (?:me|us) ")


def read_tracked(reader: WhenReader, shortcut: Shortcut) -> tuple[FormState, Filled, str | None]:
    """What the form opens with, and a warning if it needs one."""
    message, proposal = unwrapped(shortcut.message), _proposal_in(reader, shortcut)
    author = writer_of(message)
    nobody_to_owe = (None, shortcut.actor.user_id, shortcut.slack.identity.user_id)
    filled = Filled(
        text=proposal.text,
        why=proposal.why or "",
        to=f"<@{author}>" if author not in nobody_to_owe else proposal.to or "",
        horizon=Horizon(proposal.horizon),
        when=Picked.of_when(proposal.when, reader.zone),
    )
    warning = proposal.when_problem
    if len(text_of(message)) > MAX_TEXT:
        warning = (
            f"An item holds {MAX_TEXT:,} characters, so this is how the message begins. The link has it all."
        )
    form_state = form_state_from(shortcut).but(kind=Kind(proposal.kind.value), source=_source(shortcut))
    return form_state, filled, warning


async def permalink(slack: Slack, source: TrackedMessage) -> str:
    """Slack's own link if it comes at once. Slack gives none for a conversation that the bot is not in."""
    with suppress(SlackError, TimeoutError):
        async with asyncio.timeout(PERMALINK_SECONDS):
            reply = await slack.hurried.chat_getPermalink(channel=source.channel, message_ts=source.ts)
            return str(reply["permalink"])
    return source.link


def _proposal_in(reader: WhenReader, shortcut: Shortcut) -> StatedItem:
    """What the message states or, for any other message, a promise to deal with it."""
    text = clip(text_of(unwrapped(shortcut.message)), MAX_TEXT)
    if stated := propose(
        text, reader.now, reader.zone, work_days=reader.work_days, day_first=reader.day_first
    ):
        return stated
    plain = StatedItem(StatedKind.PROMISE, text, to=recipient_in(text))
    try:
        found = reader.find(text)
    except UnreadableWhen as problem:
        return replace(plain, when_problem=str(problem))
    when, rest = found or (None, text)
    return replace(plain, when=when, text=_asked_for(rest) or text)


def _asked_for(text: str) -> str | None:
    """“Send the numbers” for “Could you send me the numbers?”."""
    request = _REQUEST.fullmatch(text)
    return request and _HANDING_OVER.sub(r"\1 ", request["verb"].capitalize() + request["rest"]).rstrip(". ")


def _source(shortcut: Shortcut) -> TrackedMessage:
    channel, ts, thread_ts = shortcut.channel or "", shortcut.message["ts"], shortcut.message.get("thread_ts")
    domain = (shortcut.body.get("team") or {}).get("domain") or "app"
    in_thread = f"?thread_ts={thread_ts}&cid={channel}" if thread_ts not in (None, ts) else ""
    link = f"https://{domain}.slack.com/archives/{channel}/p{ts.replace('.', '')}{in_thread}"
    return TrackedMessage(channel=channel, ts=ts, link=link)
