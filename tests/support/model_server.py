"""A scriptable model server on loopback. It speaks Chat Completions, Responses, Anthropic and Gemini.

async with ModelServer() as server:
    server.script(Reply(tool_calls=[("ha_promise", {"text": "…"})]), "Filed.")
    server.respond = lambda request: Reply(f"I am {request.model}", delay=0.1)  # once the script runs out
    settings = {"model": "alpha/model-a", "providers": {"alpha": server.provider()}}
"""

import asyncio
import inspect
import json
import time
from collections import deque
from dataclasses import dataclass, field
from itertools import chain, repeat

from aiohttp import web

from tests.support.model_wires import WIRES


@dataclass
class Reply:
    text: str = ""
    tool_calls: list = field(default_factory=list)
    """(name, arguments) pairs. Arguments given as a string are sent as they are."""
    finish_reason: str | None = None
    delay: float = 0
    hold: asyncio.Event | None = None
    """Nothing is sent until this is set."""
    hold_midway: asyncio.Event | None = None
    """A stream stops halfway until this is set."""
    status: int = 200
    """With an error status, `text` is the error's message."""
    retry_after: float | None = None
    drop: bool = False
    """Closes the connection: at once, or halfway through a stream that has text."""
    ends_after: int | None = None
    """A stream ends in good order after this many events, with the rest unsent."""
    endless: bool = False
    """A stream repeats its middle event for as long as it is read."""
    body: dict | None = None
    """Sent as it is, as plain JSON, even in answer to a request for a stream."""
    chunk_size: int = 40
    chunk_delay: float = 0
    sends_usage: bool = True
    """For Chat Completions."""
    input_tokens: int = 100
    output_tokens: int = 20
    cached_tokens: int = 0
    """For Chat Completions."""
    reasoning_tokens: int = 0
    """For Chat Completions."""


@dataclass
class Request:
    path: str
    headers: dict
    """By lower-case name."""
    raw: bytes
    at: float = field(default_factory=time.monotonic)

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def model(self):
        return self.body.get("model")

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def text(self):
        """The text of every Chat Completions message."""
        contents = [message.get("content") or "" for message in self.messages]
        return "\n".join(
            content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
            for content in contents
        )


class ModelServer:
    def __init__(self, respond=None):
        self.respond = respond or (lambda request: "Hello from the model.")
        """Takes a Request and gives a Reply or a string. It may be async."""
        self.requests = []
        self.in_flight = 0
        self.most_in_flight = 0
        self._script = deque()

    async def __aenter__(self):
        app = web.Application(client_max_size=64 * 2**20)
        self._add_routes(app.router)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def provider(self, **more):
        """A `[providers.*]` table for this server."""
        return {"base_url": self.url, **more}

    def vendor_environment(self):
        """Variables that point every built-in provider here."""
        return {
            "OPENAI_BASE_URL": self.url,
            "OPENROUTER_BASE_URL": self.url,
            "OLLAMA_BASE_URL": self.url,
            "ANTHROPIC_BASE_URL": self.origin,
            "GOOGLE_GEMINI_BASE_URL": self.origin,
        } | {
            f"{name}_API_KEY": f"{name}-test-key" for name in ("OPENAI", "OPENROUTER", "ANTHROPIC", "GOOGLE")
        }

    def script(self, *replies):
        """Answers the next requests, in order."""
        self._script.extend(replies)

    async def wait_for_requests(self, count, timeout=30):
        async with asyncio.timeout(timeout):
            while len(self.requests) < count:
                await asyncio.sleep(0.01)
        return self.requests

    def _add_routes(self, router):
        router.add_post("/{path:.*}", self._handle)

    async def _handle(self, http):
        request = Request(http.path, {k.lower(): v for k, v in http.headers.items()}, await http.read())
        self.requests.append(request)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            reply = self._script.popleft() if self._script else self.respond(request)
            reply = await reply if inspect.isawaitable(reply) else reply
            return await self._send(http, request, Reply(reply) if isinstance(reply, str) else reply)
        finally:
            self.in_flight -= 1

    async def _send(self, http, request, reply):
        await asyncio.sleep(reply.delay)
        if reply.hold:
            await reply.hold.wait()
        streamed = request.body.get("stream") or "stream" in request.path
        if reply.drop and not (streamed and reply.text):
            http.transport.abort()
            return web.Response()
        if reply.body is not None:
            return web.json_response(reply.body, status=reply.status)
        if reply.status != 200:
            headers = {} if reply.retry_after is None else {"Retry-After": str(reply.retry_after)}
            error = {"message": reply.text or "Scripted failure", "type": "error", "code": reply.status}
            return web.json_response({"error": error}, status=reply.status, headers=headers)
        wire = next(wire for ending, wire in WIRES.items() if request.path.endswith(ending))(request, reply)
        if streamed:
            return await self._stream(http, reply, list(wire.events()))
        return web.json_response(wire.whole())

    async def _stream(self, http, reply, events):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(http)
        middle = len(events) // 2
        sent = chain(events[:middle], repeat(events[middle])) if reply.endless else events[: reply.ends_after]
        for index, event in enumerate(sent):
            if index == middle:
                if reply.hold_midway:
                    await reply.hold_midway.wait()
                if reply.drop:
                    http.transport.close()
                    return response
            name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            data = event if isinstance(event, str) else json.dumps(event)
            # Many at a time, or filling the socket would keep the test's own loop busy for seconds.
            copies = 100 if reply.endless and index >= middle and not reply.chunk_delay else 1
            await response.write(f"{name}data: {data}\n\n".encode() * copies)
            await asyncio.sleep(reply.chunk_delay)
        return response
