"""Which skill fits a task."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cells.kit.embedded.encoder import Encoder, Floats
from cells.kit.embedded.linear import softmax


@dataclass(frozen=True)
class RouteThresholds:
    needs_skill: float
    probability: float
    confidence: float


ROUTE_THRESHOLDS = RouteThresholds(needs_skill=0.5, probability=0.6, confidence=0.5)


@dataclass(frozen=True)
class SkillScores:
    probabilities: dict[str, float]
    """For each skill, likeliest first, the chance that it is the one if any is. They sum to 1."""
    needs_skill: float
    """The chance that the task calls for one of these skills at all."""
    confidence: float
    """The chance that adopting the likeliest skill is right."""


Profile = Floats


class Router:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def profile(self, name: str, description: str) -> Profile:
        return self._encoder.read(f"{name.replace('-', ' ')}: {description}").vector

    def route(self, task: str, profiles: Mapping[str, Profile]) -> SkillScores:
        if not profiles:
            return SkillScores({}, 0.0, 0.0)
        cosines = np.stack(list(profiles.values())) @ self._encoder.read(task).vector
        chances = softmax(cosines * 25)
        needs_skill = float(1 / (1 + np.exp(-20 * (cosines.max() - 0.25))))
        ranked = sorted(zip(profiles, chances.tolist(), strict=True), key=lambda pair: -pair[1])
        return SkillScores(dict(ranked), needs_skill, needs_skill * ranked[0][1])
