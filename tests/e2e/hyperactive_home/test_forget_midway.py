"""`forget` while a model is still at work for the person."""

import asyncio

import pytest

from storage.forget import owned_tables, rows_of
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL, eventually


@pytest.fixture
async def server():
    async with ModelServer() as server:
        yield server


async def tables_left(bot, person):
    """Stops the bot first, so that all it had under way has ended."""
    key = (bot.services.slack.identity.team_id, person.id)
    await bot.stop()
    with bot.services.database.transaction() as session:
        return {table.name for table in owned_tables() if rows_of(session, table, *key)}


async def test_a_running_panel_stores_nothing_more_and_its_calls_still_count(start_bot, server, ada):
    models, later = PanelModels(server), asyncio.Event()
    models.report = Reply("A view.", hold=later)
    bot = await start_bot(**models.settings(), daily_model_calls=4)
    await ada.command(f"/storm Ship it? {TWO_SEATS}", channel=GENERAL, wait=False)
    await eventually(lambda: server.in_flight == 2)
    await ada.forget()
    later.set()
    await eventually(lambda: server.in_flight == 0)

    assert "you have 1 left" in (await ada.command(f"/storm Again? {TWO_SEATS}")).text
    assert await tables_left(bot, ada) == {"allowance"}
    assert models.asked("verdict") == []


async def test_a_running_turn_files_and_stores_nothing_more(start_bot, server, ada):
    later = asyncio.Event()
    server.script(Reply(tool_calls=[("ha_promise", {"text": "send the deck"})], hold=later))
    bot = await start_bot(model="alpha/model-a", providers={"alpha": server.provider()})
    await ada.say("I owe Sam the deck")
    await eventually(lambda: server.in_flight == 1)
    await ada.forget()
    later.set()
    await eventually(lambda: server.in_flight == 0)

    assert await tables_left(bot, ada) == {"allowance"}
    assert len(server.requests) == 1
