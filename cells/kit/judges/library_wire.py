"""What every wire shares, since each goes through pydantic-ai.

Importing a vendor takes seconds, so it happens on a thread, and only for one that the settings name.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager
from typing import TYPE_CHECKING

from cells.kit.judges.connections import JudgeEndpoint
from cells.kit.judges.questions import Declined, StatusError
from cells.kit.metering import Used

if TYPE_CHECKING:
    import httpx2
    from openai import AsyncOpenAI
    from pydantic_ai.usage import RequestUsage

NO_KEY = "none"
"""Keeps a library from looking for a key in the environment. It is never sent."""


class LibraryWire(ABC):
    def __init__(self, endpoint: JudgeEndpoint) -> None:
        self._endpoint = endpoint
        self._resources = AsyncExitStack()

    async def open(self) -> None:
        await self._resources.enter_async_context(await asyncio.to_thread(self._build))

    async def close(self) -> None:
        await self._resources.aclose()

    @abstractmethod
    def _build(self) -> AbstractAsyncContextManager[object]:
        """Makes the model, and gives what has to be closed. It blocks."""

    def _aimed(self, client: "httpx2.AsyncClient", url: str) -> "httpx2.AsyncClient":
        """The libraries take only a base address, and add keys and account ids from the environment."""
        import httpx2

        async def aim(request: httpx2.Request) -> None:
            request.url = httpx2.URL(url)
            request.headers.pop("OpenAI-Organization", None)
            request.headers.pop("OpenAI-Project", None)
            if request.headers.get("Authorization") == f"Bearer {NO_KEY}":
                del request.headers["Authorization"]

        client.event_hooks["request"] = [aim]
        self._resources.push_async_callback(client.aclose)
        return client

    def _openai_client(self, client: "httpx2.AsyncClient") -> "AsyncOpenAI":
        from openai import AsyncOpenAI

        key = self._endpoint.key or NO_KEY
        return AsyncOpenAI(base_url=self._endpoint.url, api_key=key, http_client=client, max_retries=0)


def used_by(usage: "RequestUsage") -> Used:
    return Used(usage.input_tokens, usage.output_tokens, usage.cost)


@contextmanager
def wire_errors() -> Iterator[None]:
    """The library's errors as those of `Wire`. Their words may quote the key or the text, and are dropped."""
    from pydantic_ai import exceptions

    try:
        yield
    except exceptions.ModelHTTPError as error:
        raise StatusError(error.status_code) from None
    except exceptions.ContentFilterError:
        raise Declined from None
    except exceptions.UnexpectedModelBehavior:
        raise ValueError from None
    except exceptions.ModelAPIError:
        raise ConnectionError from None
