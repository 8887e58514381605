"""Every tool, as the model is shown it, and the running of one call."""

import logging
from typing import Any

from pydantic import ValidationError
from pydantic_ai.tools import ToolDefinition
from sqlalchemy.exc import OperationalError

from bot.conversation.steps import Steps
from bot.conversation.tools import account, changing, filing, looking, preferences, thinking
from bot.conversation.tools.calls import Call, Outcome, Tool
from bot.slack.api import SlackError
from bot.slack.message import notice
from bot.slack.text import escape
from cells.hyperactive.when import UnreadableWhen
from cells.kit.errors import Refusal
from storage.inbox import LeaseLost

log = logging.getLogger(__name__)


_TOOLS: tuple[type[Tool], ...] = (
    *(filing.Promise, filing.Goal, filing.FollowUp, filing.Decide, filing.Ask),
    *(looking.List, looking.Show, looking.Why, looking.Due),
    *(changing.Done, changing.Answer, changing.Decision, changing.Snooze, changing.Note),
    *(changing.Edit, changing.Drop, changing.Undo),
    *(preferences.Pause, preferences.Resume, preferences.Settings),
    *(account.Review, account.Export, account.Forget),
    *(thinking.StormPanel, thinking.Route, thinking.LoadSkill),
)
TOOLS = {tool.name: tool for tool in _TOOLS}
ALREADY_DONE = "Not run: the tools' work for this message is finished. Answer from their results above."


def _definition(tool: type[Tool]) -> ToolDefinition:
    """Flat and spare: every request carries it, and small models lose their way in references."""
    schema = tool.model_json_schema()

    def flattened(field: dict[str, Any]) -> dict[str, Any]:
        field = field | field.get("anyOf", [{}])[0]
        field = schema.get("$defs", {}).get(field.get("$ref", "").rpartition("/")[2], {}) | field
        return {key: field[key] for key in ("type", "enum", "items", "description") if key in field}

    properties = {name: flattened(field) for name, field in schema["properties"].items()}
    parameters = {"type": "object", "properties": properties, "required": schema.get("required", [])}
    return ToolDefinition(
        name=tool.name, description=schema["description"], parameters_json_schema=parameters, strict=False
    )


DEFINITIONS = tuple(map(_definition, _TOOLS))


async def run_tool(call: Call) -> Steps:
    """The turn's steps with this call's result. A call that fails has changed nothing, and says why."""
    tool = TOOLS.get(call.part.tool_name)
    if tool is None:
        return await call.tell(_failure(f"There is no such tool. The tools are: {', '.join(TOOLS)}."))
    if call.turn.redoes_id and tool is not thinking.LoadSkill:
        return await call.tell(Outcome(ALREADY_DONE))
    try:
        arguments = tool.model_validate(call.part.args_as_dict(raise_if_invalid=True))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        return await call.tell(_failure("; ".join(faults)))
    except (ValueError, AssertionError):
        return await call.tell(_failure("The arguments must be one JSON object."))
    try:
        return await arguments.run(call)
    except SlackError as error:
        return await call.tell(_failure(f"Slack didn't take that ({error.code})."))
    except Refusal as refusal:
        if isinstance(refusal, UnreadableWhen) or not tool.name.startswith("ha_"):
            return await call.tell(_failure(str(refusal)))
        # It may quote the person's items, so it is as private as they are.
        cause = notice(f":warning: {escape(str(refusal))}")
        return await call.tell(Outcome("Error, nothing was done.", cause, is_only_a_look=True, failed=True))
    except (LeaseLost, OperationalError):
        raise
    except Exception:
        log.exception("A tool failed", extra={"tool": tool.name, "turn": call.turn.id})
        return await call.tell(_failure("The fault is Cellbot's own."))


def _failure(cause: str) -> Outcome:
    return Outcome(f"Error, nothing was done. {cause}", failed=True)
