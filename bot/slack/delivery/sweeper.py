"""Deletes the copies of a letter that Slack took after we had looked for them and posted again."""

import asyncio
import logging
from datetime import timedelta

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.delivery.poster import Poster
from storage import outbox
from storage.tables.outbox import Letter

log = logging.getLogger(__name__)

HISTORY = "conversations.history"
MOST_AT_ONCE = 50
LEASE = timedelta(seconds=15)


class Sweeper:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster

    async def sweep(self) -> None:
        # Half of the free turns are left for the looks that an undelivered letter waits on.
        turns = self._services.slack.pacer.free_turns(HISTORY, 2 * MOST_AT_ONCE) // 2
        letters = await self._services.database.write(outbox.claim_sweeps, turns, LEASE)
        await asyncio.gather(*map(self._sweep_one, letters))

    async def _sweep_one(self, letter: Letter) -> None:
        services, started_at = self._services, outbox.real_now()
        try:
            channel = letter.channel or await services.directory.open_dm(letter.owner_id)
            for ts in await self._poster.find_copies(letter, channel):
                if ts != letter.ts:
                    await services.slack.hurried.chat_delete(channel=channel, ts=ts)
                    services.metrics.copies_deleted.inc()
                    log.warning("Deleted a late copy of a message", extra={"letter": letter.id})
        except SlackError as error:
            log.warning("A look for late copies failed", extra={"letter": letter.id, "error": error.code})
            if letter.doubted_at and started_at - letter.doubted_at < 2 * outbox.SWEEP_WINDOW:
                return  # It is tried again when the lease ends.
        await services.database.write(outbox.finish_sweep, letter.id, started_at)
