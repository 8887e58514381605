"""`/healthz` is 200 only while the bot can do its work."""

import asyncio
from types import SimpleNamespace

import aiohttp
import pytest
from sqlalchemy import event
from sqlmodel import select

from bot.sandbox import Fault
from storage.tables.home import Ticket

pytestmark = pytest.mark.faulty
WELL = (200, {"ok": True, "slack": True, "database": True})


async def health(bot):
    async with aiohttp.request("GET", f"http://127.0.0.1:{bot.port}/healthz") as response:
        return response.status, await response.json()


async def test_a_database_that_can_be_read_but_not_written(start_bot):
    bot = await start_bot(port=0)
    database = bot.services.database
    switch = "PRAGMA query_only = {}" if database.is_sqlite else "SET default_transaction_read_only = {}"
    read_only = "ON"

    @event.listens_for(database.engine, "checkout")
    def set_mode(connection, *_):
        connection.cursor().execute(switch.format(read_only))
        connection.commit()

    assert await health(bot) == (503, {"ok": False, "slack": True, "database": False})
    read_only = "OFF"
    assert await health(bot) == WELL
    assert await database.read(lambda session: session.exec(select(Ticket)).all()) == []


@pytest.mark.parametrize("http", [False, True])
async def test_a_revoked_token_shows_though_nobody_uses_the_bot(start_bot, sandbox, http):
    bot = await start_bot(port=0, http=http)
    assert await health(bot) == WELL
    sandbox.workspace.app.is_revoked = True
    refused = (503, {"ok": False, "slack": False, "database": True})
    assert await health(bot) == refused
    sandbox.faults.add("auth.test", Fault.SERVER_ERROR)
    assert await health(bot) == refused
    sandbox.workspace.app.is_revoked = False
    assert await health(bot) == WELL


async def test_a_passing_fault_of_slacks_is_not_ours(start_bot, sandbox):
    bot = await start_bot(port=0)
    sandbox.faults.add("auth.test", Fault.SERVER_ERROR)
    assert await health(bot) == WELL
    assert sandbox.faults.fired


async def test_callers_share_a_try(start_bot, sandbox):
    bot = await start_bot(port=0)
    await asyncio.gather(*(health(bot) for _ in range(50)))
    assert sandbox.log.counts["auth.test"] < 25


async def test_it_is_served_beside_a_kubernetes_service(spawn_bot, monkeypatch, unused_tcp_port, tmp_path):
    monkeypatch.setenv("CELLBOT_PORT", "tcp://10.0.0.11:80")
    monkeypatch.setenv("CELLBOT_SERVICE_HOST", "10.0.0.11")
    (tmp_path / "cellbot.toml").write_text(f"port = {unused_tcp_port}")
    await spawn_bot()
    assert await health(SimpleNamespace(port=unused_tcp_port)) == WELL
