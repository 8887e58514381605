"""The `[adaptive]` table."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from cells.kit.judges import Address, Backend, JudgeConnection
from cells.kit.settings import Section


class Mode(StrEnum):
    OFF = "off"
    ONCE = "once"
    ALWAYS = "always"


class AdaptiveSettings(Section):
    mode: Mode = Field(
        default=Mode.OFF,
        description="Score no message, the first of each conversation, or every one. "
        "Each person can set their own with `/adaptive mode`.",
    )
    scorer: Backend = Field(
        default=Backend.JEV,
        description="The judge. Until you set this or TYPESAFE_API_KEY, the embedded model scores.",
    )
    endpoint: Address = Field(
        default="",
        description="Another address for the scorer, to which its key is sent. "
        "Empty, for `jev`: TYPESAFE_BASE_URL, else https://api.typesafe.ai.",
    )
    model: str = Field(
        default="",
        description="The scorer's model. Empty, for `jev`: TYPESAFE_DEFAULT_MODEL, else jev-latest.",
    )
    custom_endpoint: Address = Field(
        default="", description="The full URL of the System One endpoint behind `custom`."
    )
    custom_auth: Literal["none", "bearer"] = Field(
        default="none", description="`bearer` sends CUSTOM_SCORER_API_KEY to `custom_endpoint`."
    )
    timeout_seconds: float = Field(default=3, gt=0, le=120, description="The deadline of the one request.")
    prompt_chars: int = Field(default=4000, ge=1, description="The scorer sees this much of a task.")
    instructions: str = Field(default="", description="Extra guidance for a scorer other than `embedded`.")
    max_turns: int = Field(
        default=32, ge=1, le=1000, description="How many decisions each person's history keeps."
    )
    notify: bool = Field(
        default=True, description="Tell the person, privately, when the pick changes or the scorer fails."
    )

    @property
    def connection(self) -> JudgeConnection:
        if self.scorer is not Backend.CUSTOM:
            return JudgeConnection(self.scorer, self.timeout_seconds, self.endpoint, self.model)
        return JudgeConnection(
            self.scorer,
            self.timeout_seconds,
            self.custom_endpoint,
            self.model,
            url_setting="adaptive.custom_endpoint",
            key_variables=("CUSTOM_SCORER_API_KEY",) if self.custom_auth == "bearer" else (),
        )
