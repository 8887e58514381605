"""The top-level model settings, and the `[providers.*]` tables."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import ConfigDict, Field, NonNegativeFloat, model_validator, with_config

from cells.kit.effort import Effort
from cells.kit.errors import nearest
from cells.kit.settings import Section


@dataclass(frozen=True, slots=True)
class Vendor:
    """A provider that needs no table, and the environment variables that it reads."""

    key_variables: tuple[str, ...]
    url_variable: str
    default_url: str
    needs_key: bool = True


VENDORS = {
    "openai": Vendor(("OPENAI_API_KEY",), "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "anthropic": Vendor(("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "google": Vendor(
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
    ),
    "openrouter": Vendor(("OPENROUTER_API_KEY",), "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1"),
    "ollama": Vendor(("OLLAMA_API_KEY",), "OLLAMA_BASE_URL", "http://127.0.0.1:11434/v1", needs_key=False),
}


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, slots=True)
class Price:
    """In US dollars for a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat
    cached_input: NonNegativeFloat | None = None


class ProviderSettings(Section):
    base_url: str | None = Field(
        default=None,
        pattern=r"^https?://[^\s/]+\S*$",
        description="An OpenAI-compatible Chat Completions server, such as `http://127.0.0.1:8080/v1`. "
        "Leave it out only in a table that tunes a built-in provider.",
    )
    api_key_env: str | None = Field(
        default=None,
        pattern=r"^[A-Za-z_][A-Za-z0-9_]*$",
        description="The name of the environment variable that holds the key. Unset, no key is sent.",
    )
    effort_carrier: Literal["reasoning_effort", "reasoning.effort"] | None = Field(
        default=None, description="The request field that carries the effort. Unset, none is sent."
    )
    effort_levels: tuple[Effort, ...] = Field(
        default=(Effort.LOW, Effort.MEDIUM, Effort.HIGH),
        description="The efforts that `effort_carrier` may hold. Any other is clamped onto these.",
    )
    calls_in_flight: int = Field(
        default=64, ge=1, le=1000, description="Calls that one process sends to this provider at once."
    )
    context_window: int | None = Field(
        default=None,
        ge=1024,
        description="Tokens that this provider's models can hold. Unset, the published size, if known, "
        "or what Ollama serves.",
    )
    timeout_seconds: float = Field(
        default=300, gt=0, description="How long one call may take, not counting its wait for a turn."
    )
    prices: dict[str, Price] = Field(
        default_factory=dict,
        description="US dollars for a million tokens, by model, as in "
        "`{ model-a = { input = 0.5, output = 2, cached_input = 0.05 } }`. "
        "Unset, the published price, if known.",
    )


class ModelSettings(Section):
    model: str | None = Field(
        default=None,
        description="The chat model, as `provider/model`. A bare model name elsewhere means this provider.",
    )
    providers: dict[str, ProviderSettings] = Field(
        default_factory=dict, description="Model servers, one `[providers.NAME]` table each."
    )
    allowed_models: tuple[str, ...] = Field(
        default=(),
        description="Models that people may ask for, beside those that other settings name. "
        "`*` matches anything, as in `openrouter/*`.",
    )
    daily_model_calls: int = Field(
        default=500,
        ge=0,
        description="Model calls that one person may make in a day, panels and chat together.",
    )
    workspace_daily_model_calls: int | None = Field(
        default=None,
        ge=0,
        description="Calls that everyone together may make in a UTC day, to chat models and hosted judges. "
        "Unset, there is no cap.",
    )
    outsiders_may_spend: bool = Field(
        default=False, description="Let guests and people of other organisations make model calls."
    )

    @model_validator(mode="after")
    def _every_provider_has_an_address(self) -> Self:
        for name, table in self.providers.items():
            if table.base_url is None and name not in VENDORS:
                raise ValueError(f"providers.{name} needs a base_url")
        return self

    @model_validator(mode="after")
    def _the_model_names_a_provider(self) -> Self:
        provider, _, model_id = (self.model or "").partition("/")
        known = sorted({name.lower() for name in (*VENDORS, *self.providers)})
        if self.model and not (provider.lower() in known and model_id):
            meant = nearest(provider, known) if model_id else None
            advice = f"The nearest is {meant}/{model_id}" if meant else f"There are {', '.join(known)}"
            raise ValueError(
                f"model = {self.model!r}: write it as provider/model, with a known provider. {advice}"
            )
        return self
