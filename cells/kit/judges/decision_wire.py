"""Decision services: System One servers, and OpenRouter's, OpenAI's, Cloudflare's and Google's."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from cells.kit.judges.connections import Backend, Dialect, JudgeEndpoint
from cells.kit.judges.library_wire import NO_KEY, LibraryWire, used_by, wire_errors
from cells.kit.judges.questions import Answers, Question, State

if TYPE_CHECKING:
    from pydantic_ai.models.decision import DecisionModel


class DecisionWire(LibraryWire):
    async def ask(self, state: State, questions: Mapping[str, Question]) -> Answers:
        from pydantic_ai.models.decision import DecisionRequest

        asked = {name: self._question.validate_python(each.on_the_wire()) for name, each in questions.items()}
        with wire_errors():
            response = await self._model.decide(
                DecisionRequest(state=state, questions=asked), {"max_retries": 0}
            )
        return Answers(
            {name: asdict(answer) for name, answer in response.answers.items()}, used_by(response.usage)
        )

    def _build(self) -> "DecisionModel[Any]":
        from pydantic_ai.models.decision import DecisionQuestion

        self._question = TypeAdapter[DecisionQuestion](DecisionQuestion)
        is_vendors = self._endpoint.dialect is Dialect.VENDOR
        self._model = _vendors_model(self._endpoint) if is_vendors else self._system_one_model()
        return self._model

    def _system_one_model(self) -> "DecisionModel[Any]":
        import httpx2

        endpoint = self._endpoint
        # The judge holds the deadline.
        client = self._aimed(httpx2.AsyncClient(timeout=None), _system_one_url(endpoint))
        if endpoint.connection.backend is Backend.OPENROUTER:
            from pydantic_ai.models.openrouter_decisions import OpenRouterDecisionsModel
            from pydantic_ai.providers.openrouter import OpenRouterProvider

            return OpenRouterDecisionsModel(
                endpoint.model, provider=OpenRouterProvider(openai_client=self._openai_client(client))
            )
        from pydantic_ai.models.system_one import SystemOneModel
        from pydantic_ai.providers.system_one import SystemOneProvider

        provider = SystemOneProvider(
            base_url=endpoint.url, api_key=endpoint.key or NO_KEY, http_client=client
        )
        return SystemOneModel(endpoint.model, provider=provider)


def _system_one_url(endpoint: JudgeEndpoint) -> str:
    url = endpoint.url
    path = urlsplit(url).path.rstrip("/")
    if path.endswith("/v1"):
        return f"{url.rstrip('/')}/systemone"
    if path.endswith(("/systemone", "/decisions")) or (
        endpoint.connection.backend is Backend.CUSTOM and path
    ):
        return url
    return f"{url.rstrip('/')}/v1/systemone"


def _vendors_model(endpoint: JudgeEndpoint) -> "DecisionModel[Any]":
    model, key, url = endpoint.model, endpoint.key, endpoint.url
    if endpoint.connection.backend is Backend.OPENAI:
        from pydantic_ai.models.openai_decisions import OpenAIDecisionsModel
        from pydantic_ai.providers.openai import OpenAIProvider

        return OpenAIDecisionsModel(model, provider=OpenAIProvider(api_key=key, base_url=url))
    if endpoint.connection.backend is Backend.CLOUDFLARE:
        from pydantic_ai.models.cloudflare_decisions import CloudflareDecisionsModel
        from pydantic_ai.providers.cloudflare import CloudflareProvider

        return CloudflareDecisionsModel(model, provider=CloudflareProvider(api_key=key, base_url=url))
    from pydantic_ai.models.google_decisions import GoogleDecisionsModel
    from pydantic_ai.providers.google import GoogleProvider

    return GoogleDecisionsModel(model, provider=GoogleProvider(api_key=key, base_url=url))
