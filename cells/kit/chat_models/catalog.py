"""Which models may be asked for, and one connection for each provider."""

import asyncio
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from cells.kit.chat_models.endpoint import Endpoint, find_endpoint
from cells.kit.chat_models.prices import Tokens, cost_of_tokens
from cells.kit.chat_models.settings import VENDORS, ModelSettings, ProviderSettings
from cells.kit.errors import Refusal, nearest
from cells.kit.metering import Meter
from cells.kit.remedies import remedy

if TYPE_CHECKING:
    from cells.kit.chat_models.connection import Connection
    from cells.kit.chat_models.model import ChatModel

NO_MODEL = (
    "No chat model is set yet. Add one setting to cellbot.toml, such as "
    'model = "ollama/llama3.2" (or set CELLBOT_MODEL), and restart Cellbot.'
)
NOT_CONNECTED = "That needs a chat model, and none is connected here. Whoever runs Cellbot can connect one."


class ChatModels:
    def __init__(
        self, settings: ModelSettings, also_allowed: Iterable[str | None] = (), meter: Meter | None = None
    ) -> None:
        """`also_allowed` holds the models that other settings name."""
        self.settings = settings
        self._meter = meter
        self._tables = dict.fromkeys(VENDORS, ProviderSettings()) | settings.providers
        named = (settings.model, *also_allowed, *settings.allowed_models)
        self._allowed = list(dict.fromkeys(self._qualified(name) for name in named if name))
        self._connections: dict[str, Connection] = {}
        self._models: dict[str, ChatModel] = {}
        self._opening = asyncio.Lock()

    @property
    def named(self) -> list[str]:
        """Every model that the settings name in full, the default first."""
        return [name for name in self._allowed if "*" not in name]

    def resolve(self, name: str | None = None) -> str:
        """`name`, or the default model, as `provider/model`. Raises a Refusal if it can't be used."""
        asked = (name or "").strip() or self.settings.model
        if not asked:
            raise Refusal(remedy(NO_MODEL, NOT_CONNECTED))
        full_name = self._qualified(asked)
        provider, _, model_id = full_name.partition("/")
        if provider not in self._tables or not model_id or not self._is_allowed(full_name):
            raise Refusal(self._why_not(asked))
        self._endpoint(provider)
        return full_name

    async def open(self, name: str | None = None) -> "ChatModel":
        """The model that `resolve` names. The first use of a vendor takes a second or two, off the loop."""
        full_name = self.resolve(name)
        if full_name not in self._models:
            async with self._opening:
                if full_name not in self._models:
                    self._models[full_name] = await asyncio.to_thread(self._build, full_name)
        return self._models[full_name]

    def cost(self, name: str, tokens: Tokens) -> float | None:
        """In US dollars, for one call. None where the price is not known. It needs no key."""
        full_name = self.full_name(name)
        table = self._tables.get(full_name.partition("/")[0])
        return cost_of_tokens(tokens, full_name, table) if table else None

    def full_name(self, name: str) -> str:
        """`name`, or the default model, as `provider/model`, whether or not it can be used."""
        return self._qualified(name or self.settings.model or "")

    async def aclose(self) -> None:
        for connection in self._connections.values():
            await connection.aclose()

    def _build(self, full_name: str) -> "ChatModel":
        from cells.kit.chat_models.connection import Connection

        provider, _, model_id = full_name.partition("/")
        if provider not in self._connections:
            self._connections[provider] = Connection(self._endpoint(provider), self._meter)
        return self._connections[provider].chat_model(model_id)

    def _endpoint(self, provider: str) -> Endpoint:
        return find_endpoint(provider, self._tables[provider])

    def _qualified(self, name: str) -> str:
        """Model ids may hold slashes, so only a known provider counts as a prefix."""
        prefix, slash, rest = name.partition("/")
        for provider in self._tables:
            if slash and provider.lower() == prefix.lower():
                return f"{provider}/{rest}"
        default = self.settings.model
        if name in ("*", default) or not default:
            return name
        return f"{default.partition('/')[0]}/{name}"

    def _is_allowed(self, full_name: str) -> bool:
        return any(full_name == allowed or fnmatchcase(full_name, allowed) for allowed in self._allowed)

    def _why_not(self, asked: str) -> str:
        prefix, slash, model_id = asked.partition("/")
        providers = ", ".join(sorted(self._tables))
        if slash and prefix.lower() not in map(str.lower, self._tables):
            return f"“{asked}” names no provider that I know. The providers are: {providers}."
        if not self.settings.model and not self._allowed:
            return remedy(NO_MODEL, NOT_CONNECTED)
        if (slash and not model_id) or "/" not in self._qualified(asked):
            return f"Write the model “{asked}” as provider/model. The providers are: {providers}."
        guess = nearest(self._qualified(asked), self.named, cutoff=0.85)
        advice = f"Did you mean {guess}?" if guess else f"You can use: {', '.join(self._allowed)}."
        allowing = remedy("To allow another model, add it to allowed_models.", "An admin can allow others.")
        return f"The model “{asked}” isn't allowed here. {advice} {allowing}"
