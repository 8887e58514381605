"""A call's arguments, which read the same whether they came as JSON, a form or a query."""

import json
from dataclasses import dataclass
from typing import Any

from bot.sandbox.wire import ApiError, Json


@dataclass(frozen=True, slots=True)
class ApiArguments:
    values: Json

    def has(self, name: str) -> bool:
        return self.values.get(name) is not None

    def text(self, name: str) -> str:
        return str(self.values[name]) if self.has(name) else ""

    def required(self, name: str) -> str:
        if not self.text(name):
            raise ApiError("invalid_arguments", f"missing required field: {name}")
        return self.text(name)

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("1", "true")

    def number(self, name: str, default: float) -> float:
        try:
            return float(self.text(name) or default)
        except ValueError as error:
            raise ApiError("invalid_arguments", f"{name} must be a number") from error

    def parsed(self, name: str) -> Any:
        """A structured argument, or None."""
        value = self.values.get(name)
        try:
            return json.loads(value) if isinstance(value, str) else value
        except ValueError as error:
            raise ApiError("invalid_arguments", f"{name} is not valid JSON") from error
