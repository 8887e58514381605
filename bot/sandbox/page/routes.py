"""The page's addresses: its files, a long poll for what it shows, and its acts."""

import asyncio
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.client import Client, NotPossible
from bot.sandbox.delivery import Unanswered
from bot.sandbox.page.acts import Acts
from bot.sandbox.page.snapshot import Snapshot
from bot.sandbox.wire import ApiError
from bot.sandbox.workspace import Workspace

_STATIC = Path(__file__).parents[1] / "static"
_POLL_SECONDS = 25
_GATHER_SECONDS = 0.02
_POLICY = "default-src 'self'; img-src 'self' https:; style-src-attr 'unsafe-inline'; frame-ancestors 'none'"


class DemoPage:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/", self._index),
            web.get("/archives/{channel}/{message}", self._index),
            web.static("/static", _STATIC),
            web.get("/page/{user}/state", _explaining(self._state)),
            web.post("/page/{user}/upload", _explaining(self._upload)),
            web.post("/page/{user}/{act}", _explaining(self._act)),
        ]

    async def _index(self, _request: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def _state(self, request: web.Request) -> web.Response:
        """Answers at once if the page is behind, else when something changes."""
        context, since = request.query.get("context"), int(request.query.get("since", -1))
        if context == self._snapshot(request).context:
            await self._workspace.changes.wait(since, _POLL_SECONDS)
            await asyncio.sleep(_GATHER_SECONDS)
        snapshot = self._snapshot(request)
        return web.json_response(snapshot.take(since if context == snapshot.context else -1))

    async def _upload(self, request: web.Request) -> web.Response:
        name = ApiArguments(dict(request.query)).required("name")
        file = Client(self._workspace, request.match_info["user"]).upload(name, await request.read())
        return web.json_response({"id": file.id, "name": file.name})

    async def _act(self, request: web.Request) -> web.Response:
        args = ApiArguments(dict(await request.json()))
        await Acts(self._workspace, request.match_info["user"], args).perform(request.match_info["act"])
        return web.json_response({})

    def _snapshot(self, request: web.Request) -> Snapshot:
        return Snapshot(self._workspace, self._workspace.directory.person(request.match_info["user"]))


def _explaining(handler: Handler) -> Handler:
    """Turns what could not be done into a sentence for the page to show."""

    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            return await handler(request)
        except (NotPossible, Unanswered, ApiError, ValueError) as error:
            return web.json_response({"error": str(error)}, status=400)

    return handle
