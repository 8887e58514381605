"""The sandbox as a whole: one loopback server for the Web API, Socket Mode and the page."""

from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.api import files
from bot.sandbox.api.gateway import Gateway
from bot.sandbox.api.rates import Rates
from bot.sandbox.client import Client
from bot.sandbox.directory import SLACK
from bot.sandbox.faults import Faults
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.page.routes import DemoPage
from bot.sandbox.wire import Json
from bot.sandbox.workspace import Workspace

_LOOPBACK = "127.0.0.1"
_LARGEST_BODY = 64 * 1024 * 1024


class Sandbox:
    """Slack, for the app that `manifest` describes.

    With a `state_file`, messages, files, people and the clock's offset outlive the process.
    """

    def __init__(self, manifest: Json, *, state_file: Path | None = None, rate_limits: bool = True) -> None:
        self.workspace = workspace = Workspace(manifest, state_file)
        self.bot_token = workspace.app.bot_token
        self.app_token = workspace.app.app_token
        self.signing_secret = workspace.app.signing_secret
        self.clock = workspace.clock
        self.log = workspace.log
        self.sockets = workspace.sockets
        self.delivery = workspace.delivery
        self.faults = Faults()
        self.rates = Rates(rate_limits)
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.2)

    @property
    def url(self) -> str:
        """The page's address."""
        return self.workspace.url

    @property
    def api_url(self) -> str:
        """The Web API's base, for `SLACK_API_URL`."""
        return f"{self.url}api/"

    def client(self, user_id: str) -> Client:
        return Client(self.workspace, user_id)

    def deliver_over_http(self, request_url: str | None) -> None:
        """Sends signed requests to the bot's `/slack/events` from now on. None goes back to the sockets."""
        self.delivery.request_url = request_url

    def post_notice(self, channel_id: str, text: str) -> SandboxMessage:
        """A message from Slack itself, which looks like a person's."""
        return self.workspace.post(SandboxMessage(channel_id, SLACK.id, text))

    async def redirect_downloads(self) -> None:
        """From now on files come from a second origin that wants the token too, as on Enterprise Grid."""
        await web.TCPSite(self._runner, _LOOPBACK, 0).start()
        self.workspace.files.origin_url = f"http://{_LOOPBACK}:{self._runner.addresses[-1][1]}"

    async def start(self, port: int = 0) -> None:
        """Listens on loopback, on any free port if `port` is 0. Raises OSError if the port is taken."""
        await self._runner.setup()
        await web.TCPSite(self._runner, _LOOPBACK, port, backlog=1024).start()
        self.workspace.url = f"http://{_LOOPBACK}:{self._runner.addresses[0][1]}/"

    async def stop(self) -> None:
        self.sockets.drop()
        await self._runner.cleanup()
        await self.workspace.tasks.cancel()
        await self.delivery.close()
        self.workspace.archive.close()

    def _application(self) -> web.Application:
        gateway = Gateway(self.workspace, self.faults, self.rates)
        application = web.Application(middlewares=[_only_from_here], client_max_size=_LARGEST_BODY)
        application.add_routes(
            [
                web.get("/api/{method}", gateway.call),
                web.post("/api/{method}", gateway.call),
                web.post("/respond/{key}", gateway.call_response_url),
                web.get("/link", self.sockets.serve),
                web.post("/upload/{id}", partial(files.receive_upload, self.workspace)),
                web.get("/files-pri/{id}/{name}", partial(files.download_private, self.workspace)),
                web.get("/files/{id}/{name}", partial(files.download, self.workspace)),
                *DemoPage(self.workspace).routes(),
            ]
        )
        application.on_response_prepare.append(_add_headers)
        return application


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    # An uploaded file must never be taken for a script, nor an old script outlive an upgrade.
    response.headers.update({"X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"})


@web.middleware
async def _only_from_here(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps other sites out: a browser can be made to call loopback, but not to lie in these headers."""
    is_local = request.host.rsplit(":", 1)[0] in (_LOOPBACK, "localhost")
    if not is_local or request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The sandbox answers only its own page, on this machine.")
    return await handler(request)
