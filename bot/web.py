"""The bot's own HTTP routes: `/healthz`, `/metrics` and, without Socket Mode, `/slack/events`."""

import asyncio

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from sqlalchemy.exc import SQLAlchemyError

from bot.manifest import EVENTS_PATH
from bot.services import Services
from bot.slack.socket_mode import Socket
from cells.kit.errors import Refusal
from storage.outbox import count_open

DATABASE_SECONDS = 3


class WebServer:
    def __init__(self, services: Services, app: AsyncApp, socket: Socket | None) -> None:
        self._services = services
        self._app = app
        self._socket = socket
        routes = web.Application()
        routes.router.add_get("/healthz", self._health)
        routes.router.add_get("/metrics", self._metrics)
        if socket is None:
            routes.router.add_post(EVENTS_PATH, self._slack_request)
        self._runner = web.AppRunner(routes, access_log=None, shutdown_timeout=3)

    async def open(self, host: str, port: int) -> int:
        """Gives the port that it listens on."""
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise Refusal(f"Can't listen on {host}:{port}: {error.strerror}.") from error
        return int(self._runner.addresses[0][1])

    async def close(self) -> None:
        await self._runner.cleanup()

    async def _slack_request(self, request: web.Request) -> web.Response:
        try:
            bolt_request = await to_bolt_request(
                request
            )  # Bolt parses a body before it checks the signature.
        except ValueError:
            return web.Response(status=400, text="That is not a request from Slack.")
        return await to_aiohttp_response(await self._app.async_dispatch(bolt_request))

    async def _health(self, _request: web.Request) -> web.Response:
        checks = await self._check()
        healthy = all(checks.values())
        return web.json_response({"ok": healthy, **checks}, status=200 if healthy else 503)

    async def _metrics(self, _request: web.Request) -> web.Response:
        await self._check()
        body = generate_latest(self._services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _check(self) -> dict[str, bool]:
        metrics = self._services.metrics
        connected = self._socket is None or await self._socket.is_connected()
        metrics.connected.set(connected)
        try:
            metrics.outbox.set(
                await asyncio.wait_for(self._services.database.read(count_open), DATABASE_SECONDS)
            )
        except (SQLAlchemyError, TimeoutError):
            return {"slack": connected, "database": False}
        return {"slack": connected, "database": True}
