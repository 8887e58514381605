"""What switchyard advises, and how that reads."""

import math
from dataclasses import dataclass

from cells.kit.effort import Effort
from cells.kit.embedded import RouteThresholds

NEAREST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Advice:
    candidates: dict[str, float]
    """Each skill's probability, the best first."""
    confidence: float
    needs_skill: float
    effort: Effort
    cap: Effort
    judge: str
    thresholds: RouteThresholds
    calibrated: bool

    @property
    def best(self) -> str:
        return next(iter(self.candidates))

    @property
    def probability(self) -> float:
        return self.candidates[self.best]

    @property
    def skill(self) -> str | None:
        """The best skill, if it reaches all three thresholds."""
        return None if self.missed else self.best

    @property
    def nearest(self) -> list[str]:
        return list(self.candidates)[:NEAREST_SHOWN]

    @property
    def missed(self) -> list[str]:
        measures = (
            ("needs_skill", self.needs_skill, self.thresholds.needs_skill),
            ("P", self.probability, self.thresholds.probability),
            ("confidence", self.confidence, self.thresholds.confidence),
        )
        return [
            f"{name} {_short_of(value, threshold):.2f} is under {threshold:.2f}"
            for name, value, threshold in measures
            if value < threshold
        ]

    @property
    def line(self) -> str:
        if self.skill:
            verdict = f"skill: {self.skill} (P {self.probability:.2f}, confidence {self.confidence:.2f})"
        else:
            nearest = ", ".join(f"{name} (P {self.candidates[name]:.2f})" for name in self.nearest)
            verdict = f"none fits: {', '.join(self.missed)}; nearest: {nearest}"
        return f"{verdict}; effort: {self.effort} (cap {self.cap}); needs_skill {self.needs_skill:.2f}"

    @property
    def provenance(self) -> str:
        return f"judge: {self.judge} ({'measured' if self.calibrated else 'uncalibrated'} thresholds)"


def _short_of(value: float, threshold: float) -> float:
    """Rounded for show, but never up to the threshold that it missed."""
    return math.floor(value * 100) / 100 if round(value, 2) >= threshold else value
