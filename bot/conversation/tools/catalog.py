"""Every tool, as the chat model is shown it, and the running of one call."""

import json
import logging
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_ai.messages import ToolReturnPart
from pydantic_ai.tools import ToolDefinition
from sqlalchemy.exc import OperationalError

from bot.actions.proposal_view import proposal_message
from bot.actions.results import UPLOADS
from bot.conversation.steps import Steps
from bot.conversation.tools.calls import Call, Outcome, Told, ToolRunner
from bot.conversation.tools.outcomes import card_to_tap, outcome_of
from bot.slack.api import SlackError
from bot.slack.message import notice
from bot.slack.text import escape
from cells.actions import routing
from cells.actions.approval import NeedsTap
from cells.actions.declaration import Group
from cells.actions.inputs import OneItem
from cells.actions.lists import looking
from cells.actions.proposals.proposing import propose_call
from cells.actions.storm.panels import NewPanel
from cells.actions.tool_results import AWAITS_A_TAP
from cells.actions.tools import BadArguments, Tool, tools
from cells.hyperactive.items.lookup import GoalRefusal
from cells.hyperactive.when import UnreadableWhen
from cells.kit.chat_models.tokens import count_tokens
from cells.kit.errors import Refusal
from storage.lease import LeaseLost
from storage.tables.storm import PanelData

log = logging.getLogger(__name__)


def _without_goals(tool: ToolDefinition) -> ToolDefinition:
    """A small model fills in every argument, and an invented goal gets the whole call refused."""
    schema = tool.parameters_json_schema
    if tool.name == "ha_followup":  # A check-in may be about nothing but its goal.
        return tool
    kept = {name: each for name, each in schema["properties"].items() if name not in ("goal", "parent")}
    return replace(tool, parameters_json_schema=schema | {"properties": kept})


def _definition(tool: Tool[Any, Any]) -> ToolDefinition:
    return ToolDefinition(
        name=tool.name,
        description=tool.action.description,
        parameters_json_schema=tool.parameters,
        strict=False,
    )


DEFINITIONS = tuple(map(_definition, tools().values()))
MAIN_DEFINITIONS = tuple(
    _without_goals(_definition(tool)) for tool in tools().values() if tool.action.is_main
)
"""All that a model with a small window is offered, since the whole set would fill it."""
TOKENS_OF_THE_OTHER_TOOLS = sum(
    count_tokens(json.dumps([tool.name, tool.action.description, tool.parameters]))
    for tool in tools().values()
    if not tool.action.is_main
)
AFTER_READING = "This conversation holds a page or a file, which could mislead me, so this takes your tap."
NOT_PRIVATE = (Group.PANELS, Group.EFFORT)
ALREADY_DONE = "Not run: the tools' work for this message is finished. Answer from their results above."
NOTHING_DONE = "Error, nothing was done."
WITHOUT_A_GOAL = "If the writer named no goal, call again without one."


async def run_tool(call: Call) -> Steps:
    """The turn's steps with this call's result. A call that fails has changed nothing, and says why."""
    tool = tools().get(call.part.tool_name)
    if tool is None:
        return await call.tell(_failure(f"There is no such tool. The tools are: {', '.join(tools())}."))
    if call.turn.redoes_id and tool.action is not routing.load_skill:
        return await call.tell(Outcome(ALREADY_DONE))
    try:
        arguments = call.part.args_as_dict(raise_if_invalid=True)
    except (ValueError, AssertionError):
        return await call.tell(_failure("The arguments must be one JSON object."))
    try:
        return await perform(call, tool, call.names.with_ids(arguments))
    except SlackError as error:
        return await call.tell(_failure(f"Slack didn't take that ({error.code})."))
    except Refusal as refusal:
        if isinstance(refusal, BadArguments | UnreadableWhen) or tool.action.group in NOT_PRIVATE:
            return await call.tell(_failure(str(refusal)))
        # It may quote the person's items, so it is as private as they are.
        cause = notice(f":warning: {escape(str(refusal))}")
        told = f"{NOTHING_DONE} {WITHOUT_A_GOAL}" if isinstance(refusal, GoalRefusal) else NOTHING_DONE
        return await call.tell(Outcome(told, cause, str(refusal), is_only_a_look=True, failed=True))
    except (LeaseLost, OperationalError):
        raise
    except Exception:
        log.exception("A tool failed", extra={"tool": tool.name, "turn": call.turn.id})
        return await call.tell(_failure("The fault is Cellbot's own."))


async def perform(call: ToolRunner[Told], tool: Tool[Any, Any], arguments: dict[str, Any]) -> Told:
    """Runs the tool, or proposes what takes a tap. It serves the chat model and agents alike."""
    services, core, actor = call.services, call.services.core, call.actor
    given = await tool.read(core, actor, arguments)
    if isinstance(given, NewPanel):
        given = call.in_context(given)
    if upload := UPLOADS.get(tool.action):
        result = await tool.action(core, actor, given)
        return await call.tell(Outcome("Sent.", await upload(services, actor, result), tool.data_of(result)))
    try:
        return await call.act(tool.action, given, partial(outcome_of, tool, given))
    except NeedsTap as needed:
        if needed.card:
            return await call.act(looking.show, OneItem(item=needed.card), partial(card_to_tap, given))
        if isinstance(needed.result, PanelData):  # Its question may hold links too.
            given = given.model_copy(update={"sources": tuple(needed.result.links)})
        propose = partial(propose_call, lead="" if needed.result is None else AFTER_READING)
    return await call.act(
        propose, tool.action.on(given), lambda proposed: Outcome(AWAITS_A_TAP, proposal_message(proposed))
    )


def cause_of(failure: ToolReturnPart) -> str:
    return str(failure.content).removeprefix(NOTHING_DONE).replace(WITHOUT_A_GOAL, "").strip()


def _failure(cause: str) -> Outcome:
    return Outcome(f"{NOTHING_DONE} {cause}", failed=True)
