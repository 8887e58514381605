"""The `[storm]` table."""

from pydantic import Field

from cells.storm.panels.request import MAX_LINEUP
from cells.storm.sources.settings import SourceSettings

SECONDS_A_DAY = 86_400


class StormSettings(SourceSettings):
    lineup: tuple[str, ...] = Field(
        default=(),
        max_length=MAX_LINEUP,
        description="The models that every seat answers on, four at most. Empty means `model`.",
    )
    judge: str = Field(default="", description="The model that reads the reports. Empty means `model`.")
    max_tokens: int = Field(
        default=4000,
        ge=256,
        description="The most that one call may write, reasoning included. At least 256.",
    )
    revisit_days: float = Field(
        default=30,
        gt=0,
        le=3650,
        description="How long after it is adopted a verdict comes up to be revisited.",
    )

    @property
    def usual_revisit(self) -> str:
        """`revisit_days` as a person would type it."""
        if self.revisit_days == round(self.revisit_days):
            return f"in {self.revisit_days:.0f} days"
        return f"in {max(1, round(self.revisit_days * SECONDS_A_DAY))} seconds"
