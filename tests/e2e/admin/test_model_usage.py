import asyncio
import json
from datetime import timedelta

import pytest

from cells.kit.clock import system_clock
from cells.kit.metering import CapReached, Meter
from storage import model_usage
from storage.tables.admin import ModelUsage
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL

QUESTION = "Why is the okapi striped?"


@pytest.fixture
async def model():
    async with ModelServer(lambda _: "Camouflage.") as server:
        yield server


@pytest.fixture
def usage(cellbot):
    async def read(bot):
        await bot.services.core.meter.flush()
        printed = (await cellbot("usage", "--json", "--days", "3")).stdout
        assert "okapi" not in printed
        return {row["cell"]: row for row in map(json.loads, printed.splitlines())}

    return read


def chat(model):
    return {"model": "alpha/model-a", "providers": {"alpha": model.provider()}}


async def test_chat_and_each_hosted_judge_are_counted_as_their_servers_saw_them(
    start_bot, model, jev, ada, usage
):
    bot = await start_bot(**chat(model), effortless={"judge_timeout_seconds": 30})
    await ada.ask(QUESTION, containing="Camouflage")
    await ada.command("/adaptive probe rewrite the okapi scheduler")
    await ada.command("/switchyard write the okapi postmortem")
    rows = await usage(bot)
    assert set(rows) == {"chat", "effortless", "adaptive", "switchyard"}
    talk = rows.pop("chat")
    assert [talk[key] for key in ("model", "calls", "input_tokens", "output_tokens", "cost")] == [
        *("alpha/model-a", 1, 100, 20, None)
    ]
    assert sum(row["calls"] for row in rows.values()) == len(jev.requests)
    assert sum(row["input_tokens"] for row in rows.values()) == 90 * len(jev.requests)


async def test_a_vendors_price_and_a_failed_call_are_counted(start_bot, model, ada, usage, monkeypatch):
    for variable, value in model.vendor_environment().items():
        if variable.startswith("OPENAI"):
            monkeypatch.setenv(variable, value)
    bot = await start_bot(model="openai/gpt-4o")
    await bot.services.models.open()
    await ada.ask(QUESTION, containing="Camouflage")
    model.script(Reply("no", status=401))
    await ada.ask(QUESTION, containing="refused access")
    talk = (await usage(bot))["chat"]
    assert (talk["calls"], talk["failed_calls"]) == (2, 1)
    assert talk["cost"] == pytest.approx((100 * 2.5 + 20 * 10) / 1e6)


async def test_a_panel_is_counted_and_one_that_would_pass_the_cap_is_not_begun(
    start_bot, model, ada, ben, usage
):
    bot = await start_bot(**PanelModels(model).settings(), workspace_daily_model_calls=5)
    await ada.command(f"/storm Should we ship on Friday? {TWO_SEATS}", channel=GENERAL, wait=False)
    await ada.wait_for_message("Recommendation", channel=GENERAL, timeout=60)
    made = len(model.requests)
    assert (await usage(bot))["storm"]["calls"] == made
    assert "daily cap of 5" in (await ben.command(f"/storm Should we wait? {TWO_SEATS}")).text
    assert len(model.requests) == made


async def test_the_cap_is_everybodys_binds_judges_and_renews(start_bot, sandbox, model, jev, ada, ben):
    await start_bot(**chat(model), workspace_daily_model_calls=1)
    await ada.command("/adaptive probe rewrite the scheduler")
    await ben.ask(QUESTION, containing="used up its daily cap of 1 model call.")
    assert "daily cap" in (await ben.command("/switchyard write the postmortem")).text
    assert (len(model.requests), len(jev.requests)) == (0, 1)
    assert "send the deck" in (await ben.command("/hyperactive promise send the deck")).text
    sandbox.clock.advance(timedelta(days=1))
    assert "daily cap" not in (await ben.command("/switchyard write the postmortem")).text
    assert len(jev.requests) == 2


async def test_calls_at_once_cannot_pass_the_cap(database):
    meters = [Meter(database, system_clock, 7) for _ in range(2)]

    async def call(index):
        async with meters[index % 2].call(f"a/{index % 5}", "chat"):
            await asyncio.sleep(0)

    outcomes = await asyncio.gather(*map(call, range(40)), return_exceptions=True)
    await asyncio.gather(*(meter.flush() for meter in meters))
    assert (outcomes.count(None), sum(isinstance(each, CapReached) for each in outcomes)) == (7, 33)


async def test_the_table_never_passes_a_part_of_the_cost_for_the_whole(database, cellbot):
    assert "No model was called" in (await cellbot("usage")).stdout
    day = model_usage.day_of(system_clock())
    for row in (
        ModelUsage(day=day, model="openai/a", cell="chat", calls=2, priced_calls=2, cost=1.5),
        ModelUsage(day=day, model="own/b", cell="storm", calls=1200),
        ModelUsage(day="2001-01-01", model="own/old", cell="storm", calls=1),
    ):
        await database.write(model_usage.add, row)
    lines = (await cellbot("usage", CELLBOT_WORKSPACE_DAILY_MODEL_CALLS="2000")).stdout.splitlines()
    assert [line.split("  ")[-1].strip() for line in lines[1:4]] == ["$1.5000", "unknown", "at least $1.5000"]
    assert lines[-1] == "Calls today: 1,202 of the workspace's cap of 2,000."
