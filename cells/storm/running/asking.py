"""One model call, from a prompt to an outcome that can be stored. It never turns to another model."""

from collections.abc import Awaitable, Callable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeAlias

from cells.kit.chat_models import ChatModels
from cells.kit.errors import Refusal
from cells.kit.metering import calling_for
from cells.kit.remedies import remedy
from cells.storm.panels.usage import Usage
from cells.storm.replies import Json, Unreadable, storable, without_thinking
from cells.storm.running.prompts import Prompt
from storage.tables.storm import CallState, PanelCallData, Step

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelResponse
    from pydantic_ai.models import Model

    from cells.kit.chat_models.model import ChatModel

Read: TypeAlias = Callable[[str], Awaitable[tuple[str, Json]]]
"""From a reply to the text and the reading to store. It may raise `Unreadable`."""

RAISE_CEILING = "Raise max_tokens under [storm]: a reasoning model's thinking counts against it."


@dataclass(frozen=True, slots=True)
class CallRequest:
    key: str
    step: Step
    seat: str | None
    model: str
    prompt: Prompt
    read: Read


@dataclass(slots=True)
class CallOutcome:
    text: str = ""
    reading: Json = field(default_factory=dict)
    cut_off: bool = False
    error: str | None = None
    hint: str | None = None
    too_long: bool = False
    usage: Usage = field(default_factory=Usage)

    def write_to(self, call: PanelCallData) -> None:
        call.state = CallState.FAILED if self.error else CallState.DONE
        call.text, call.reading, call.cut_off = self.text, self.reading, self.cut_off
        call.error, call.hint = self.error, self.hint
        spent = Usage.of([call]) + self.usage
        call.requests, call.cost = spent.calls, spent.cost
        call.input_tokens, call.output_tokens = spent.input_tokens, spent.output_tokens


class ModelCaller:
    def __init__(self, models: ChatModels, max_tokens: int) -> None:
        self._models = models
        self._max_tokens = max_tokens

    async def room(self, name: str) -> int | None:
        """The tokens that a prompt to this model may hold, where that is known."""
        model = await (await self._models.open(name)).sized()
        return model.context_window - self._ceiling(model) if model.context_window else None

    async def ask(self, ask: CallRequest) -> CallOutcome:
        """A reply that can't be read is asked for once more, of the same model."""
        try:
            model = await (await self._models.open(ask.model)).sized()
        except Refusal as refusal:
            return CallOutcome(
                error=str(refusal), hint=remedy("Check the model settings with cellbot doctor.")
            )
        try:
            return await self._attempt(model, ask.prompt, ask.read)
        except _Misread as first:
            reminder = f"{ask.prompt.text}\n\nYour last reply {first}. Reply with the JSON object alone."
            try:
                outcome = await self._attempt(model, replace(ask.prompt, text=reminder), ask.read)
            except _Misread as second:
                outcome = second.outcome
            outcome.usage += first.outcome.usage
            return outcome

    async def _attempt(self, model: "ChatModel", prompt: Prompt, read: Read) -> CallOutcome:
        try:
            with calling_for("storm"):
                response = await self._request(model, prompt)
        except Exception as error:
            cause, hint = model.describe(error)
            return CallOutcome(error=storable(cause), hint=hint, too_long=model.is_too_long(error))
        cost = model.cost(response)
        tokens = response.usage.input_tokens, response.usage.output_tokens
        outcome = CallOutcome(
            cut_off=response.finish_reason == "length",
            usage=Usage(1, *tokens, None if cost is None else float(cost)),
        )
        reply = without_thinking(response.text or "")
        if not reply:
            spent = f"used up its {self._ceiling(model):,} tokens before it wrote anything"
            nothing = (
                "sent its thinking and no answer" if (response.text or "").strip() else "sent an empty reply"
            )
            return _failed(outcome, f"{model.name} {spent if outcome.cut_off else nothing}.")
        try:
            outcome.text, outcome.reading = await read(reply)
        except Unreadable as fault:
            raise _Misread(str(fault), _failed(outcome, f"The reply of {model.name} {fault}.")) from None
        return outcome

    async def _request(self, model: "ChatModel", prompt: Prompt) -> "ModelResponse":
        # Opening the model has imported these off the loop; at the top they would slow every start.
        from pydantic_ai.direct import model_request
        from pydantic_ai.messages import ModelRequest
        from pydantic_ai.models import ModelRequestParameters
        from pydantic_ai.output import OutputObjectDefinition

        target = _leaving_think_tags(model.model)
        messages = [ModelRequest.user_text_prompt(prompt.text, instructions=prompt.instructions)]
        settings = model.request_settings(max_tokens=self._ceiling(model))
        if prompt.schema and target.profile.get("supports_json_schema_output"):
            form = OutputObjectDefinition(
                prompt.schema, name=next(iter(prompt.schema["properties"])), strict=True
            )
            constrained = ModelRequestParameters(output_mode="native", output_object=form)
            try:
                return await model_request(
                    target, messages, model_settings=settings, model_request_parameters=constrained
                )
            except Exception as error:
                # The server may take no schema. The instructions describe the form too.
                if getattr(error, "status_code", None) not in (400, 422, 501) or model.is_too_long(error):
                    raise
        return await model_request(target, messages, model_settings=settings)

    def _ceiling(self, model: "ChatModel") -> int:
        return min(self._max_tokens, model.context_window // 2) if model.context_window else self._max_tokens


class _Misread(Exception):
    def __init__(self, fault: str, outcome: CallOutcome) -> None:
        super().__init__(fault)
        self.outcome = outcome


def _failed(outcome: CallOutcome, error: str) -> CallOutcome:
    hint = remedy(RAISE_CEILING) if outcome.cut_off else "Try again, or ask with a more capable model."
    return replace(outcome, error=error, hint=hint)


def _leaving_think_tags(model: "Model") -> "Model":
    """The library drops a `<think>` that is never closed, and cut-off thinking would pass for a report."""
    from pydantic_ai.models.wrapper import WrapperModel

    counterpart = copy(model)
    if isinstance(counterpart, WrapperModel):
        counterpart.wrapped = _leaving_think_tags(counterpart.wrapped)
    else:
        counterpart.profile = model.profile | {"thinking_tags": ("\0", "\0")}
    return counterpart
