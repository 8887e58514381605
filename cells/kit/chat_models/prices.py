"""What tokens cost, by the provider's table or else by the vendor's published prices."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from cells.kit.chat_models.settings import Price, ProviderSettings

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelResponse

PRICED_TOKENS = 1_000_000


@dataclass(frozen=True, slots=True)
class Tokens:
    input: int = 0
    cached: int = 0
    """Those of `input` that are read from the provider's cache."""
    output: int = 0
    reasoning: int = 0
    """Those of `output` that are spent on thinking."""

    @classmethod
    def of(cls, responses: Iterable["ModelResponse"]) -> Self:
        used = [response.usage for response in responses]
        return cls(
            sum(each.input_tokens for each in used),
            sum(each.cache_read_tokens for each in used),
            sum(each.output_tokens for each in used),
            sum(each.output_reasoning_tokens for each in used),
        )

    def at(self, price: Price) -> float:
        cached = price.input if price.cached_input is None else price.cached_input
        fresh = self.input - self.cached
        return (fresh * price.input + self.cached * cached + self.output * price.output) / PRICED_TOKENS


def has_published_prices(provider: str, table: ProviderSettings) -> bool:
    return table.base_url is None and provider != "ollama"


def cost_of_tokens(tokens: Tokens, name: str, table: ProviderSettings) -> float | None:
    """In US dollars, for one call of the model `provider/model`. None where the price is not known."""
    from pydantic_ai.messages import ModelResponse
    from pydantic_ai.usage import RequestUsage

    provider, _, model_id = name.partition("/")
    if price := table.prices.get(model_id):
        return tokens.at(price)
    if not has_published_prices(provider, table):
        return None
    usage = RequestUsage(
        input_tokens=tokens.input,
        cache_read_tokens=tokens.cached,
        # Anthropic charges extra for what it adds to its cache, which the conversation asks it to do.
        cache_write_tokens=tokens.input - tokens.cached if provider == "anthropic" else 0,
        output_tokens=tokens.output,
    )
    try:
        return float(
            ModelResponse([], usage=usage, model_name=model_id, provider_name=provider).cost().total_price
        )
    except (LookupError, ValueError):
        return None
