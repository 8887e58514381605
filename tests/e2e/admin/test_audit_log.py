import json
from datetime import timedelta

import pytest

from storage import audit
from tests.support.agents import ALWAYS_AWAKE, Agent, free_port
from tests.support.workspace import eventually

AGENTS = {"agents": {"port": 0}, "hyperactive": ALWAYS_AWAKE}


@pytest.fixture
def log(cellbot):
    async def read(*flags):
        return [json.loads(line) for line in (await cellbot("audit", "--json", *flags)).stdout.splitlines()]

    return read


async def test_a_tokens_life_is_logged_without_a_word_of_its_calls(start_bot, ada, ben, log, cellbot):
    bot = await start_bot(**AGENTS)
    agent = await Agent.of(ada, "deploy")
    await agent.call("ha_promise", text="feed the okapi")
    await agent.refusal("ha_done", item="the okapi's supper, zzz")
    await agent.call("ha_forget")
    await agent.call("ha_export")
    await ada.command("/hyperactive token revoke deploy")
    await Agent.of(ben, "bens")
    await bot.stop()

    entries = await log("--user", ada.id)
    assert {(each["user_id"], each["token_id"]) for each in entries} == {(ada.id, 1)}
    assert sorted((each["event"], each["detail"]) for each in entries) == [
        ("agent-call", "ha_done: refused"),
        ("agent-call", "ha_export: done"),
        ("agent-call", "ha_forget: awaits a tap"),
        ("agent-call", "ha_promise: done"),
        ("export", "one person's data, asked for by an agent"),
        ("token-issued", "all tools, with no expiry"),
        ("token-revoked", "by its owner"),
    ]
    printed = (await cellbot("audit")).stdout
    assert "“deploy”" in printed
    assert [word for word in ("okapi", agent.token) if word in printed] == []

    assert (await cellbot("forget", ada.id, "--yes")).exit_code == 0
    assert (await cellbot("export", "all.json")).exit_code == 0
    *earlier, erasure, export = await log()
    assert {each["token_name"] for each in earlier} == {None, "bens"}
    assert (len(earlier), erasure["event"], export["detail"]) == (8, "erasure", "the whole database")


async def test_old_entries_go_after_retention_days(start_bot, sandbox, ada):
    bot = await start_bot(retention_days=10)
    for _ in range(2):
        await ada.command("/hyperactive export")
        sandbox.clock.advance(timedelta(days=6))
    await bot.stop()
    database = (await start_bot(retention_days=10)).services.database

    async def one_is_left():
        return len(await database.read(lambda session: list(audit.entries(session)))) == 1

    await eventually(one_is_left)


async def test_the_pilot_and_the_cap_bind_an_agent(start_bot, ada, ben, jev):
    settings = AGENTS | {"agents": {"port": free_port()}, "workspace_daily_model_calls": 0}
    bot = await start_bot(**settings)
    adas, bens = await Agent.of(ada), await Agent.of(ben)
    await bot.stop()
    bot = await start_bot(**settings, allowed_people=[ada.id])
    assert (await adas.status(), await bens.status()) == (200, 401)
    assert "daily cap" in await adas.refusal("switchyard_route", task="write the postmortem")
    assert not jev.requests
    await bot.stop()
    await start_bot(**settings)
    assert await bens.status() == 200
