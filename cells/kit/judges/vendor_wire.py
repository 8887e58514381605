"""OpenAI's, Cloudflare's and Google's decision services, through pydantic-ai.

Importing a vendor takes seconds, so it happens on a thread, and only for one that the settings name.
"""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from cells.kit.judges.connections import Backend, JudgeEndpoint
from cells.kit.judges.questions import Answers, Declined, Question, State, StatusError
from cells.kit.metering import Used

if TYPE_CHECKING:
    from pydantic_ai.models.decision import DecisionModel


class VendorWire:
    def __init__(self, endpoint: JudgeEndpoint) -> None:
        self._endpoint = endpoint
        self._resources = AsyncExitStack()

    async def open(self) -> None:
        await asyncio.to_thread(self._build)
        await self._resources.enter_async_context(self._model)

    async def close(self) -> None:
        await self._resources.aclose()

    async def ask(self, state: State, questions: Mapping[str, Question]) -> Answers:
        from pydantic_ai import exceptions
        from pydantic_ai.models.decision import DecisionRequest

        asked = {name: self._question.validate_python(each.on_the_wire()) for name, each in questions.items()}
        try:
            response = await self._model.decide(
                DecisionRequest(state=state, questions=asked), {"max_retries": 0}
            )
        except exceptions.ModelHTTPError as error:
            raise StatusError(error.status_code) from None
        except exceptions.ContentFilterError:
            raise Declined from None
        except exceptions.UnexpectedModelBehavior:
            raise ValueError from None
        except exceptions.ModelAPIError:
            raise ConnectionError from None
        used = Used(response.usage.input_tokens, response.usage.output_tokens, response.usage.cost)
        return Answers({name: asdict(answer) for name, answer in response.answers.items()}, used)

    def _build(self) -> None:
        from pydantic_ai.models.decision import DecisionQuestion

        self._question = TypeAdapter[DecisionQuestion](DecisionQuestion)
        self._model = _model_for(self._endpoint)


def _model_for(endpoint: JudgeEndpoint) -> "DecisionModel[Any]":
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
