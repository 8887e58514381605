"""Socket Mode: the bot's open connections, and envelopes over them."""

import asyncio
import uuid
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from bot.sandbox.changes import Changes
from bot.sandbox.tickets import TicketErrors, Tickets
from bot.sandbox.wire import APP_ID, ApiError, Json

_MOST_CONNECTIONS = 10


@dataclass(eq=False, slots=True)
class _Connection:
    socket: web.WebSocketResponse
    request: web.Request
    silent: bool = False
    retiring: bool = False


class Sockets:
    def __init__(self, changes: Changes) -> None:
        self.tickets: Tickets[None] = Tickets(
            30, 1, TicketErrors("invalid_ticket", "expired_ticket", "used_ticket")
        )
        self.opened = 0
        """How many connections there have ever been."""
        self._changes = changes
        self._connections: list[_Connection] = []
        self._waiting: dict[str, asyncio.Future[Json]] = {}
        self._turn = 0

    @property
    def live(self) -> int:
        """How many connections would answer now."""
        return sum(not each.silent and not each.retiring for each in self._connections)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        try:
            self.tickets.use(request.query.get("ticket", ""))
        except ApiError as error:
            raise web.HTTPUnauthorized(text=error.code) from error
        socket = web.WebSocketResponse(autoping=False, compress=False, timeout=1)
        await socket.prepare(request)
        if len(self._connections) == _MOST_CONNECTIONS:
            await socket.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            await socket.close()
            return socket
        connection = _Connection(socket, request)
        self._connections.append(connection)
        self.opened += 1
        self._changes.bump()
        try:
            await self._listen(connection)
        except ConnectionError:
            pass  # A bot that is killed says no goodbye.
        finally:
            self._connections.remove(connection)
            self._changes.bump()
        return socket

    async def send(self, kind: str, payload: Json, retry: int) -> Json:
        """Gives the payload to one connection and waits for its acknowledgement, however long that takes."""
        usable = [each for each in self._connections if not each.retiring]
        if not usable:
            raise ConnectionError("the bot is not connected")
        self._turn += 1
        connection = usable[self._turn % len(usable)]
        envelope_id = str(uuid.uuid4())
        envelope: Json = {"envelope_id": envelope_id, "type": kind, "payload": payload}
        envelope["accepts_response_payload"] = kind != "events_api"
        if kind == "events_api":
            envelope |= {"retry_attempt": retry, "retry_reason": "timeout" if retry else ""}
        answer = self._waiting[envelope_id] = asyncio.Future[Json]()
        try:
            if not connection.silent:
                await connection.socket.send_json(envelope)
            return await answer
        finally:
            del self._waiting[envelope_id]

    def drop(self) -> None:
        """Cuts every connection without a word."""
        for connection in self._connections:
            connection.retiring = True
            if transport := connection.request.transport:
                transport.abort()

    def go_silent(self) -> None:
        """Leaves the present connections open, but nothing passes over them any more, not even a pong."""
        for connection in self._connections:
            connection.silent = True

    async def refresh(self) -> None:
        """Asks the bot to reconnect, as Slack does every few hours."""
        for connection in list(self._connections):
            connection.retiring = True
            await connection.socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def _listen(self, connection: _Connection) -> None:
        await connection.socket.send_json(
            {
                "type": "hello",
                "num_connections": len(self._connections),
                "connection_info": {"app_id": APP_ID},
            }
        )
        async for frame in connection.socket:
            if connection.silent:
                continue
            if frame.type is WSMsgType.PING:
                await connection.socket.pong(frame.data)
            elif frame.type is WSMsgType.TEXT:
                ack = frame.json()
                answer = self._waiting.get(ack.get("envelope_id"))
                if answer and not answer.done():
                    answer.set_result(ack.get("payload") or {})
