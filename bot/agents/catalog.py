"""The tools that agents get: every one of the chat model's, and a few that only an agent needs."""

from functools import cache
from typing import Any

from mcp import types
from pydantic import Field

from bot.agents import results
from cells.actions import effort
from cells.actions.agents import agent_cards
from cells.actions.agents.agent_cards import NewAgentCard, OneCard
from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.actions.storm import panels
from cells.actions.tools import TOOLS, BadArguments, Tool
from cells.kit.actor import Actor

LONGEST_WAIT_SECONDS = 50
KEY = "request_key"
KEY_SCHEMA = {"type": "string", "description": "Any id of yours. A retry with it files nothing twice"}
ARGUMENTS_OF_ASKING = ("question", "options", "recommend", "stakes", "detail", "expires_in", "never_settle")


class WaitRequest(Input):
    card: int | None = Field(default=None, description="A card's number")
    panel: int | None = Field(default=None, description="Or a panel's")
    seconds: float = Field(
        default=45, ge=0, description=f"How long to wait, up to {LONGEST_WAIT_SECONDS}. 0 only looks"
    )


async def look_at(core: Core, actor: Actor, given: WaitRequest) -> Any:
    """Wait for a card's answer or a panel's verdict. While the status is "waiting", call it again."""
    if given.card is not None and given.panel is None:
        return await agent_cards.read_card(core, actor, OneCard(card=given.card))
    if given.panel is not None and given.card is None:
        return await panels.show_panel(core, actor, panels.OnePanel(panel=max(given.panel, 0)))
    raise BadArguments("Give either card or panel.")


def _card_or_panel(shown: Any) -> results.Data:
    return results.card(shown) if hasattr(shown, "item") else results.panel(shown)


ASK = Tool("ha_ask", agent_cards.ask, NewAgentCard, results.card)
WAIT = Tool("wait_for", look_at, WaitRequest, _card_or_panel)
WITHDRAW = Tool("ha_withdraw", agent_cards.withdraw, OneCard, results.card)
PICK_EFFORT = Tool("pick_effort", effort.score_task, effort.TaskToScore, results.effort)
OWN_TOOLS: dict[str, Tool[Any, Any]] = {tool.name: tool for tool in (ASK, WAIT, WITHDRAW, PICK_EFFORT)}

FOR_ASKING = {ASK.name: ARGUMENTS_OF_ASKING, WAIT.name: ("card", "seconds"), WITHDRAW.name: ("card",)}
"""The tools and arguments of a token that is limited to asking."""
_TYPES = {look_at: results.WaitResult, panels.start_panel: results.PanelResult}


@cache
def definitions(only_asks: bool) -> dict[str, types.Tool]:
    tools = TOOLS | OWN_TOOLS
    return {name: _definition(tools[name], only_asks) for name in (FOR_ASKING if only_asks else tools)}


def _definition(tool: Tool[Any, Any], only_asks: bool) -> types.Tool:
    properties = tool.parameters["properties"]
    if only_asks:
        properties = {name: properties[name] for name in FOR_ASKING[tool.name]}
    result = _TYPES.get(tool.action) or results.TYPES.get(tool.data_of, results.Result)
    return types.Tool(
        name=tool.name,
        description=" ".join(tool.description.split()),
        input_schema=tool.parameters | {"properties": properties | {KEY: KEY_SCHEMA}},
        output_schema=results.schema_of(result),
    )
