"""How examples of a skill's tasks change its score."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from cells.kit.embedded.encoder import Floats, unit
from cells.kit.embedded.matching import SHORTLIST, Bag, Matcher, SkillText, Task

NEAREST = 3
"""Only the examples nearest to a task count, so that a skill gains nothing from their mere number."""
MAX_CLOSELY_READ = 1000

DESCRIPTION_WEIGHT = 1.5
DESCRIPTION_SHARE = 0.25
LIKENESS_SCALE = 9.0
HANDICAP = 0.4
"""Puts a skill with examples level with one that has none, on tasks that are for the latter."""
REPEAT_LIKENESS, REPEAT_SCALE = 0.8, 50.0
"""A task that all but repeats an example goes to that example's skill, whatever the descriptions say."""

ExampleTasks: TypeAlias = Mapping[str, Sequence[str]]
"""By the name of a skill, tasks that it is the right one for."""
NO_SKILL = ""
"""In place of a skill's name, over tasks that call for none."""


class Examples(NamedTuple):
    texts: Sequence[str]
    vectors: Sequence[Floats]


class ExampleScorer:
    """Blocking, and safe to share between threads."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._read = lru_cache(MAX_CLOSELY_READ)(matcher.read_example)

    def vector(self, example: str) -> Floats:
        return self._read(example)[0]

    def rescore(
        self,
        task: Task,
        catalog: Mapping[SkillText, Floats],
        scores: Floats,
        examples: Mapping[str, Examples],
    ) -> Floats:
        """`scores` come from the descriptions, in the catalog's order. They stand where no examples are."""
        skills, vector = list(catalog), task.reading.vector
        rows = [row for row, skill in enumerate(skills) if skill.name in examples]
        if not rows:
            return scores
        nearest: list[list[str]] = []
        overall, repeats = np.empty((2, len(rows)), np.float32)
        for place, skill in enumerate(skills[row] for row in rows):
            texts, vectors = examples[skill.name].texts, np.array(examples[skill.name].vectors)
            likenesses = vectors @ vector
            chosen = np.argsort(-likenesses, kind="stable")[:NEAREST]
            nearest.append([texts[each] for each in chosen])
            overall[place] = unit(vectors[chosen].sum(axis=0) + DESCRIPTION_WEIGHT * catalog[skill]) @ vector
            repeats[place] = max(likenesses.max() - REPEAT_LIKENESS, 0)

        shortlist = np.argsort(-overall - repeats, kind="stable")[:SHORTLIST]
        close = [self._coverage(task, skills[rows[place]], nearest[place]) for place in shortlist]
        coverage = np.full(len(rows), min(close), np.float32)
        coverage[shortlist] = close
        rescored = scores.copy()
        rescored[rows] *= DESCRIPTION_SHARE
        rescored[rows] += LIKENESS_SCALE * (overall + coverage) + REPEAT_SCALE * repeats - HANDICAP
        return rescored

    def calls_for_no_skill(self, task: Task, examples: Mapping[str, Examples]) -> bool:
        """Whether the task all but repeats an example of no skill, and no skill's example is nearer."""
        if NO_SKILL not in examples:
            return False
        nearest = {name: max(np.array(each.vectors) @ task.reading.vector) for name, each in examples.items()}
        return bool(nearest[NO_SKILL] >= max(REPEAT_LIKENESS, *nearest.values()))

    def _coverage(self, task: Task, skill: SkillText, examples: Sequence[str]) -> float:
        """How much of the task, token by token, is found in the description or in any of the examples."""
        bags: list[Bag] = [self._matcher.study(skill).tokens, *(self._read(each)[1] for each in examples)]
        return float(task.tokens.weights @ np.hstack([task.tokens.cosines(bag) for bag in bags]).max(axis=1))
