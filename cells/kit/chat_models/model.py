"""A chat model that is ready to be called."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings as RequestSettings

from cells.kit.chat_models.endpoint import Endpoint
from cells.kit.chat_models.failures import Failure, describe_failure, is_too_long
from cells.kit.chat_models.ollama import ServedWindow
from cells.kit.chat_models.prices import Tokens, has_published_prices
from cells.kit.effort import Effort
from cells.kit.metering import CapReached
from cells.kit.remedies import remedy

# Anthropic requires a ceiling, and the library's default for it would vary with the effort.
ANTHROPIC_MAX_TOKENS = 32_000
OPENAI_SHORTEST_CACHED = 1024
USUAL_CACHE_LIFETIME = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class ChatModel:
    name: str
    """`provider/model`"""
    model: Model
    """For an Agent or `pydantic_ai.direct`. It waits its turn, retries and times out by itself."""
    efforts: tuple[Effort, ...]
    """The efforts that it admits, lowest first; empty if it takes none."""
    context_window: int | None
    """In tokens, where known. For Ollama it is known only once the model is `sized`."""
    endpoint: Endpoint
    served_window: ServedWindow | None = None

    async def sized(self) -> "ChatModel":
        """With the context window that its server gives it now. Ollama may have to load the model first."""
        return replace(self, context_window=await self.served_window.size()) if self.served_window else self

    def request_settings(
        self, effort: Effort | None = None, *, max_tokens: int | None = None
    ) -> RequestSettings:
        """Carries `effort`, clamped, in the provider's own field. Nothing else depends on the effort."""
        if self.endpoint.vendor == "anthropic":
            max_tokens = max_tokens or ANTHROPIC_MAX_TOKENS
        settings = RequestSettings(max_tokens=max_tokens) if max_tokens else RequestSettings()
        level = effort.clamped_onto(self.efforts) if effort else None
        if level is None:
            return settings
        match self.endpoint.table.effort_carrier:
            case "reasoning_effort":
                settings["extra_body"] = {"reasoning_effort": level.value}
            case "reasoning.effort":
                settings["extra_body"] = {"reasoning": {"effort": level.value}}
            case None:
                settings["thinking"] = level.value
        return settings

    def describe(self, error: BaseException) -> Failure:
        """What went wrong in a call and what to do about it, with no secret in it."""
        if isinstance(error, CapReached):
            return Failure(
                str(error),
                remedy("An admin can raise workspace_daily_model_calls.", "An admin can raise the limit."),
            )
        return describe_failure(error, self.name, self.endpoint)

    is_too_long = staticmethod(is_too_long)

    def cost(self, response: ModelResponse) -> Decimal | None:
        return cost_of(response, self.name, self.endpoint)

    def prefix_tokens(self, response: ModelResponse) -> int:
        """The tokens that the provider can be expected to hold in its cache after `response`."""
        usage = response.usage
        # OpenAI reports what it reads from its cache, but not always what it adds.
        is_unreported = self.endpoint.vendor == "openai" and usage.input_tokens >= OPENAI_SHORTEST_CACHED
        return (
            usage.input_tokens if usage.cache_read_tokens or usage.cache_write_tokens or is_unreported else 0
        )

    @property
    def cache_lifetime(self) -> timedelta:
        return self.model.profile.get("default_cache_retention") or USUAL_CACHE_LIFETIME


def cost_of(response: ModelResponse, name: str, endpoint: Endpoint) -> Decimal | None:
    """In US dollars. None where the price is not known, as on a team's own server."""
    if price := endpoint.table.prices.get(name.partition("/")[2]):
        return Decimal(Tokens.of([response]).at(price)) if response.usage.input_tokens else None
    if not has_published_prices(endpoint.provider, endpoint.table):
        return None
    if response.usage.cost is not None:
        return response.usage.cost
    try:
        return response.cost().total_price
    except (LookupError, ValueError):
        return None
