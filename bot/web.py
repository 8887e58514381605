"""The bot's own HTTP routes: `/healthz`, `/metrics` and, without Socket Mode, `/slack/events`."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_sdk.signature import SignatureVerifier

from bot.health import HealthCheck
from bot.manifest import EVENTS_PATH
from bot.services import Services
from bot.slack.payloads import is_well_formed
from bot.slack.socket_mode import Socket
from cells.kit.errors import Refusal

NOT_FROM_SLACK = "That is not a request from Slack."
UNREADABLE = (ValueError, TypeError, AttributeError, LookupError, RecursionError)
"""Bolt parses a body and reads its fields before any check, and raises whatever it meets."""


class WebServer:
    def __init__(self, services: Services, app: AsyncApp, socket: Socket | None) -> None:
        self._services = services
        self._app = app
        self._health_check = HealthCheck(services, socket)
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
            bolt_request = await to_bolt_request(request)
        except UNREADABLE:
            return web.Response(status=400, text=NOT_FROM_SLACK)
        if bolt_request.body.get("ssl_check") == "1":  # Slack's test of the certificate may be unsigned.
            return web.Response()
        if not self._is_signed(request, bolt_request.raw_body):
            return web.json_response({"error": "invalid request"}, status=401)
        if not is_well_formed(bolt_request.body):
            return web.Response(status=400, text=NOT_FROM_SLACK)
        return await to_aiohttp_response(await self._app.async_dispatch(bolt_request))

    def _is_signed(self, request: web.Request, body: str) -> bool:
        verifier = SignatureVerifier(self._services.slack.credentials.signing_secret or "")
        try:
            return verifier.is_valid_request(body, dict(request.headers))
        except (ValueError, TypeError, OverflowError):  # The time is no number, or the signature not ASCII.
            return False

    async def _health(self, _request: web.Request) -> web.Response:
        checks = await self._health_check.run()
        healthy = all(checks.values())
        return web.json_response({"ok": healthy, **checks}, status=200 if healthy else 503)

    async def _metrics(self, _request: web.Request) -> web.Response:
        await self._health_check.run()
        body = generate_latest(self._services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})
