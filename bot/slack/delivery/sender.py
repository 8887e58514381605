"""The loop that claims letters, carries them all at once, and records the outcomes in batches."""

import asyncio
import logging
import time
from contextlib import suppress

from sqlmodel import Session

from bot.services import Services
from bot.slack.api import NO_REPLY, SlackError
from bot.slack.api.pacing import POST, UPDATE
from bot.slack.delivery.attempts import Attempt, Failed, Outcome
from bot.slack.delivery.poster import Poster
from bot.slack.delivery.store import DeliveryStore
from storage.outbox import BacklogRoom

log = logging.getLogger(__name__)

MOST_IN_FLIGHT = 500
MOST_OF_BACKLOGS = 2
"""In one claim. Letters are drawn while the writer is held, and other people wait for that."""
BUSY_SECONDS = 5
"""For so long after a request, bulk goes in small batches with rests between, and holds up no reply."""
BUSY_BATCH = 8
BUSY_REST_SECONDS = 0.02


class Sender:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster
        self._store = DeliveryStore(services)
        self._wake = services.database.outbox_changed
        self._in_flight: set[asyncio.Task[None]] = set()
        self._ended: list[tuple[Attempt, Outcome]] = []
        self._stopping = False
        self._loop: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._loop = asyncio.create_task(self._run())

    async def wake(self) -> None:
        """For another process's letter, an ended back-off, or a letter that waits for a turn at Slack."""
        self._wake.set()

    async def stop(self) -> None:
        """Claims no more, and records what is in flight: the next process then has nothing to doubt."""
        self._stopping = True
        self._wake.set()
        if self._loop:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._loop, self._store.lease.total_seconds())

    async def _run(self) -> None:
        while not self._stopping or self._in_flight or self._ended:
            self._wake.clear()
            try:
                await self._turn()
            except Exception:
                self._services.metrics.errors.inc()
                log.exception("The outbox could not be reached")
                await asyncio.sleep(1)
                continue
            if not self._stopping or self._in_flight:
                await self._wake.wait()

    async def _turn(self) -> None:
        is_busy = time.monotonic() - self._services.metrics.last_request_at < BUSY_SECONDS
        batch = BUSY_BATCH if is_busy and not self._stopping else MOST_IN_FLIGHT
        ended = self._ended[:batch]
        room = 0 if self._stopping else min(batch, MOST_IN_FLIGHT - len(self._in_flight))
        # Only what can go now is claimed, so that a reply is never stuck behind claimed bulk.
        pacer = self._services.slack.pacer
        most_later = min(room, MOST_OF_BACKLOGS)
        later_posts = BacklogRoom(pacer.spare_turns(POST, most_later), pacer.crowded_channels())
        later_edits = BacklogRoom(pacer.spare_turns(UPDATE, most_later))
        posts, edits = pacer.free_turns(POST, room), pacer.free_turns(UPDATE, room)

        def record_and_claim(session: Session) -> list[Attempt]:
            if ended:
                self._store.record(session, ended)
            return self._store.claim(session, posts, edits, later_posts, later_edits)

        attempts = await self._services.database.write(record_and_claim)
        del self._ended[: len(ended)]
        for attempt in attempts:
            task = asyncio.create_task(self._carry(attempt))
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
            if is_busy:
                await asyncio.sleep(0)
        if max(len(ended), len(attempts)) >= batch:
            self._wake.set()
            await asyncio.sleep(BUSY_REST_SECONDS if is_busy else 0)

    async def _carry(self, attempt: Attempt) -> None:
        try:
            outcome = await self._poster.carry(attempt)
        except Exception:
            log.exception("A letter could not be carried", extra={"letter": attempt.letter.id})
            outcome = Failed(SlackError(NO_REPLY), may_have_posted=not attempt.letter.edits_ts)
        self._services.metrics.letters.labels(type(outcome).__name__.lower()).inc()
        self._in_flight.discard(asyncio.current_task())
        self._ended.append((attempt, outcome))
        self._wake.set()
