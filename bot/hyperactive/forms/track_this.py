"""The message shortcut: a form filled in from the message, and a link back to it."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.hyperactive.forms.item_form import Filled
from bot.hyperactive.forms.state import FormState, TrackedMessage, form_state_from
from bot.hyperactive.forms.when_fields import Picked
from bot.slack.api import Slack, SlackError
from bot.slack.content import SlackObject, unwrapped, writer_of
from bot.slack.directory import Directory
from bot.slack.requests import Shortcut
from bot.slack.text import clip, text_of
from cells.hyperactive.language.tracking import is_writers_promise, item_in
from cells.hyperactive.vocabulary import MAX_TEXT, Horizon, Kind
from cells.hyperactive.when.reader import WhenReader
from cells.kit.clock import system_clock
from cells.kit.errors import Refusal
from storage.tables.people import Person

PERMALINK_SECONDS = 1
PEOPLE_SECONDS = 1
"""Slack waits three seconds for the form."""
MOST_PEOPLE_NAMED = 20

_MENTION = re.compile(r"<@(\w+)>")


async def people_in(directory: Directory, message: SlackObject) -> dict[str, Person]:
    """The writer and those mentioned, as far as Slack tells of them at once."""
    people = {}

    async def look_up(user_id: str) -> None:
        with suppress(Refusal, SlackError, TimeoutError):
            async with asyncio.timeout(PEOPLE_SECONDS):
                people[user_id] = await directory.person(user_id)

    user_ids = dict.fromkeys(filter(None, [writer_of(message), *_MENTION.findall(text_of(message))]))
    await asyncio.gather(*map(look_up, list(user_ids)[:MOST_PEOPLE_NAMED]))
    return people


def with_names(text: str, people: Mapping[str, Person]) -> str:
    """A text box shows a mention as its code."""
    names = {user_id: person.name for user_id, person in people.items()}
    return clip(_MENTION.sub(lambda found: f"@{names.get(found[1]) or 'someone'}", text), MAX_TEXT)


def as_written(reader: WhenReader, ts: str, writer: Person | None) -> WhenReader:
    """Reads times as the message's writer meant them."""
    # By its age, since `ts` follows the real clock even where the bot's own has been moved.
    age = max(system_clock() - datetime.fromtimestamp(float(ts), UTC), timedelta(0))
    return replace(reader, now=reader.now - age, zone=writer.zone if writer else reader.zone)


def read_tracked(
    reader: WhenReader, shortcut: Shortcut, people: Mapping[str, Person]
) -> tuple[FormState, Filled, str | None]:
    """What the form opens with, and a warning if it needs one."""
    message = unwrapped(shortcut.message)
    author = writer_of(message)
    writers = as_written(reader, message.get("ts") or shortcut.message["ts"], people.get(author or ""))
    proposal = item_in(clip(text_of(message), MAX_TEXT), writers)
    when, warning = proposal.when, proposal.when_problem
    # A time of day is one moment everywhere, but the writer's Friday is Friday for the reader too.
    zone = reader.zone if when and when.has_time else writers.zone
    if when and not when.repeat:
        day = when.at.astimezone(zone).date()
        if when.at <= reader.now if when.has_time else day < reader.today:
            when, warning = None, f"The message's time, on {day:%A %d %B}, has passed. You can pick another."
    nobody_to_owe = (None, shortcut.actor.user_id, shortcut.slack.identity.user_id)
    filled = Filled(
        text=with_names(proposal.text, people),
        why=with_names(proposal.why or "", people),
        to=f"<@{author}>" if author not in nobody_to_owe else proposal.to or "",
        horizon=Horizon(proposal.horizon),
        when=Picked.of_when(when, zone),
    )
    if len(text_of(message)) > MAX_TEXT:
        warning = (
            f"An item holds {MAX_TEXT:,} characters, so this is how the message begins. The link has it all."
        )
    kind = Kind(proposal.kind.value)
    if (
        author
        and author not in nobody_to_owe
        and is_writers_promise(clip(text_of(message), MAX_TEXT), writers)
    ):
        writer = people.get(author)
        kind = Kind.WAIT if writer and (writer.is_outsider or not writer.reachable) else Kind.REQUEST
        filled = replace(filled, teammate=author)
    form_state = form_state_from(shortcut).but(kind=kind, source=_source(shortcut))
    return form_state, filled, warning


async def permalink(slack: Slack, source: TrackedMessage) -> str:
    """Slack's own link if it comes at once. Slack gives none for a conversation that the bot is not in."""
    with suppress(SlackError, TimeoutError):
        async with asyncio.timeout(PERMALINK_SECONDS):
            reply = await slack.hurried.chat_getPermalink(channel=source.channel, message_ts=source.ts)
            return str(reply["permalink"])
    return source.link


def _source(shortcut: Shortcut) -> TrackedMessage:
    channel, ts, thread_ts = shortcut.channel or "", shortcut.message["ts"], shortcut.message.get("thread_ts")
    domain = (shortcut.body.get("team") or {}).get("domain") or "app"
    in_thread = f"?thread_ts={thread_ts}&cid={channel}" if thread_ts not in (None, ts) else ""
    link = f"https://{domain}.slack.com/archives/{channel}/p{ts.replace('.', '')}{in_thread}"
    return TrackedMessage(channel=channel, ts=ts, link=link)
