"""The `[effortless]` table."""

from typing import Literal, Self

from pydantic import Field, model_validator

from cells.kit.effort import Effort
from cells.kit.judges import Address, Backend, JudgeConnection
from cells.kit.judges.connections import LOCAL_URL
from cells.kit.settings import Section

CHAT_JUDGE_SECONDS = 8.0

# One flat list, since a bad value in a union is reported once for each side.
Fallback = Literal[
    "jev", "openrouter", "openai", "cloudflare", "google", "custom", "local", "embedded", "none"
]


class EffortlessSettings(Section):
    enabled: bool = Field(default=True, description="Ask a judge for the effort of each message.")
    judge_backend: Backend = Field(
        default=Backend.JEV, description="The first judge. One that has no key is skipped without a request."
    )
    fallback_backend: Fallback = Field(
        default="local",
        description="The judge to ask when the first fails or is unsure. Left at its default, `local` "
        "is asked only once `local_base_url` or `local_model` is set. The embedded model comes after it.",
    )
    judge_timeout_seconds: float = Field(
        default=3.0,
        gt=0,
        le=60,
        description="The longest that a message waits for all its judges together. "
        "Until you set it, a chain with `local` or `custom` in it gets 8 seconds.",
    )
    effort_floor: Effort = Field(default=Effort.LOW, description="No judge's verdict goes below this.")
    effort_ceiling: Effort = Field(
        default=Effort.MAX, description="No effort goes above this, whoever picks it."
    )
    effort_bias: int = Field(
        default=0, ge=-2, le=2, description="Rungs added to each verdict, before the floor and the ceiling."
    )
    low_model: str = Field(
        default="", description="A cheaper model, for answers at minimal and low effort. Empty means `model`."
    )
    high_model: str = Field(
        default="", description="A stronger model, for answers at high effort and above. Empty means `model`."
    )
    judge_endpoint: Address = Field(
        default="", description="Another address for a hosted `judge_backend`. Its key is sent there."
    )
    judge_model: str = Field(default="", description="Another model for a hosted `judge_backend`.")
    local_base_url: Address = Field(
        default=LOCAL_URL, description="The OpenAI-compatible server behind `local`. It is sent no key."
    )
    local_model: str = Field(default="", description="The model that `local` asks for.")
    custom_base_url: Address = Field(
        default="",
        description="The OpenAI-compatible API behind `custom`. Its key is EFFORTLESS_HERMES_CUSTOM_API_KEY.",
    )
    custom_model: str = Field(default="", description="The model that `custom` asks for.")

    @model_validator(mode="after")
    def _floor_is_not_above_ceiling(self) -> Self:
        if "effort_floor" in self.model_fields_set and self.effort_floor.rung > self.effort_ceiling.rung:
            raise ValueError(
                f"effort_floor ({self.effort_floor}) is above effort_ceiling ({self.effort_ceiling})"
            )
        return self

    @property
    def has_models_by_effort(self) -> bool:
        return bool(self.low_model or self.high_model)

    def model_for(self, effort: Effort | None) -> str:
        """The model that answers at an effort, whoever picked it. Empty means the default model."""
        if effort is None or effort is Effort.MEDIUM:
            return ""
        return self.low_model if effort.rung < Effort.MEDIUM.rung else self.high_model

    @property
    def connections(self) -> list[JudgeConnection]:
        """The judges in the order that they are asked, the embedded one last unless it is named earlier."""
        backends = [self.judge_backend]
        # Port 8080 may be anything at all, so nobody's text goes there on the strength of a default.
        wants_fallback = self.model_fields_set & {"fallback_backend", "local_base_url", "local_model"}
        if self.fallback_backend != "none" and wants_fallback:
            backends.append(Backend(self.fallback_backend))
        return [self._connection(backend) for backend in dict.fromkeys([*backends, Backend.EMBEDDED])]

    def _connection(self, backend: Backend) -> JudgeConnection:
        seconds = self.judge_timeout_seconds
        chat_seconds = seconds if "judge_timeout_seconds" in self.model_fields_set else CHAT_JUDGE_SECONDS
        if backend is Backend.LOCAL:
            return JudgeConnection(backend, chat_seconds, self.local_base_url, self.local_model)
        if backend is Backend.CUSTOM:
            return JudgeConnection(
                backend,
                chat_seconds,
                self.custom_base_url,
                self.custom_model,
                url_setting="effortless.custom_base_url",
                key_variables=("EFFORTLESS_HERMES_CUSTOM_API_KEY",),
                key_optional=True,
                speaks_chat=True,
            )
        own_keys = ("EFFORTLESS_HERMES_TYPESAFE_KEY",) if backend is Backend.JEV else ()
        url, model = (self.judge_endpoint, self.judge_model) if backend is self.judge_backend else ("", "")
        return JudgeConnection(backend, seconds, url, model, key_variables=own_keys)
