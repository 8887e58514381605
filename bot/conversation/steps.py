"""A turn's exchange with the model: the prompt, each response, and each tool's result."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from bot.slack.payloads import with_whole_characters
from cells.storm.panels.request import Attachment


class Material(BaseModel):
    """What came with a message. It is stored with the prompt, so it lasts while that is in the history."""

    files: list[Attachment] = []
    links: list[str] = []
    notes: list[str] = []
    """What was read, and what could not be."""
    has_text: bool = False
    starts_at: int | None = None
    """Where the writer's own words end in the prompt. None if nothing came with them."""


@dataclass(frozen=True, slots=True)
class Steps:
    messages: tuple[ModelMessage, ...] = ()

    @classmethod
    def load(cls, stored: list[Any]) -> "Steps":
        return cls(tuple(ModelMessagesTypeAdapter.validate_python(with_whole_characters(stored))))

    def dump(self) -> list[Any]:
        return list(ModelMessagesTypeAdapter.dump_python(list(self.messages), mode="json"))

    def then(self, message: ModelMessage) -> "Steps":
        return Steps((*self.messages, message))

    def with_result(self, result: ToolReturnPart) -> "Steps":
        """The results of one response stand in one request, as Anthropic and Google require."""
        *earlier, last = self.messages
        if isinstance(last, ModelResponse):
            return self.then(ModelRequest([result]))
        return Steps((*earlier, ModelRequest([*last.parts, result])))

    def with_material(self, text: str, material: Material) -> "Steps":
        """In the prompt's own part, as some models refuse two user messages in a row."""
        prompt, *rest = self.messages
        words = _words_of(prompt)
        stored = material.model_dump(mode="json") | {"starts_at": len(words)}
        return Steps((ModelRequest([UserPromptPart(f"{words}\n\n{text}")], metadata=stored), *rest))

    def with_tail(self, tail: str) -> "Steps":
        """For one request only: `tail` follows the prompt."""
        prompt, *rest = self.messages
        return (
            Steps((ModelRequest.user_text_prompt(f"{_words_of(prompt)}\n\n{tail}"), *rest)) if tail else self
        )

    def ended_with(self, text: str) -> "Steps":
        """A turn that broke off still needs a last word, or later requests would be malformed."""
        if not self.messages or (self.is_answered and self.responses[-1].text):
            return self
        kept = self.messages[:-1] if self.is_answered else self.messages
        return Steps((*kept, ModelResponse([TextPart(text)])))

    @property
    def responses(self) -> list[ModelResponse]:
        return [message for message in self.messages if isinstance(message, ModelResponse)]

    @property
    def results(self) -> list[ToolReturnPart]:
        return [
            part for message in self.messages for part in message.parts if isinstance(part, ToolReturnPart)
        ]

    @property
    def repeats_a_failure(self) -> bool:
        """Whether the last two rounds made the same calls, and all of them failed."""
        rounds = [response.tool_calls for response in self.responses[-2:]]
        if len(rounds) < 2 or not all(rounds):
            return False
        first, second = ([(call.tool_name, call.args) for call in calls] for calls in rounds)
        results = self.results[-2 * len(first) :]
        return first == second and all(result.metadata["failed"] for result in results)

    @property
    def materials(self) -> list[Material]:
        """One for each prompt, even if it is empty."""
        return [
            _material_of(message)
            for message in self.messages
            if any(isinstance(part, UserPromptPart) for part in message.parts)
        ]

    @property
    def next_call(self) -> ToolCallPart | None:
        calls = [call for response in self.responses for call in response.tool_calls]
        return next(iter(calls[len(self.results) :]), None)

    @property
    def is_answered(self) -> bool:
        last = self.messages[-1]
        return isinstance(last, ModelResponse) and not last.tool_calls

    @property
    def text(self) -> str:
        """All that the model has said, between its tool calls too."""
        return "\n\n".join(filter(None, ((response.text or "").strip() for response in self.responses)))

    @property
    def size(self) -> int:
        """The characters of what was said, pages and files included."""
        return sum(len(_words_of(message)) for message in self.messages)

    @property
    def transcript(self) -> str:
        """What both sides said, with nothing from any tool, page or file."""
        said = (_words_of(message)[: _material_of(message).starts_at] for message in self.messages)
        return "\n".join(filter(None, said))


def _material_of(message: ModelMessage) -> Material:
    return Material.model_validate((message.metadata if isinstance(message, ModelRequest) else None) or {})


def _words_of(message: ModelMessage) -> str:
    return "".join(str(part.content) for part in message.parts if isinstance(part, UserPromptPart | TextPart))
