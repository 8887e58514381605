"""Puts each call of a chat model through the meter."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from typing import Any

from pydantic_ai import RunContext
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings as RequestSettings

from cells.kit.chat_models.endpoint import Endpoint
from cells.kit.chat_models.model import cost_of
from cells.kit.metering import Meter, Used, current_cell


class MeteredModel(WrapperModel):
    def __init__(self, wrapped: Model, meter: Meter, name: str, endpoint: Endpoint) -> None:
        super().__init__(wrapped)
        self._meter = meter
        self._name = name
        self._endpoint = endpoint

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: RequestSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        async with self._meter.call(self._name, current_cell.get()) as used:
            response = await self.wrapped.request(messages, model_settings, model_request_parameters)
            self._note(used, response)
            return response

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: RequestSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncGenerator[StreamedResponse]:
        async with (
            self._meter.call(self._name, current_cell.get()) as used,
            self.wrapped.request_stream(
                messages, model_settings, model_request_parameters, run_context
            ) as stream,
        ):
            try:
                yield stream
            finally:
                self._note(used, stream.get())

    def _note(self, used: Used, response: ModelResponse) -> None:
        used.input_tokens, used.output_tokens = response.usage.input_tokens, response.usage.output_tokens
        used.cost = cost_of(response, self._name, self._endpoint)
