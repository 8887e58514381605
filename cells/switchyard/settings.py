"""The `[switchyard]` table."""

from typing import Literal

from pydantic import Field

from cells.kit.effort import Effort
from cells.kit.judges import Address
from cells.kit.settings import Section

Provider = Literal[
    "auto", "typesafe", "jev", "openrouter", "openai", "cloudflare", "google", "custom", "local", "embedded"
]

OWN_THRESHOLD = "Until you set it, the embedded judge uses its own measured threshold."


class SwitchyardSettings(Section):
    provider: Provider = Field(
        default="auto",
        description="The judge. `auto` is TypeSafe when its key is set, else OpenRouter when its key is, "
        "else the embedded model. `typesafe` and `jev` are the same; `custom` is `endpoint` with no key.",
    )
    effort_cap: Effort = Field(default=Effort.HIGH, description="The advised effort never goes above this.")
    timeout_seconds: float = Field(default=10, gt=0, le=120, description="The deadline of the one request.")
    endpoint: Address = Field(
        default="",
        description="A compatible endpoint of your own. It is sent the named provider's key; "
        "under `auto`, only TypeSafe's.",
    )
    model: str = Field(default="", description="Another model than the provider's default.")
    needs_skill_threshold: float = Field(
        default=0.8, ge=0, le=1, description=f"How likely the task must be to need a skill. {OWN_THRESHOLD}"
    )
    probability_threshold: float = Field(
        default=0.8, ge=0, le=1, description=f"How likely the best skill must be. {OWN_THRESHOLD}"
    )
    confidence_threshold: float = Field(
        default=0.8, ge=0, le=1, description=f"How sure of its choice the judge must be. {OWN_THRESHOLD}"
    )
    shipped_skills: bool = Field(
        default=True, description="Offer the skills that come with Cellbot beside those in `skills_dir`."
    )
