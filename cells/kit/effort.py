"""The ladder of reasoning efforts."""

from collections.abc import Collection
from enum import StrEnum


class Effort(StrEnum):
    """Compare efforts by `rung`: `<` on the members would compare their spelling."""

    MINIMAL = "minimal"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    XHIGH = "xhigh"
    MAX = "max"

    @property
    def rung(self) -> int:
        return list(Effort).index(self)

    def shifted(self, rungs: int) -> "Effort":
        ladder = list(Effort)
        return ladder[max(0, min(len(ladder) - 1, self.rung + rungs))]

    def at_most(self, ceiling: "Effort") -> "Effort":
        return self if self.rung <= ceiling.rung else ceiling

    def at_least(self, floor: "Effort") -> "Effort":
        return self if self.rung >= floor.rung else floor

    def clamped_onto(self, admitted: Collection["Effort"]) -> "Effort | None":
        """The highest admitted rung that is not above this one, else the lowest; None if there is none."""
        rungs = [effort for effort in Effort if effort in admitted]
        not_above = [effort for effort in rungs if effort.rung <= self.rung]
        return not_above[-1] if not_above else next(iter(rungs), None)
