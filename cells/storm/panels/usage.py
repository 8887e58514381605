"""What calls have used."""

from collections.abc import Iterable
from dataclasses import dataclass

from storage.tables.storm import PanelCallData


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0
    """US dollars. None unless the price of every call is known: a part would pass for the whole."""

    @classmethod
    def of(cls, calls: Iterable[PanelCallData]) -> "Usage":
        return sum((cls(c.requests, c.input_tokens, c.output_tokens, c.cost) for c in calls), cls())

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
        )
