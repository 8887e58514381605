"""Which skill fits a task, whether any does, and how sure that is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cells.kit.embedded.encoder import Floats
from cells.kit.embedded.examples import Examples, ExampleScorer
from cells.kit.embedded.linear import Linear, load_arrays, softmax
from cells.kit.embedded.matching import Matcher, SkillText
from cells.kit.embedded.wording import meaning, phrases


@dataclass(frozen=True)
class RouteThresholds:
    needs_skill: float
    probability: float
    confidence: float


# `python -m training` prints the precision and the reach of these, and of their neighbours.
ROUTE_THRESHOLDS = RouteThresholds(needs_skill=0.8, probability=0.85, confidence=0.85)

# The largest catalog that the weights were fitted on. Past it, more skills are not taken as more evidence.
FITTED_CATALOG = 100


@dataclass(frozen=True)
class SkillScores:
    probabilities: dict[str, float]
    """For each skill, likeliest first, the chance that it is the one if any is. They sum to 1."""
    needs_skill: float
    """The chance that the task calls for one of these skills at all."""
    confidence: float
    """The chance that adopting the likeliest skill is right."""


def request_features(text: str, task_meaning: Floats) -> Floats:
    """For telling a job to be done from chat and general knowledge, whatever the skills."""
    return np.concatenate([task_meaning, phrases(text)])


def evidence(scores: Floats, request_odds: float) -> Floats:
    """What speaks for the likeliest skill: its score, its lead, the kind of message, and the competition."""
    chance = float(softmax(scores).max())
    competition = math.log(min(len(scores), FITTED_CATALOG))
    return np.array([scores.max() / 4, 3 * chance, request_odds / 3, competition], np.float32)


class SkillRanker:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self.example_scorer = ExampleScorer(matcher)
        self._likeness_weights = load_arrays("likeness")["weights"]
        self._request = Linear.load("request")
        self._needs_skill = Linear.load("needs_skill")
        self._confidence = Linear.load("confidence")

    def route(
        self, text: str, catalog: Mapping[SkillText, Floats], examples: Mapping[str, Examples] | None = None
    ) -> SkillScores:
        """`catalog` holds each skill's `Matcher.glance`. `examples` are by the name of their skill."""
        if not catalog:
            return SkillScores({}, needs_skill=0.0, confidence=0.0)
        task = self._matcher.read_task(text)
        scores = self._matcher.compare(task, catalog) @ self._likeness_weights
        scores = self.example_scorer.rescore(task, catalog, scores, examples or {})
        no, yes = self._request.scores(request_features(text, meaning(task.reading)))
        grounds = evidence(scores, yes - no)
        chances = zip((skill.name for skill in catalog), softmax(scores).tolist(), strict=True)
        needs_skill = float(self._needs_skill.probabilities(grounds)[1])
        if self.example_scorer.calls_for_no_skill(task, examples or {}):
            needs_skill = 0.0
        return SkillScores(
            probabilities=dict(sorted(chances, key=lambda pair: -pair[1])),
            needs_skill=needs_skill,
            confidence=needs_skill * float(self._confidence.probabilities(grounds)[1]),
        )
