"""What can be used of a model's response, and what is said of the rest."""

import json
import re
from dataclasses import dataclass, replace

from pydantic_ai.messages import (
    ModelResponse,
    ModelResponsePart,
    ModelResponseStreamEvent,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
    ThinkingPart,
    ThinkingPartDelta,
    ToolCallPart,
    ToolCallPartDelta,
)

from bot.conversation.steps import Steps
from bot.slack.text import whole_characters
from cells.actions.tools import tools
from cells.kit.remedies import remedy

MOST_CALLS_IN_A_ROUND = 25
LONGEST_ANSWER = 100_000
"""In characters, over all of a turn's rounds."""
LONGEST_RESPONSE = 500_000
"""In characters, with its thinking and its calls."""
STOPPED_BY_US = "stopped_by_cellbot"

# A chat template may open the tag itself. One that stands in code or amid a sentence is only spoken of.
UNOPENED_THINKING = re.compile(r"\A(?:(?!<think>|```).)*?</think>(?=[ \t]*\n|\w|\Z)", re.DOTALL)
# A small model copies the time, and in a channel the name, that stand before each message that it reads.
COPIED_HEADING = re.compile(r"\A\s*\[(?:[^\]\n]{1,100}, )?\w{3} \d\d \w{3} \d{4}(?:, \d\d:\d\d)?\](?!\()\s*")
CALL_IN_WORDS = re.compile(rf'(?:"(?:name|tool|function)"\s*:\s*"|<function=)(?:{"|".join(tools())})\b')


@dataclass(slots=True)
class Length:
    """Counts a stream's characters as they come."""

    answer: int
    response: int = 0

    def add(self, event: ModelResponseStreamEvent) -> None:
        match event:
            case PartStartEvent(part=TextPart(content=new)) | PartDeltaEvent(delta=TextPartDelta(new)):
                self.answer += len(new)
                self.response += len(new)
            case (
                PartStartEvent(part=ThinkingPart(content=other) | ToolCallPart(args=other))
                | PartDeltaEvent(
                    delta=ThinkingPartDelta(content_delta=other) | ToolCallPartDelta(args_delta=other)
                )
            ):
                self.response += len(str(other))

    @property
    def is_past_limit(self) -> bool:
        return self.answer > LONGEST_ANSWER or self.response > LONGEST_RESPONSE


def stopped(response: ModelResponse) -> ModelResponse:
    """Marks a response that we read no further."""
    return replace(response, finish_reason="length", provider_details={"finish_reason": STOPPED_BY_US})


def usable(response: ModelResponse) -> ModelResponse:
    """A response that was cut off may end in half a call, and then none of its calls is made."""
    # The library says "stop" where the server said nothing, and keeps no reason for a refusal.
    if not _stated_reason(response) and response.finish_reason != "content_filter":
        response = replace(response, finish_reason="error")
    calls = response.tool_calls[:MOST_CALLS_IN_A_ROUND]
    if response.finish_reason == "length" or (
        response.finish_reason == "error" and not all(map(_is_whole, calls))
    ):
        calls = []
    parts = [part for part in response.parts if not isinstance(part, ToolCallPart) or part in calls]
    return replace(response, parts=[_only_the_answer(_in_whole_characters(part)) for part in parts])


def shortfall(steps: Steps, model: str) -> str:
    """What keeps a finished exchange from being a whole answer, if anything."""
    last = steps.responses[-1]
    words = (last.text or "").strip()
    if _stated_reason(last) == STOPPED_BY_US:
        limit = LONGEST_ANSWER if len(steps.text) > LONGEST_ANSWER // 2 else LONGEST_RESPONSE
        return f"I stopped {model}, as it had written over {limit:,} characters and was still going."
    if last.finish_reason == "error" and words:
        return f"{model} broke off without finishing, so this may not be all. Say “go on” for the rest."
    if last.finish_reason == "error":
        return f"{model} broke off before it had answered. Please try again."
    if last.finish_reason == "length" and words:
        return "This answer was cut off at the model's length limit. Say “go on” for the rest."
    if last.finish_reason == "length":
        return f"{model} reached its length limit before it had answered. Try a lower effort with /think."
    if last.finish_reason == "content_filter":
        return f"{model}'s content filter stopped this answer."
    if CALL_IN_WORDS.search(words):
        return f"{model} wrote a tool call as text, so it was not run. " + remedy(
            "Turn on tool calling in the chat model's server.", "/hyperactive and /storm still work."
        )
    if steps.text or steps.results:
        return ""
    if last.thinking:
        return f"{model} stopped while it was still thinking, with no answer. Please try again."
    return f"{model} sent an empty answer. Please try again."


def _stated_reason(response: ModelResponse) -> object:
    return (response.provider_details or {}).get("finish_reason")


def _is_whole(call: ToolCallPart) -> bool:
    try:
        return isinstance(call.args, dict) or isinstance(json.loads(call.args or ""), dict)
    except ValueError:
        return False


def _in_whole_characters(part: ModelResponsePart) -> ModelResponsePart:
    if isinstance(part, TextPart | ThinkingPart):
        return replace(part, content=whole_characters(part.content))
    return part


def _only_the_answer(part: ModelResponsePart) -> ModelResponsePart:
    if isinstance(part, TextPart):
        return replace(part, content=COPIED_HEADING.sub("", UNOPENED_THINKING.sub("", part.content)))
    return part
