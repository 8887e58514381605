"""Hears the messages of watched channels. Their text is judged in memory, and never reaches the inbox."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from zoneinfo import ZoneInfo

from sqlmodel import Session

from bot.background import in_background
from bot.hyperactive.noticing.offers import NoticedOffer, offer_message
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.channels import is_shared_outside
from bot.slack.content import writer_of
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.requests import Payload
from bot.slack.text import decode
from cells.hyperactive.language.stated import StatedItem
from cells.hyperactive.noticing import first_item, limits, may_hold_a_candidate, statements_in
from cells.hyperactive.noticing.candidates import LONGEST_MESSAGE, Candidate
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.embedded import EmbeddedUnavailable
from cells.kit.errors import Refusal

log = logging.getLogger(__name__)

REFRESH_SECONDS = 10
"""How soon one process learns that another was asked to watch a channel."""
MOST_WAITING = 200
NOW_SHARED = "This channel is now shared with another organisation, so I no longer look for promises here."
_NEW_MESSAGE = (None, "file_share", "thread_broadcast")


class Listener:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._audience = limits.Audience()
        self._refreshing = asyncio.Lock()
        self._waiting = 0

    async def refresh(self) -> None:
        services = self._services
        async with self._refreshing:  # An older reading must not land last.
            self._audience = await services.database.read(limits.audience, services.slack.identity.team_id)

    async def on_message(self, event: Payload) -> None:
        """Waits for nothing, so Slack is acknowledged at once."""
        if event["channel"] not in self._audience.channels:
            return
        services, writer, text = self._services, writer_of(event), event.get("text") or ""
        bot = services.slack.identity.user_id
        is_new = event.get("subtype") in _NEW_MESSAGE and not event.get("edited")
        if not is_new or writer in (None, bot) or writer in self._audience.opted_out or f"<@{bot}" in text:
            return
        if services.embedded.ready and self._waiting < MOST_WAITING and may_hold_a_candidate(text):
            self._waiting += 1
            with in_background():
                services.background.spawn(self._judge(event), interruptible=True)

    async def _judge(self, event: Payload) -> None:
        try:
            judging = partial(statements_in, event["text"][:LONGEST_MESSAGE])
            if statements := await self._services.embedded.rate_statements(judging):
                await self._offer(event, statements)
        except (EmbeddedUnavailable, Refusal):  # The bot is stopping, or Slack hides the writer.
            return
        except SlackError as error:
            log.warning("An offer was not shown", extra={"error": error.code})
        finally:
            self._waiting -= 1

    async def _offer(self, event: Payload, statements: list[Candidate]) -> None:
        services, channel, ts = self._services, event["channel"], event["ts"]
        cell, slack = services.core.hyperactive, services.slack.hurried
        person = await services.directory.person(event["user"])
        if person.is_outsider or person.is_bot:
            return
        actor = Actor(person.team_id, person.user_id)
        item = await cell.parse(actor, _decoded_item, statements)
        if item is None or not await cell.change(actor, limits.take_offer, channel, ts):
            return
        if is_shared_outside((await slack.conversations_info(channel=channel))["channel"]):
            await services.database.write(_stop_watching, actor, channel)
            await self.refresh()
            return
        offer = offer_message(NoticedOffer(item=item, channel=channel, ts=ts), ZoneInfo(person.tz))
        await slack.chat_postEphemeral(
            channel=channel, user=actor.user_id, thread_ts=event.get("thread_ts"), **offer.arguments()
        )


def _stop_watching(session: Session, writer: Actor, channel: str) -> None:
    if limits.set_watched(session, writer.team_id, channel, False):
        queue_message(session, writer, notice(NOW_SHARED), channel=channel)


def _decoded_item(reader: WhenReader, statements: list[Candidate]) -> StatedItem | None:
    item = first_item(statements, reader)
    return item and replace(item, text=decode(item.text), why=item.why and decode(item.why))
