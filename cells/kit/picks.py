"""An effort with the judge behind it, as effortless and adaptive store and exchange it."""

from dataclasses import dataclass
from typing import Protocol

from cells.kit.effort import Effort

EXCERPT_LENGTH = 60


class PickColumns(Protocol):
    @property
    def effort(self) -> str | None: ...

    judge: str | None
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Pick:
    effort: Effort
    judge: str | None = None
    confidence: float | None = None

    @classmethod
    def stored_in(cls, row: PickColumns | None) -> "Pick | None":
        if row is None or row.effort is None:
            return None
        return cls(Effort(row.effort), row.judge, row.confidence)


def excerpt_of(text: str) -> str:
    """Enough of a message for its writer to know it again in a log."""
    line = " ".join(text.replace("\0", " ").split())
    return line if len(line) <= EXCERPT_LENGTH else f"{line[: EXCERPT_LENGTH - 1].rstrip()}…"
