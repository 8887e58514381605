"""Where a provider is and which key it takes, from its table and the environment."""

import os
from dataclasses import dataclass, field

from cells.kit.chat_models.settings import VENDORS, ProviderSettings
from cells.kit.errors import Refusal
from cells.kit.remedies import remedy


@dataclass(frozen=True, slots=True)
class Endpoint:
    provider: str
    table: ProviderSettings
    vendor: str | None
    """The built-in provider whose own wire it speaks; None for plain Chat Completions."""
    url: str
    key_variable: str | None
    key: str | None = field(repr=False)


def find_endpoint(provider: str, table: ProviderSettings) -> Endpoint:
    """Raises a Refusal if the provider needs a key that is not set."""
    usual_variables: tuple[str, ...]
    if table.base_url:
        vendor, url, usual_variables, needs_key = None, table.base_url, (), False
    else:
        usual = VENDORS[provider]
        vendor, url = provider, os.environ.get(usual.url_variable) or usual.default_url
        usual_variables, needs_key = usual.key_variables, usual.needs_key

    variables = (table.api_key_env,) if table.api_key_env else usual_variables
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            return Endpoint(provider, table, vendor, url, variable, key)
    if needs_key or table.api_key_env:
        advice = remedy(f"Set {variables[0]} where Cellbot runs.")
        raise Refusal(f"The provider “{provider}” has no key. {advice}")
    return Endpoint(provider, table, vendor, url, next(iter(variables), None), None)
