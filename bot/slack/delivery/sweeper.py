"""Deletes the copies of a letter that Slack took after we had looked for them and posted again.

A copy that somebody has answered stays.
"""

import asyncio
import logging
from datetime import timedelta

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.content import SlackObject
from bot.slack.delivery.poster import Poster
from cells.kit.actor import Actor
from storage import once, outbox
from storage.tables.outbox import Letter

log = logging.getLogger(__name__)

HISTORY = "conversations.history"
MOST_AT_ONCE = 50
LEASE = timedelta(seconds=15)


async def note_tap(services: Services, container: SlackObject) -> None:
    """A tap may leave no mark on its message. It is noted only while some post is in doubt."""
    if await services.database.read(outbox.has_doubts):
        mark = _tap_mark(services, container.get("channel_id", ""), container["message_ts"])
        await services.database.write(once.first_submission, *mark)


def _tap_mark(services: Services, channel: str, ts: str) -> tuple[Actor, str]:
    return Actor(services.slack.identity.team_id, once.NOBODY), f"tap/{channel}/{ts}"


class Sweeper:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster

    async def sweep(self) -> None:
        turns = self._services.slack.pacer.spare_turns(HISTORY, MOST_AT_ONCE)
        letters = await self._services.database.write(outbox.claim_sweeps, turns, LEASE)
        await asyncio.gather(*map(self._sweep_one, letters))

    async def _sweep_one(self, letter: Letter) -> None:
        services, started_at = self._services, outbox.real_now()
        try:
            channel = letter.channel or await services.directory.open_dm(letter.owner_id)
            for copy in await self._poster.find_copies(letter, channel):
                if copy["ts"] != letter.ts and not await self._is_answered(channel, copy):
                    await services.slack.hurried.chat_delete(channel=channel, ts=copy["ts"])
                    services.metrics.copies_deleted.inc()
                    log.warning("Deleted a late copy of a message", extra={"letter": letter.id})
        except SlackError as error:
            log.warning("A look for late copies failed", extra={"letter": letter.id, "error": error.code})
            if letter.doubted_at and started_at - letter.doubted_at < 2 * outbox.SWEEP_WINDOW:
                return  # It is tried again when the lease ends.
        await services.database.write(outbox.finish_sweep, letter.id, started_at)

    async def _is_answered(self, channel: str, copy: SlackObject) -> bool:
        if copy.get("reply_count") or copy.get("reactions") or copy.get("edited"):
            return True
        mark = _tap_mark(self._services, channel, copy["ts"])
        return await self._services.database.read(once.was_submitted, *mark)
