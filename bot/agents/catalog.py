"""The catalogue's tools as MCP describes them."""

from functools import cache
from typing import Any

from mcp import types

from bot.agents import results
from cells.actions.agents import agent_cards, waiting
from cells.actions.declaration import HeardBy
from cells.actions.tools import Tool, tools

KEY = "request_key"
KEY_SCHEMA = {"type": "string", "description": "Any id of yours. A retry with it files nothing twice"}
ARGUMENTS_OF_ASKING = ("question", "options", "recommend", "stakes", "detail", "expires_in", "never_settle")

ASK, WAIT, WITHDRAW = Tool(agent_cards.ask), Tool(waiting.look_at), Tool(agent_cards.withdraw)
FOR_ASKING = {ASK.name: ARGUMENTS_OF_ASKING, WAIT.name: ("card", "seconds"), WITHDRAW.name: ("card",)}
"""The tools and arguments of a token that is limited to asking."""


@cache
def definitions(only_asks: bool) -> dict[str, types.Tool]:
    every = tools(for_agents=True)
    return {name: _definition(every[name], only_asks) for name in (FOR_ASKING if only_asks else every)}


def _definition(tool: Tool[Any, Any], only_asks: bool) -> types.Tool:
    action, properties = tool.action, tool.parameters["properties"]
    if only_asks:
        properties = {name: properties[name] for name in FOR_ASKING[tool.name]}
    return types.Tool(
        name=tool.name,
        description=action.description,
        input_schema=tool.parameters | {"properties": properties | {KEY: KEY_SCHEMA}},
        output_schema=results.schema_of(results.type_of(action)),
        # A change has Undo, and one that others would hear of waits for the person's tap in Slack.
        annotations=types.ToolAnnotations(
            title=action.summary,
            read_only_hint=action.only_reads,
            destructive_hint=False,
            open_world_hint=action.heard_by is HeardBy.MODELS,
        ),
    )
