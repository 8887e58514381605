"""A provider's limit on calls in flight, its Retry-After, and a few retries."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar

from pydantic_ai import RunContext, exceptions
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings as RequestSettings
from tenacity import RetryCallState, retry, retry_if_exception, stop_after_attempt

from cells.kit.slots import Slots

T = TypeVar("T")

RETRIES = 3
FIRST_BACKOFF_SECONDS = 0.4
LONGEST_WAIT_SECONDS = 90


class CallLimiter:
    """Shared by all calls to one provider."""

    def __init__(self, calls_in_flight: int) -> None:
        self._slots = Slots(calls_in_flight)
        self._opens_at = 0.0

    def close_for(self, seconds: float) -> None:
        self._opens_at = max(self._opens_at, time.monotonic() + seconds)

    @asynccontextmanager
    async def slot(self, model_name: str) -> AsyncGenerator[None]:
        """Fails at once, as the provider would, where the wait is too long for a person to sit through."""
        async with self._slots.one():
            while (wait := self._opens_at - time.monotonic()) > 0:
                if wait > LONGEST_WAIT_SECONDS:
                    body = f"it asked for a pause, with {wait:.0f} seconds to go"
                    raise _PauseTooLong(429, model_name, body)
                await asyncio.sleep(wait)
            yield


class PacedModel(WrapperModel):
    """A stream is tried again only until it has begun, so nothing is ever heard twice."""

    def __init__(self, wrapped: Model, limiter: CallLimiter, timeout_seconds: float) -> None:
        super().__init__(wrapped)
        self._limiter = limiter
        self._timeout_seconds = timeout_seconds

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: RequestSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        @asynccontextmanager
        async def call() -> AsyncGenerator[ModelResponse]:
            yield await self.wrapped.request(messages, model_settings, model_request_parameters)

        async with self._paced(call) as response:
            return response

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: RequestSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: RunContext[Any] | None = None,
    ) -> AsyncGenerator[StreamedResponse]:
        async with self._paced(
            lambda: self.wrapped.request_stream(
                messages, model_settings, model_request_parameters, run_context
            )
        ) as stream:
            yield stream

    @asynccontextmanager
    async def _paced(self, call: Callable[[], AbstractAsyncContextManager[T]]) -> AsyncGenerator[T]:
        @retry(
            retry=retry_if_exception(_may_pass),
            stop=stop_after_attempt(RETRIES + 1),
            wait=_backoff,
            reraise=True,
        )
        async def begin() -> tuple[T, AsyncExitStack]:
            async with AsyncExitStack() as held:
                await held.enter_async_context(self._limiter.slot(self.model_name))
                await held.enter_async_context(asyncio.timeout(self._timeout_seconds))
                try:
                    return await held.enter_async_context(call()), held.pop_all()
                except exceptions.ModelAPIError as error:
                    self._limiter.close_for(error.retry_after or 0)
                    raise

        result, held = await begin()
        async with held:
            yield result


class _PauseTooLong(exceptions.ModelHTTPError):
    """Raised in the provider's place, and not tried again."""


def _backoff(state: RetryCallState) -> float:
    """The limiter already waits out a Retry-After."""
    if getattr(state.outcome and state.outcome.exception(), "retry_after", None):
        return 0
    return FIRST_BACKOFF_SECONDS * 2.0 ** (state.attempt_number - 1) * random.uniform(0.75, 1.25)


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, exceptions.ModelQuotaExceededError | _PauseTooLong):
        return False
    if isinstance(error, exceptions.ModelHTTPError):
        return error.status_code == 429 or error.status_code >= 500
    if isinstance(error, exceptions.ModelTimeoutError):
        return False
    return isinstance(error, exceptions.ModelConnectionError | exceptions.ModelUnavailableError)
