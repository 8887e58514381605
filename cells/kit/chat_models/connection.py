"""One provider's HTTP client and limiter, and its pydantic-ai models. A vendor is imported on first use."""

from functools import partial

import httpx2
from pydantic_ai.models import Model, create_async_httpx2_client
from pydantic_ai.profiles.openai import OpenAIModelProfile

from cells.kit.chat_models.compatible import CompatibleClient
from cells.kit.chat_models.efforts import admitted_efforts
from cells.kit.chat_models.endpoint import Endpoint
from cells.kit.chat_models.metered import MeteredModel
from cells.kit.chat_models.model import ChatModel
from cells.kit.chat_models.ollama import ServedWindow, WindowedModel, has_served_window
from cells.kit.chat_models.pacing import CallLimiter, PacedModel
from cells.kit.errors import Refusal
from cells.kit.metering import Meter

CONNECT_SECONDS = 10
# The plainest dialect, which every compatible server takes.
COMPATIBLE_SERVER = OpenAIModelProfile(
    supports_json_schema_output=True,
    supports_json_object_output=True,
    openai_supports_strict_tool_definition=False,
    openai_chat_supports_max_completion_tokens=False,
)


class Connection:
    """Making one, or a model of one, blocks: do it on a worker thread."""

    def __init__(self, endpoint: Endpoint, meter: Meter | None = None) -> None:
        self._meter = meter
        self._endpoint = endpoint
        self._limiter = CallLimiter(endpoint.table.calls_in_flight)
        compatible = partial(CompatibleClient, asks_for_usage=bool(endpoint.table.prices))
        make_client = create_async_httpx2_client if endpoint.vendor else compatible
        self._http = make_client(
            timeout=httpx2.Timeout(endpoint.table.timeout_seconds, connect=CONNECT_SECONDS),
            limits=httpx2.Limits(max_connections=endpoint.table.calls_in_flight),
        )
        self._ollama_http: httpx2.AsyncClient | None = None

    def chat_model(self, model_id: str) -> ChatModel:
        builders = {"anthropic": self._anthropic, "google": self._google}
        model = builders.get(self._endpoint.vendor or "", self._on_openai_client)(model_id)
        name = f"{self._endpoint.provider}/{model_id}"
        paced = PacedModel(model, self._limiter, self._endpoint.table.timeout_seconds)
        metered = MeteredModel(paced, self._meter, name, self._endpoint) if self._meter else paced
        window = self._served_window(model_id)
        return ChatModel(
            name=name,
            model=WindowedModel(metered, window) if window else metered,
            efforts=admitted_efforts(self._endpoint, model),
            context_window=self._endpoint.table.context_window or model.context_window,
            endpoint=self._endpoint,
            served_window=window,
        )

    async def aclose(self) -> None:
        await self._http.aclose()
        if self._ollama_http:
            await self._ollama_http.aclose()

    def _served_window(self, model_id: str) -> ServedWindow | None:
        if not has_served_window(self._endpoint, model_id):
            return None
        # A client of its own, so that asking for the window never waits behind answers.
        self._ollama_http = self._ollama_http or httpx2.AsyncClient(timeout=self._http.timeout)
        return ServedWindow(self._ollama_http, self._endpoint, model_id)

    def _on_openai_client(self, model_id: str) -> Model:
        from openai import AsyncOpenAI
        from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
        from pydantic_ai.providers.openai import OpenAIProvider
        from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

        endpoint = self._endpoint
        # Given no key, the client would read OPENAI_API_KEY and send it to this other server.
        client = AsyncOpenAI(
            base_url=endpoint.url, api_key=endpoint.key or "none", http_client=self._http, max_retries=0
        )
        if endpoint.vendor == "openai":
            _ = client.responses  # Its first use imports a good deal.
            return OpenAIResponsesModel(model_id, provider=OpenAIProvider(openai_client=client))

        _ = client.chat.completions
        self._http.event_hooks["request"] = [self._withhold_foreign_headers]
        if endpoint.vendor == "openrouter":
            from pydantic_ai.models.openrouter import OpenRouterModel
            from pydantic_ai.providers.openrouter import OpenRouterProvider

            if "/" not in model_id:
                raise Refusal(f"OpenRouter names a model with its maker, as in openrouter/openai/{model_id}.")
            return OpenRouterModel(model_id, provider=OpenRouterProvider(openai_client=client))
        if endpoint.vendor == "ollama":
            from pydantic_ai.models.ollama import OllamaModel
            from pydantic_ai.providers.ollama import OllamaProvider

            return OllamaModel(model_id, provider=OllamaProvider(openai_client=client))
        provider = OpenAICompatibleProvider(endpoint.provider, openai_client=client)
        return OpenAIChatModel(model_id, provider=provider, profile=COMPATIBLE_SERVER)

    async def _withhold_foreign_headers(self, request: httpx2.Request) -> None:
        """OpenAI's client adds the account's ids from the environment, and insists on some key."""
        request.headers.pop("OpenAI-Organization", None)
        request.headers.pop("OpenAI-Project", None)
        if self._endpoint.key is None:
            request.headers.pop("Authorization", None)

    def _anthropic(self, model_id: str) -> Model:
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        client = AsyncAnthropic(
            base_url=self._endpoint.url, api_key=self._endpoint.key, http_client=self._http, max_retries=0
        )
        _ = client.beta.messages
        return AnthropicModel(model_id, provider=AnthropicProvider(anthropic_client=client))

    def _google(self, model_id: str) -> Model:
        from google.genai.types import HttpRetryOptions
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        provider = GoogleProvider(
            api_key=self._endpoint.key,
            base_url=self._endpoint.url,
            http_client=self._http,
            retry_options=HttpRetryOptions(attempts=1),
        )
        return GoogleModel(model_id, provider=provider)
