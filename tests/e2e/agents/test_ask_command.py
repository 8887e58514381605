import json
import signal
import subprocess
import sys

import pytest

from tests.support.agents import ALWAYS_AWAKE, Agent, ending_of, free_port
from tests.support.bot import exec_cellbot
from tests.support.workspace import eventually

SLOW_START = 60


@pytest.mark.parametrize(
    ("flags", "tapped", "ending"),
    [
        ([], "Yes", (0, "Yes")),
        ([], "No", (1, "No")),
        ([], "Decline", (1, "Declined")),
        (["--options", "Ship,Hold", "--ok", "ship"], "Ship", (0, "Ship")),
        (["--options", "Ship,Hold", "--recommend", "Ship", "--ok", "Hold"], "Ship", (1, "Ship")),
        (["--options", "Yes,Keep it", "--ok", "Keep it"], "Yes", (1, "Yes")),
        (["--options", '"Yes, now", "No, later"', "--ok", "Yes, now"], "Yes, now", (0, "Yes, now")),
        (["--ok", "No"], "Yes", (1, "Yes")),
    ],
)
async def test_it_exits_with_0_only_for_an_approving_tap(agent, ada, flags, tapped, ending):
    script = await agent.script("Deploy 1.4?", *flags)
    await ada.tap(await ada.wait_for_dm("Deploy 1.4?", timeout=SLOW_START), tapped)
    assert await ending_of(script) == ending


async def test_a_typed_yes_is_not_a_yes(agent, ada):
    script = await agent.script("Deploy?", "--json")
    await ada.wait_for_dm("Deploy?", timeout=SLOW_START)
    await ada.command("/hyperactive answer 1 Yes")
    code, printed = await ending_of(script)
    assert (code, json.loads(printed)["words"]) == (1, "Yes")


async def test_the_card_is_withdrawn_when_the_wait_ends_or_is_stopped(agent, ada):
    assert await ending_of(await agent.script("Quick?", "--wait", "1s")) == (3, "")
    assert (await agent.call("wait_for", card=1))["status"] in ("withdrawn", "expired")
    script = await agent.script("Slow?")
    card = await ada.wait_for_dm("Slow?", timeout=SLOW_START)
    await script.stderr.readline()
    script.send_signal(signal.SIGTERM)
    assert await ending_of(script) == (130, "")
    await eventually(lambda: "Withdrawn" in card.text)


async def test_no_failure_exits_with_0_or_passes_for_an_answer(agent):
    for who, arguments, code in [
        (Agent(agent.url, "cbt_" + "0" * 64), ["Deploy?"], 4),
        (Agent(agent.url, ""), ["help"], 4),
        (agent, ["Deploy?", "--stakes", "huge"], 4),
        (agent, ["Deploy?", "-h"], 2),
        (agent, ["Deploy?", "--wait", "30"], 2),
        (agent, ["Deploy?", "--ok", "Maybe"], 2),
        (agent, ["Deploy?", "--ok", ""], 2),
        (agent, ["Deploy?", "--options", "Ship,Hold"], 2),
    ]:
        assert (await ending_of(await who.script(*arguments)))[0] == code, arguments


async def test_it_gets_its_answer_though_the_bot_is_killed(spawn_bot, workspace, ada):
    settings = {"agents": {"port": free_port()}, "hyperactive": ALWAYS_AWAKE}
    bot = await spawn_bot(**settings)
    script = await (await Agent.of(ada)).script("Deploy 1.4?")
    await ada.wait_for_dm("Deploy 1.4?", timeout=SLOW_START)
    await bot.kill()
    await spawn_bot(**settings)
    await ada.tap(await ada.wait_for_dm("Deploy 1.4?"), "Yes")
    assert await ending_of(script) == (0, "Yes")
    assert len(ada.dms("Deploy 1.4?")) == 1


async def test_the_tap_and_the_wait_may_be_on_different_processes(spawn_bot, start_bot, database_url, ada):
    if database_url.startswith("sqlite"):
        pytest.skip("Only PostgreSQL takes several processes.")
    port = free_port()
    await spawn_bot("--http", "--port", "0", agents={"port": port}, hyperactive=ALWAYS_AWAKE)
    await start_bot(agents={"url": f"http://127.0.0.1:{port}/mcp"}, hyperactive=ALWAYS_AWAKE)
    script = await (await Agent.of(ada)).script("Deploy?")
    await ada.tap(await ada.wait_for_dm("Deploy?", timeout=SLOW_START), "Yes")
    assert await ending_of(script) == (0, "Yes")


def test_it_loads_nothing_of_the_bot():
    code = "import sys, bot.cli.main, bot.cli.ask_client; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"sqlalchemy", "slack_sdk", "bot.settings", "cells.actions", "pydantic_ai"}


async def test_an_open_question_takes_words_and_the_script_says_so(agent, ada):
    script = await agent.script("Which branch?", start=exec_cellbot)
    assert "Yes" not in (await ada.wait_for_dm("Which branch?", timeout=SLOW_START)).buttons
    await script.stderr.readline()
    assert b"--options Yes,No" in await script.stderr.readline()
    await ada.command("/hyperactive answer 1 main")
    assert await ending_of(script) == (1, "Typed: main")
