"""Chat models by name. Importing this package loads no model library: that waits for `ChatModels.open`."""

from cells.kit.chat_models.catalog import ChatModels
from cells.kit.chat_models.settings import ModelSettings, ProviderSettings

__all__ = ["ChatModels", "ModelSettings", "ProviderSettings"]
