"""An agent on the MCP SDK's own client, and `cellbot ask` as a process."""

import asyncio
import os
import re
import secrets
import socket
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.forking import fork_cellbot

ALWAYS_AWAKE = {"quiet_hours": ""}


def free_port():
    """Below the ports that the system hands out, or a connection could take it before the bot does."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


@dataclass
class Agent:
    url: str
    token: str

    @classmethod
    async def of(cls, user, typed="ci"):
        """Makes a token as its owner would, and reads the lines to paste."""
        return cls.shown_in(await user.command(f"/hyperactive token new {typed}"))

    @classmethod
    def shown_in(cls, shown):
        return cls(
            *re.search(r"CELLBOT_AGENT_URL=(\S+)\s+export CELLBOT_AGENT_TOKEN=(\w+)", shown.text).groups()
        )

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    @asynccontextmanager
    async def client(self, **options):
        async with (
            httpx2.AsyncClient(headers=self.headers, timeout=70) as http,
            Client(streamable_http_client(self.url, http_client=http), **options) as client,
        ):
            yield client

    async def attempt(self, tool, **arguments):
        async with self.client() as client:
            return await client.call_tool(tool, arguments)

    async def call(self, tool, **arguments):
        """The result, which the client has checked against the tool's output schema."""
        result = await self.attempt(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.attempt(tool, **arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text

    async def status(self, **headers):
        """The HTTP status of a ping."""
        async with httpx2.AsyncClient() as http:
            ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
            headers = self.headers | {"Accept": "application/json, text/event-stream"} | headers
            return (await http.post(self.url, json=ping, headers=headers)).status_code

    async def script(self, *arguments, start=fork_cellbot):
        variables = {"CELLBOT_AGENT_URL": self.url, "CELLBOT_AGENT_TOKEN": self.token}
        pipe = asyncio.subprocess.PIPE
        return await start("ask", *arguments, env=os.environ | variables, stdout=pipe, stderr=pipe)


async def ending_of(script):
    """Its exit code and what it printed."""
    printed, _ = await asyncio.wait_for(script.communicate(), 90)
    return script.returncode, printed.decode().strip()
