"""Which rungs of the ladder a model really tells apart."""

from collections.abc import Mapping
from typing import Any

from pydantic_ai.models import Model
from pydantic_ai.profiles.anthropic import anthropic_model_profile
from pydantic_ai.profiles.google import google_model_profile
from pydantic_ai.profiles.openai import openai_model_profile

from cells.kit.chat_models.endpoint import Endpoint
from cells.kit.effort import Effort

COMMON = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)
MAKERS_PROFILES = {
    "openai": openai_model_profile,
    "anthropic": anthropic_model_profile,
    "google": google_model_profile,
}


def admitted_efforts(endpoint: Endpoint, model: Model) -> tuple[Effort, ...]:
    """Lowest first; empty for a model that takes no effort."""
    if endpoint.table.effort_carrier:
        return tuple(effort for effort in Effort if effort in endpoint.table.effort_levels)
    if endpoint.vendor == "openrouter":
        return COMMON if _reasons_behind_openrouter(model.model_name) else ()
    if endpoint.vendor is None or not _reasons(model.profile):
        return ()
    levels = _vendors_levels(endpoint.vendor, model.profile)
    return tuple(effort for effort in Effort if effort in levels)


def _reasons(profile: Mapping[str, Any]) -> bool:
    return bool(profile.get("supports_thinking") or profile.get("thinking_always_enabled"))


def _reasons_behind_openrouter(model_id: str) -> bool:
    """OpenRouter's own profile says yes for every model, since it drops an effort that is of no use."""
    maker, _, name = model_id.partition(":")[0].partition("/")
    if maker not in MAKERS_PROFILES:
        return True
    return _reasons(MAKERS_PROFILES[maker](name.replace(".", "-") if maker == "anthropic" else name) or {})


def _vendors_levels(vendor: str, profile: Mapping[str, Any]) -> set[str]:
    if vendor == "openai" and "openai_reasoning_efforts" in profile:
        return set(profile["openai_reasoning_efforts"])
    if vendor == "google" and "google_thinking_levels" in profile:
        return {level.lower() for level in profile["google_thinking_levels"]}
    extras = {
        Effort.MINIMAL: vendor == "google" and profile.get("google_supports_minimal_thinking_level", True),
        Effort.XHIGH: profile.get("anthropic_supports_xhigh_effort"),
        Effort.MAX: profile.get("anthropic_supports_max_effort"),
    }
    return {*COMMON, *(effort for effort, admitted in extras.items() if admitted)}
