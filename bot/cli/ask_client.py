"""The MCP client behind `cellbot ask`. Each call connects afresh, so it outlasts a restart of the bot."""

import asyncio
import logging
import math
import re
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_delay, wait_fixed

ONE_WAIT_SECONDS = 25
"""Proxies often close a connection that has been silent for 30 s."""
CALL_SECONDS = 15
PATIENCE_SECONDS = 10
"""For filing and for withdrawing. A wrong address should not take the whole wait to fail."""
RETRY_SECONDS = 0.5
EXPIRY_MARGIN_SECONDS = 5
OPEN_QUESTION = "It takes an answer in words, which never exits with 0. For buttons, add --options Yes,No."


class AskFailed(Exception):
    pass


class _Unreachable(AskFailed):
    pass


def ask_and_wait(url: str, token: str, card: dict[str, Any], seconds: float) -> dict[str, Any]:
    """The card as it ended. It expires by itself if this process is killed."""
    if not re.match(r"https?://", url):
        raise AskFailed("CELLBOT_AGENT_URL must be an address such as http://127.0.0.1:8766/mcp.")
    if not re.fullmatch(r"cbt_\w+", token, re.ASCII):
        raise AskFailed("CELLBOT_AGENT_TOKEN is not a token of Cellbot's, which starts with cbt_.")
    logging.disable()  # The SDK logs a traceback for each try that fails.

    async def until_stopped() -> dict[str, Any]:
        asking, loop = asyncio.create_task(_Bot(url, token).ask(card, seconds)), asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(asking.cancel))
        return await asking

    with suppress(asyncio.CancelledError):
        return asyncio.run(until_stopped())
    raise KeyboardInterrupt


@dataclass(frozen=True)
class _Bot:
    url: str
    token: str

    async def ask(self, card: dict[str, Any], seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds
        life = math.ceil(seconds) + EXPIRY_MARGIN_SECONDS
        asking = card | {"never_settle": True, "expires_in": life, "request_key": uuid4().hex}
        result = await self._insist("ha_ask", asking)
        which = {"card": result["card"]}
        held = f" It is held until {result['goes_out_at']}." if "goes_out_at" in result else ""
        print(f"Asked in Slack, as card #{result['card']}.{held}", file=sys.stderr, flush=True)
        if not result.get("options"):
            print(OPEN_QUESTION, file=sys.stderr, flush=True)
        try:
            while result["status"] == "waiting" and (left := deadline - time.monotonic()) > 0:
                with suppress(_Unreachable):
                    waiting = self._call("wait_for", which | {"seconds": min(left, ONE_WAIT_SECONDS)})
                    result = await asyncio.shield(waiting)  # The MCP client can swallow a stop.
                if result["status"] == "waiting":
                    await asyncio.sleep(RETRY_SECONDS)
        except (asyncio.CancelledError, AskFailed):
            with suppress(AskFailed):
                await self._call("ha_withdraw", which)
            raise
        return await self._insist("ha_withdraw", which) if result["status"] == "waiting" else result

    async def _insist(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_Unreachable),
            stop=stop_after_delay(PATIENCE_SECONDS),
            wait=wait_fixed(RETRY_SECONDS),
            reraise=True,
        )
        return await retrying(self._call, tool, arguments)

    async def _call(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        statuses: list[int] = []

        async def note(response: httpx2.Response) -> None:
            statuses.append(response.status_code)

        headers, limit = {"Authorization": f"Bearer {self.token}"}, CALL_SECONDS + arguments.get("seconds", 0)
        try:
            async with (
                asyncio.timeout(limit),
                httpx2.AsyncClient(headers=headers, timeout=limit, event_hooks={"response": [note]}) as http,
                Client(streamable_http_client(self.url, http_client=http)) as client,
            ):
                result = await client.call_tool(tool, arguments)
        except Exception as error:
            if 401 in statuses:
                raise AskFailed(
                    "Cellbot refused CELLBOT_AGENT_TOKEN: it is unknown, expired or revoked."
                ) from error
            said = f" It gave HTTP {statuses[-1]}." if statuses else ""
            raise _Unreachable(f"Cellbot doesn't answer at CELLBOT_AGENT_URL.{said}") from error
        if result.is_error:
            raise AskFailed(
                " ".join(part.text for part in result.content if isinstance(part, types.TextContent))
            )
        return dict(result.structured_content)
