import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
import yaml

from bot.agents.address import AgentAddress
from bot.load_settings import load_settings
from cells.kit.errors import Refusal
from storage.transfer import export_lines
from tests.support.agents import Agent, free_port
from tests.support.workspace import GENERAL, eventually


def all_stored(bot):
    return "".join(export_lines(bot.services.database.reading_engine))


async def test_a_token_is_shown_once_and_only_its_hash_is_kept(bot, ada):
    shown = await ada.command("/hyperactive token new deploy-ci", channel=GENERAL)
    agent = Agent.shown_in(shown)
    assert shown.is_ephemeral and agent.token.startswith("cbt_") and "claude mcp add" in shown.text
    assert await agent.status() == 200
    listed = await ada.command("/hyperactive token list")
    assert "deploy-ci" in listed.text and "Last used" in listed.text and agent.token not in listed.text
    await ada.ask(f"remind me to rotate {agent.token} tomorrow")
    await agent.call("ha_ask", question="Run it?", detail=f"curl -H 'Authorization: Bearer {agent.token}'")
    await ada.wait_for_dm("curl")
    assert agent.token not in all_stored(bot) and not ada.dms(agent.token)


@pytest.mark.parametrize(
    ("url", "printed"),
    [
        ("https://bot.example.com", "https://bot.example.com/mcp"),
        ("https://example.com/cellbot/", "https://example.com/cellbot/mcp"),
        ("http://mcp", "http://mcp/mcp"),
        ("http://bot:8766/mcp/", "http://bot:8766/mcp"),
    ],
)
async def test_every_clients_line_has_the_whole_address(start_bot, ada, url, printed):
    await start_bot(agents={"url": url})
    shown = await ada.command("/hyperactive token new ci")
    agent = Agent.shown_in(shown)
    assert agent.url == printed and f"--scope user --transport http cellbot {printed} " in shown.text
    desktop, cursor = (json.loads(line) for line in re.findall(r"```(\{.*\})```", shown.text))
    assert cursor["mcpServers"]["cellbot"]["url"] == printed
    bridge = desktop["mcpServers"]["cellbot"]
    assert printed in bridge["args"] and ("--allow-http" in bridge["args"]) == url.startswith("http:")
    assert list(bridge["env"].values()) == [f"Bearer {agent.token}"]


def test_under_compose_agents_reach_one_replica_and_both_give_its_address(monkeypatch):
    services = yaml.safe_load((Path(__file__).parents[3] / "compose.yaml").read_text())["services"]
    replicas = [each for each in services.values() if "build" in each]
    (published,) = (port for each in replicas for port in each.get("ports", []))
    for replica in replicas:
        for name, value in replica["environment"].items():
            monkeypatch.setenv(name, re.sub(r"\$\{\w+:-(.*)\}", r"\1", str(value)))
        settings = load_settings()
        outside, _, inside = published.rpartition(":")
        assert (settings.agents.host, settings.agents.port) == ("0.0.0.0", int(inside))
        assert AgentAddress(settings.agents).url == f"http://{outside}/mcp"
        assert settings.slack.replicas == len(replicas)


async def test_a_missing_or_bad_token_gets_401_and_a_web_page_403(agent):
    for header in ("", "Bearer", "Bearer cbt_" + "0" * 64, f"Basic {agent.token}"):
        assert await agent.status(Authorization=header) == 401
    assert await agent.status(Origin="https://example.com") == 403


async def test_revoking_ends_the_token_and_withdraws_its_cards(agent, ada, ben):
    await agent.call("ha_ask", question="Deploy?")
    card = await ada.wait_for_dm("Deploy?")
    assert "no token named" in (await ben.command("/hyperactive token revoke ci")).text
    assert "revoked" in (await ada.command("/hyperactive token revoke CI")).text
    assert await agent.status() == 401
    await eventually(lambda: "Withdrawn" in card.text and not card.buttons)


async def test_a_token_expires(bot, ada, workspace):
    agent = await Agent.of(ada, "ci --expires in 2 days")
    assert await agent.status() == 200
    workspace.clock.advance(timedelta(days=4))
    assert await agent.status() == 401


async def test_a_token_dies_with_its_owner_and_stays_dead(agent, ada, ben):
    bens = await Agent.of(ben)
    ada.change(deactivated=True)

    async def is_dead():
        return await agent.status() == 401

    await eventually(is_dead)
    ada.change(deactivated=False)
    assert "no tokens" in (await ada.command("/hyperactive token list")).text
    question = await ben.command("/hyperactive forget")
    await ben.tap(question, question.buttons[0])
    assert (await agent.status(), await bens.status()) == (401, 401)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("new CI", "already have"),
        ("new <!here>", "name is up to"),
        ("new bot --readonly", "flags are"),
        ("new bot --expires every monday", "one moment"),
        ("new", "Write it as"),
    ],
)
async def test_bad_input_names_its_cause(agent, ada, typed, cause):
    assert cause in (await ada.command(f"/hyperactive token {typed}")).text


async def test_home_makes_and_revokes_a_token(bot, ada):
    await ada.tap(await ada.open_home(), "Agent tokens")
    agent = Agent.shown_in(await ada.submit({"Name": "laptop"}))
    assert "can only ask" in await agent.refusal("ha_list")
    await ada.close_modal()
    await ada.tap(await ada.tap(ada.home, "Agent tokens"), "Revoke")
    await ada.wait_for_modal("is revoked")
    assert await agent.status() == 401


async def test_with_no_port_it_says_how_to_turn_agents_on(start_bot, ada):
    await start_bot()
    assert "can't connect here yet" in (await ada.command("/hyperactive token new ci")).text


async def test_agents_never_share_the_port_of_slacks_events(start_bot):
    port = free_port()
    with pytest.raises(Refusal, match="a port of their own"):
        await start_bot(http=True, port=port, agents={"port": port})


def test_the_other_commands_ignore_the_variables_of_ask(monkeypatch):
    monkeypatch.setenv("CELLBOT_AGENT_URL", "http://127.0.0.1:8766/mcp")
    monkeypatch.setenv("CELLBOT_AGENT_TOKEN", "cbt_0")
    assert load_settings().agents.port is None
