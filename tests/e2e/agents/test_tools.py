import asyncio
import json

import pytest

from cells.actions.tools import tools
from storage.transfer import export_lines
from tests.support.agents import ALWAYS_AWAKE, Agent
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels

TOOLS = tools()
SEATS = ["ops: deploys", "law: risk"]


@pytest.fixture
async def bot_with_models(start_bot):
    async with ModelServer() as models:
        PanelModels(models)
        yield await start_bot(
            agents={"port": 0, "messages_per_hour": 100},
            hyperactive=ALWAYS_AWAKE,
            model="alpha/a",
            providers={"alpha": models.provider()},
            daily_model_calls=5,
        )


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_every_tool_of_the_chat_model_is_there_with_its_arguments(agent, mode):
    async with agent.client(mode=mode) as client:
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert listed.keys() - TOOLS.keys() == {"wait_for", "ha_withdraw"}
    for name, tool in TOOLS.items():
        assert tool.parameters["properties"].keys() <= listed[name].input_schema["properties"].keys()
        assert listed[name].output_schema["required"] == ["outcome"]


async def test_an_agent_files_a_promise_for_its_owner(agent, ada):
    filed = await agent.call("ha_promise", text="Send Sam the deck", due="friday")
    assert (filed["number"], filed["outcome"], filed["due"][:3]) == (1, "done", "Fri")
    assert "Send Sam the deck" in (await ada.command("/hyperactive")).text
    assert "no such argument" in await agent.refusal("ha_promise", text="x", colour="red")


async def test_a_key_makes_retries_file_once_and_refuses_other_words(agent, ada):
    tries = [agent.call("ha_promise", text="Call Kim", request_key="k") for _ in range(4)]
    assert {filed["number"] for filed in await asyncio.gather(*tries)} == {1}
    assert "other words" in await agent.refusal("ha_promise", text="Call Sam", request_key="k")
    assert (await agent.call("ha_list"))["open_items"] == 1
    other = await Agent.of(ada, "other")
    assert (await other.call("ha_promise", text="Call Sam", request_key="k"))["number"] == 2


async def test_what_takes_a_tap_in_chat_takes_it_here(agent, ada, ben):
    asked = await agent.call("ha_ask", question="Lunch at noon?", who=f"<@{ben.id}>")
    proposal = await ada.wait_for_dm("Lunch at noon?")
    assert asked["outcome"] == "awaits_tap" and "ci" in proposal.text and not ben.dms()
    await ada.tap(proposal, "Send it")
    assert "Lunch at noon?" in (await ben.command("/hyperactive")).text

    await ada.command("/hyperactive ask Pay the invoice? --stakes money")
    assert (await agent.call("ha_answer", item="2", option="Yes"))["outcome"] == "awaits_tap"
    assert (await agent.call("ha_forget"))["outcome"] == "awaits_tap"
    assert (await agent.call("wait_for", card=2, seconds=0))["status"] == "waiting"


async def test_a_panel_gives_its_verdict_within_the_owners_allowance(bot_with_models, ada):
    agent = await Agent.of(ada)
    started = await agent.call("storm_panel", question="Should we ship?", seats=SEATS)
    ended = await agent.call("wait_for", panel=started["panel"])
    assert ended["status"] == "done" and ended["verdict"]["panel"]["recommendation"]
    assert "allowance" in await agent.refusal("storm_panel", question="And now?", seats=SEATS)


@pytest.mark.encoder
async def test_it_picks_an_effort(start_bot, ada):
    await start_bot(agents={"port": 0}, embedded={"enabled": True})
    agent = await Agent.of(ada)
    picked = await agent.call("pick_effort", text="Find the race in our scheduler, and prove the fix")
    assert picked["effort"] in ("medium", "high")


async def test_a_token_limited_to_asking_sees_only_its_own_cards(agent, ada):
    await agent.call("ha_ask", question="The other token's secret?")
    await ada.command("/hyperactive promise my secret")
    asker = await Agent.of(ada, "asker --ask-only")
    async with asker.client() as client:
        assert {tool.name for tool in (await client.list_tools()).tools} == {
            "ha_ask",
            "wait_for",
            "ha_withdraw",
        }
        for tool in TOOLS.keys() - {"ha_ask"}:
            assert "can only ask" in (await client.call_tool(tool, {})).content[0].text
    for more in ({"goal": "secret"}, {"who": "<@U0BEN>"}, {"action": "close_promise", "target": "2"}):
        assert "can only ask" in await asker.refusal("ha_ask", question="Close it?", **more)
    for tool in ("wait_for", "ha_withdraw"):
        for number in (1, 2, 99):
            assert await asker.refusal(tool, card=number) == f"This token has asked no card #{number}."
    own = await asker.call("ha_ask", question="Deploy?")
    assert (await asker.call("wait_for", card=own["card"], seconds=0))["question"] == "Deploy?"


async def test_no_tool_shows_or_changes_another_persons_things(bot_with_models, ada, ben):
    adas, bens = await Agent.of(ada), await Agent.of(ben)
    await adas.call("ha_goal", title="zebra goal")
    await adas.call("ha_promise", text="zebra promise", due="in 3 weeks")
    await adas.call("ha_decide", text="zebra decision")
    await adas.call("storm_panel", question="zebra panel?", seats=SEATS)
    await adas.call("wait_for", panel=1)
    last = (await adas.call("ha_ask", question="zebra card?"))["card"]
    await ada.wait_for_dm("zebra card?")

    def adas_rows():
        tables = json.loads("".join(export_lines(bot_with_models.services.database.reading_engine)))["tables"]
        kept = ("ha_item", "ha_change", "storm_panel", "agent_token")
        rows = [row for name in kept for row in tables[name] if row["owner_id"] == ada.id]
        return [row | {"message_ts": None} for row in rows]

    before, ids = adas_rows(), {"item", "goal", "parent", "target", "card", "panel", "decision", "checkin"}
    async with bens.client() as client:
        tools = (await client.list_tools()).tools
        # Those that file nothing go first, while no number is Ben's own.
        for tool in sorted(tools, key=lambda tool: not ids & set(tool.input_schema["required"])):
            fields = tool.input_schema["properties"]
            for ref in [*range(1, last + 1), "zebra"] if ids & fields.keys() else [None]:
                arguments = {
                    name: fields[name].get("enum", ["tomorrow"])[0] for name in tool.input_schema["required"]
                }
                for named in ids & fields.keys() or [None]:
                    more = {named: ref} if named else {}
                    more |= {"seconds": 0} if "seconds" in fields else {}
                    result = await client.call_tool(tool.name, arguments | more)
                    assert "zebra " not in result.content[0].text, (tool.name, more)
                    assert "fault is its own" not in result.content[0].text, (tool.name, more)
    assert adas_rows() == before and not ben.dms("zebra ")
