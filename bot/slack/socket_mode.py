"""Keeps one live Socket Mode connection."""

import asyncio
import logging
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.web.async_client import AsyncWebClient
from tenacity import retry, retry_if_exception_type, wait_exponential

from bot.slack.api import Slack, SlackError

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
CHECKS_BEFORE_REPLACING = 3
"""Leaves slack-sdk the time for the reconnect that Slack asks for every few hours."""
CONNECT_SECONDS = 15
CLOSE_SECONDS = 2
LONGEST_BACKOFF_SECONDS = 30


class _Handler(AsyncSocketModeHandler):
    bot_user_id: str

    async def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        try:
            # Slack echoes each DM that we post. Bolt would ignore it too, but only after most of its work.
            if req.type == "events_api" and req.payload.get("event", {}).get("user") == self.bot_user_id:
                await client.send_socket_mode_response({"envelope_id": req.envelope_id})
            else:
                await super().handle(client, req)
        except ConnectionResetError:
            # Any stop or reconnect can cause this, and Slack sends an unacknowledged event again.
            log.warning("The connection closed before a request was acknowledged")


class Socket:
    """slack-sdk retries one spent address for ever, and can hang on a silent peer: we replace its client."""

    def __init__(self, app: AsyncApp, slack: Slack, ping_seconds: float) -> None:
        self._app = app
        self._slack = slack
        self._ping_seconds = ping_seconds
        self._handler: AsyncSocketModeHandler | None = None
        self._keeper: asyncio.Task[None] | None = None

    async def is_connected(self) -> bool:
        return self._handler is not None and await self._handler.client.is_connected()

    async def open(self) -> None:
        """Raises `SlackError` or `TimeoutError` if the first connection can't be made."""
        await self._connect()
        self._keeper = asyncio.create_task(self._keep_alive())

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await self._disconnect()

    async def _connect(self) -> None:
        credentials = self._slack.credentials
        ticket = await self._slack.client.apps_connections_open(app_token=credentials.app_token or "")
        self._handler = _Handler(
            self._app,
            credentials.app_token,
            web_client=AsyncWebClient(base_url=credentials.api_url, session=self._slack.session),
            ping_interval=self._ping_seconds,
        )
        self._handler.bot_user_id = self._slack.identity.user_id
        self._handler.client.proxy = self._handler.client.web_client.proxy = self._slack.client.proxy
        self._handler.client.default_auto_reconnect_enabled = False
        self._handler.client.wss_uri = ticket["url"]
        await asyncio.wait_for(self._handler.client.connect(), CONNECT_SECONDS)  # type: ignore[no-untyped-call]

    async def _disconnect(self) -> None:
        if handler := self._handler:
            self._handler = None
            with suppress(TimeoutError):
                await asyncio.wait_for(handler.client.close(), CLOSE_SECONDS)  # type: ignore[no-untyped-call]
            handler.client.message_processor.cancel()
            await handler.client.aiohttp_client_session.close()

    async def _keep_alive(self) -> None:
        while True:
            missed = 0
            while missed < CHECKS_BEFORE_REPLACING:
                await asyncio.sleep(CHECK_SECONDS)
                missed = 0 if await self.is_connected() else missed + 1
            log.warning("The Socket Mode connection was lost or went silent; replacing it")
            await self._reconnect()
            log.info("The Socket Mode connection was replaced")

    @retry(
        retry=retry_if_exception_type((SlackError, TimeoutError)),
        wait=wait_exponential(max=LONGEST_BACKOFF_SECONDS),
    )
    async def _reconnect(self) -> None:
        try:
            await self._disconnect()
            await self._connect()
        except (SlackError, TimeoutError) as error:
            log.warning("Could not reconnect to Slack", extra={"error": getattr(error, "code", "timeout")})
            raise
