"""Ollama's context window. It serves less than a model could hold, and cuts a longer prompt with no error."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx2
from pydantic import BaseModel, ValidationError
from pydantic_ai import RunContext, exceptions
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings as RequestSettings

from cells.kit.chat_models.endpoint import Endpoint
from cells.kit.chat_models.tokens import count_tokens

PORT = 11434
DEFAULT_WINDOW = 4096
FRESH_SECONDS = 60
LISTING_SECONDS = 5
TOKENS_AROUND_A_PART = 5
SHORTEST_ANSWER = 256


class PromptTooLong(exceptions.ModelContextWindowExceededError):
    """The request was not sent, as Ollama would have cut it."""

    def __init__(self, model_name: str, needed: int, window: int) -> None:
        super().__init__(model_name, f"it takes about {needed:,} tokens, and the window is {window:,}")
        self.excess = needed - window


class _Loaded(BaseModel):
    name: str
    context_length: int = 0


class _Listing(BaseModel):
    models: list[_Loaded]


def has_served_window(endpoint: Endpoint, model_id: str) -> bool:
    """Whether this is a model that Ollama runs itself. Its cloud's models have their full size."""
    address = urlsplit(endpoint.url)
    is_ollama = endpoint.provider.lower() == "ollama" or address.netloc.endswith(f":{PORT}")
    return is_ollama and address.hostname != "ollama.com" and not model_id.endswith((":cloud", "-cloud"))


class ServedWindow:
    def __init__(self, http: httpx2.AsyncClient, endpoint: Endpoint, model_id: str) -> None:
        self._http = http
        self._api = f"{endpoint.url.rstrip('/').removesuffix('/v1')}/api"
        self._headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        self._model_id = model_id
        self._configured = endpoint.table.context_window
        self._served = 0
        self._stale_at = 0.0
        self._asking = asyncio.Lock()

    async def size(self) -> int:
        """In tokens: the lesser of what is served and what is configured, or else Ollama's default."""
        async with self._asking:
            if time.monotonic() >= self._stale_at:
                # A server that is down says so on the call itself, and a proxy may pass only /v1.
                with suppress(httpx2.HTTPError, ValidationError):
                    self._served = await self._ask()
                self._stale_at = time.monotonic() + FRESH_SECONDS
        return min(filter(None, (self._served, self._configured)), default=DEFAULT_WINDOW)

    async def _ask(self) -> int:
        """Only a loaded model has a window, and a request with no prompt loads it."""
        if (loaded := await self._listed()) is None:
            await self._http.post(
                f"{self._api}/generate", json={"model": self._model_id}, headers=self._headers
            )
            loaded = await self._listed()
        return loaded.context_length if loaded else 0

    async def _listed(self) -> _Loaded | None:
        reply = await self._http.get(f"{self._api}/ps", headers=self._headers, timeout=LISTING_SECONDS)
        listing = _Listing.model_validate_json(reply.raise_for_status().content)
        names = (self._model_id.lower(), f"{self._model_id.lower()}:latest")
        return next((each for each in listing.models if each.name.lower() in names), None)


class WindowedModel(WrapperModel):
    """Sends only a prompt that fits, and ends the answer where it would push the prompt out."""

    def __init__(self, wrapped: Model, window: ServedWindow) -> None:
        super().__init__(wrapped)
        self._window = window

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: RequestSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        settings = await self._within_window(messages, model_settings, model_request_parameters)
        return await self.wrapped.request(messages, settings, model_request_parameters)

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: RequestSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncGenerator[StreamedResponse]:
        settings = await self._within_window(messages, model_settings, model_request_parameters)
        async with self.wrapped.request_stream(
            messages, settings, model_request_parameters, run_context
        ) as stream:
            yield stream

    async def _within_window(
        self, messages: list[ModelMessage], asked: RequestSettings | None, parameters: ModelRequestParameters
    ) -> RequestSettings:
        window = await self._window.size()
        prompt = message_tokens(messages) + _preamble_tokens(messages, parameters)
        if prompt + SHORTEST_ANSWER > window:
            raise PromptTooLong(self.model_name, prompt + SHORTEST_ANSWER, window)
        settings = asked.copy() if asked else RequestSettings()
        settings["max_tokens"] = min(settings.get("max_tokens") or window, window - prompt)
        return settings


def message_tokens(messages: Iterable[ModelMessage]) -> int:
    parts = [part for message in messages for part in message.parts]
    texts = (str(getattr(part, "content", None) or getattr(part, "args", "")) for part in parts)
    return sum(count_tokens(text) + TOKENS_AROUND_A_PART for text in texts)


def _preamble_tokens(messages: list[ModelMessage], parameters: ModelRequestParameters) -> int:
    """The instructions and the tools."""
    instructions = {part.content for part in parameters.instruction_parts or ()}
    instructions |= {each.instructions or "" for each in messages if isinstance(each, ModelRequest)}
    tools = [
        {"name": tool.name, "description": tool.description, "parameters": tool.parameters_json_schema}
        for tool in parameters.function_tools
    ]
    return sum(map(count_tokens, [*instructions, json.dumps(tools, separators=(",", ":"))]))
