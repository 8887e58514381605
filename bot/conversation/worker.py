"""Claims turns from the inbox, and keeps each one's lease alive while it is answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from bot.services import Services
from cells.kit.slots import working_for
from storage import inbox
from storage.lease import LeaseLost, with_heartbeat
from storage.tables.conversation import Turn

log = logging.getLogger(__name__)

MOST_AT_ONCE = 64
LONGEST_BACKOFF_SECONDS = 60


class Worker:
    def __init__(self, services: Services, answer: Callable[[Turn], Awaitable[None]]) -> None:
        self._database = services.database
        self._background = services.background
        self._answer = answer
        self._lease = timedelta(seconds=2 * services.settings.slack.timeout_seconds)
        self._running = 0
        self._claiming = asyncio.Lock()
        self._is_woken = False

    def wake(self) -> None:
        """A burst of messages is met by one look at the inbox, not by one for each."""
        if not self._is_woken:
            self._is_woken = True
            with working_for(None):  # It claims everyone's turns, whoever woke it.
                self._background.spawn(self.take_turns(), interruptible=True)

    async def take_turns(self) -> None:
        async with self._claiming:
            self._is_woken = False
            room = MOST_AT_ONCE - self._running
            if not room or not await self._database.read(inbox.has_work):
                return
            for turn in await self._database.write(inbox.claim, room, self._lease):
                self._running += 1
                self._background.spawn(self._serve(turn))

    async def _serve(self, turn: Turn) -> None:
        try:
            with working_for((turn.team_id, turn.owner_id)):
                await with_heartbeat(
                    self._answer(turn), partial(self._renew, turn), self._lease.total_seconds() / 4
                )
        except LeaseLost:
            log.warning("A turn is no longer ours to answer", extra={"turn": turn.id})
        except asyncio.CancelledError:
            await self._release(turn, 0)  # We are stopping: the next process need not wait out the lease.
            raise
        except Exception:
            await self._release(turn, min(2**turn.attempts, LONGEST_BACKOFF_SECONDS))
            raise
        finally:
            self._running -= 1
        self.wake()

    async def _renew(self, turn: Turn) -> None:
        with suppress(LeaseLost):  # The turn finds that out itself, before it next changes anything.
            await self._database.write(inbox.renew, turn, self._lease)

    async def _release(self, turn: Turn, seconds: float) -> None:
        with suppress(LeaseLost):
            await self._database.write(inbox.release, turn, timedelta(seconds=seconds))
