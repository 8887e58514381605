"""The MCP server on its own port: Streamable HTTP with no sessions, behind a check of the token."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib.metadata import version
from typing import Any

import uvicorn
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send
from yarl import URL

from bot.agents.address import PATH, AgentAddress
from bot.agents.calls import Calls
from bot.agents.catalog import definitions
from bot.agents.settings import AgentSettings
from bot.services import Services
from cells.actions.agents.tokens import Agent, authenticate
from cells.kit.errors import Refusal

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
LARGEST_REQUEST = 256 * 1024
BACKLOG = 2048
GRACE_SECONDS = 3
NO_TOKEN = "The token is missing, unknown, expired or revoked. `/hyperactive token new NAME` makes one."
INSTRUCTIONS = (
    "Cellbot keeps one person's promises, goals and decisions in Slack. The tools call that person "
    '"the writer", and you act for them. To ask them something, call ha_ask, and then wait_for until '
    'the status is no longer "waiting". Only an answer whose `how` is "tapped" is their approval.'
)


class AgentServer:
    def __init__(self, services: Services, address: AgentAddress) -> None:
        self._services = services
        self._settings = services.settings.agents
        self._calls = Calls(services)
        self._address = address

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        listener = _listen(self._settings.host, self._settings.port or 0)
        self._address.port = listener.getsockname()[1]
        protocol: Server[Any] = Server(
            "cellbot",
            version=version("cellbot"),
            instructions=INSTRUCTIONS,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            get_tool_input_schema=lambda _name: None,  # No argument travels in a header.
        )
        transport = StreamableHTTPSessionManager(
            protocol,
            stateless=True,
            json_response=True,
            json_cancel_on_disconnect=True,
            max_request_body_size=LARGEST_REQUEST,
        )
        names = TransportSecurityMiddleware(_allowed_names(self._settings))

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            request = Request(scope)
            refusal = await names.validate_request(request) or await self._admit(request)
            await (refusal or transport.handle_request)(scope, receive, send)

        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            backlog=BACKLOG,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        server = _EmbeddedServer(config)

        async def serve() -> None:
            async with transport.run():  # It must end in the task that it began in.
                await server.serve([listener])

        serving = asyncio.create_task(serve())
        try:
            yield
        finally:
            server.should_exit = True
            self._calls.waiters.release_all()
            await serving

    async def _admit(self, request: Request) -> Response | None:
        if request.url.path.rstrip("/") != PATH:
            return JSONResponse({"error": f"Cellbot serves MCP at {PATH}."}, 404)
        request.state.agent = await self._agent_of(request)
        if request.state.agent is None:
            body = {"error": "invalid_token", "error_description": NO_TOKEN}
            return JSONResponse(body, 401, {"WWW-Authenticate": 'Bearer realm="cellbot"'})
        return None

    async def _agent_of(self, request: Request) -> Agent | None:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        return await authenticate(self._services.core, secret.strip()) if scheme.lower() == "bearer" else None

    async def _list_tools(self, ctx: ServerRequestContext[Any, Any], _: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(definitions(_agent_in(ctx).token.only_asks).values()))

    async def _call_tool(
        self, ctx: ServerRequestContext[Any, Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in definitions(only_asks=False):
            raise MCPError(types.INVALID_PARAMS, f"There is no tool named {params.name[:60]!r}.")
        return await self._calls.run(_agent_in(ctx), params.name, params.arguments or {})


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The bot has its own handlers."""
        yield


def _agent_in(ctx: ServerRequestContext[Any, Any]) -> Agent:
    assert ctx.request is not None
    agent: Agent = ctx.request.state.agent
    return agent


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise Refusal(f"Can't listen for agents on {host}:{port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each reply waits 40 ms for an ACK.
    return listener


def _allowed_names(settings: AgentSettings) -> TransportSecuritySettings:
    """No web page may call it. On loopback, the Host header is checked too, against DNS rebinding."""
    public = URL(settings.url).host_subcomponent if settings.url else None
    hosts = [name + port for name in filter(None, (*LOOPBACK, public)) for port in ("", ":*")]
    return TransportSecuritySettings(
        validate_host=settings.host in (*LOOPBACK, "::1"),
        allowed_hosts=hosts,
        allowed_origins=[f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts],
    )
