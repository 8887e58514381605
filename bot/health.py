"""Whether the bot can do its work: hear Slack, speak to it, and store what it is told."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from bot.services import Services
from bot.slack.api import TOKEN_REFUSED, SlackError
from bot.slack.socket_mode import Socket
from storage.once import prove_writable
from storage.outbox import count_open

log = logging.getLogger(__name__)

PROBE_SECONDS = 3
PROBE_GAP_SECONDS = 0.25


class _Probe:
    """Callers share one spaced try, so that however often they ask, no tries pile up behind a slow one."""

    def __init__(self, services: Services, attempt: Callable[[], Awaitable[None]]) -> None:
        self._background = services.background
        self._attempt = attempt
        self._running: asyncio.Task[object] | None = None
        self._next_at = 0.0

    async def ends_in_time(self) -> bool:
        if self._running is None or self._running.done():
            self._running = self._background.spawn(self._run(), interruptible=True)
        done, _ = await asyncio.wait([self._running], timeout=PROBE_SECONDS)
        return bool(done)

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        await asyncio.sleep(self._next_at - loop.time())
        self._next_at = loop.time() + PROBE_GAP_SECONDS
        await self._attempt()


class HealthCheck:
    def __init__(self, services: Services, socket: Socket | None) -> None:
        self._services = services
        self._socket = socket
        self._has_token = True
        self._can_write = True
        self._token_probe = _Probe(services, self._try_token)
        self._write_probe = _Probe(services, self._try_write)

    async def run(self) -> dict[str, bool]:
        """Brings the gauges of `/metrics` up to date too."""
        _, write_ended = await asyncio.gather(
            self._token_probe.ends_in_time(), self._write_probe.ends_in_time()
        )
        slack = self._has_token and (self._socket is None or await self._socket.is_connected())
        self._services.metrics.connected.set(slack)
        return {"slack": slack, "database": write_ended and self._can_write}

    async def _try_token(self) -> None:
        """A failure that says nothing about the token leaves the last verdict standing."""
        try:
            await self._services.slack.hurried.auth_test()
        except SlackError as error:
            if error.code in TOKEN_REFUSED and self._has_token:
                log.warning("Slack no longer takes SLACK_BOT_TOKEN", extra={"error": error.code})
                self._has_token = False
        else:
            self._has_token = True

    async def _try_write(self) -> None:
        database, written = self._services.database, False
        with suppress(SQLAlchemyError):
            self._services.metrics.outbox.set(await database.read(count_open))
            await database.write(prove_writable)
            written = True
        self._can_write = written
