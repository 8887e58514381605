"""What can be used of a model's response, and what is said of the rest."""

import re
from dataclasses import replace

from pydantic_ai.messages import ModelResponse, ModelResponsePart, TextPart, ToolCallPart

from bot.conversation.steps import Steps
from bot.conversation.tools.catalog import TOOLS

MOST_CALLS_IN_A_ROUND = 25

# A chat template may open the tag itself. One that stands in code or amid a sentence is only spoken of.
UNOPENED_THINKING = re.compile(r"\A(?:(?!<think>|```).)*?</think>(?=[ \t]*\n|\w|\Z)", re.DOTALL)
CALL_IN_WORDS = re.compile(rf'(?:"(?:name|tool|function)"\s*:\s*"|<function=)(?:{"|".join(TOOLS)})\b')


def usable(response: ModelResponse) -> ModelResponse:
    """A response that was cut off may end in half a call, so none of its calls is made."""
    calls = [] if response.finish_reason == "length" else response.tool_calls[:MOST_CALLS_IN_A_ROUND]
    parts = [part for part in response.parts if not isinstance(part, ToolCallPart) or part in calls]
    return replace(response, parts=[_without_thinking(part) for part in parts])


def shortfall(steps: Steps, model: str) -> str:
    """What keeps a finished exchange from being a whole answer, if anything."""
    last = steps.responses[-1]
    words = (last.text or "").strip()
    if last.finish_reason == "length" and words:
        return "This answer was cut off at the model's length limit. Say “go on” for the rest."
    if last.finish_reason == "length":
        return f"{model} reached its length limit before it had answered. Try a lower effort with /think."
    if last.finish_reason == "content_filter":
        return f"{model}'s content filter stopped this answer."
    if CALL_IN_WORDS.search(words):
        return (
            f"{model} wrote a tool call as text, so it was not run. "
            "Turn on tool calling in its server, or use /hyperactive and /storm."
        )
    if steps.text or steps.results:
        return ""
    if last.thinking:
        return f"{model} stopped while it was still thinking, with no answer. Please try again."
    return f"{model} sent an empty answer. Please try again."


def _without_thinking(part: ModelResponsePart) -> ModelResponsePart:
    if isinstance(part, TextPart):
        return replace(part, content=UNOPENED_THINKING.sub("", part.content))
    return part
