"""The ways in which a task resembles a skill. Nothing here is fitted to any skill."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cells.kit.embedded.commonness import Commonness
from cells.kit.embedded.encoder import Encoded, Encoder, Floats, unit

SHORTLIST = 20
MAX_STUDIED = 500

TASK_TOKENS = 96
SKILL_TOKENS = 160
KEPT_TOKENS = 48
KEPT_WORDS = 24
WORD_TOKENS = 3
MAX_CLAUSES = 12
STOP_WORD_WEIGHT = 0.25


class SkillText(NamedTuple):
    name: str
    description: str

    @property
    def text(self) -> str:
        return f"{re.sub(r'[-_]', ' ', self.name)}: {self.description}"


@dataclass(frozen=True)
class Bag:
    """Unit vectors for the telling parts of a text, at half precision, with weights that sum to 1."""

    vectors: NDArray[np.float16]
    weights: Floats

    @classmethod
    def of(cls, vectors: Floats, weights: Floats) -> Self:
        return cls(unit(vectors).astype(np.float16), weights / weights.sum())

    def cosines(self, other: Self) -> Floats:
        return self.vectors.astype(np.float32) @ other.vectors.astype(np.float32).T


@dataclass(frozen=True)
class Task:
    reading: Encoded
    tokens: Bag
    words: Bag


@dataclass(frozen=True)
class Study:
    """A close reading of a skill."""

    as_request: Floats
    clauses: Floats
    tokens: Bag
    words: Bag


class Matcher:
    """Blocking, and safe to share between threads."""

    def __init__(self, encoder: Encoder, commonness: Commonness) -> None:
        self._encoder = encoder
        self._commonness = commonness
        self.study = lru_cache(MAX_STUDIED + SHORTLIST)(self._study)

    def glance(self, skill: SkillText) -> Floats:
        """One vector for the skill: enough to make a shortlist."""
        return self._encoder.read(skill.text, SKILL_TOKENS).vector

    def read_task(self, text: str) -> Task:
        reading = self._encoder.read(text, TASK_TOKENS)
        return Task(reading, self._tokens(reading), self._words(text))

    def read_example(self, text: str) -> tuple[Floats, Bag]:
        """An example task's vector, and its tokens."""
        reading = self._encoder.read(text, TASK_TOKENS)
        return reading.vector, self._tokens(reading)

    def compare(self, task: Task, catalog: Mapping[SkillText, Floats]) -> Floats:
        """A row of likenesses for each skill, in the catalog's order.

        Only the shortlist is compared closely. The rest get its lowest likenesses, and so rank below it.
        """
        skills = list(catalog)
        at_a_glance = np.stack(list(catalog.values())) @ task.reading.vector
        shortlist = np.argsort(-at_a_glance, kind="stable")[:SHORTLIST]
        close = np.stack([_likenesses(task, self.study(skills[row])) for row in shortlist])
        closely = np.tile(close.min(axis=0), (len(skills), 1))
        closely[shortlist] = close
        return np.column_stack([at_a_glance, closely])

    def _study(self, skill: SkillText) -> Study:
        read = self._encoder.read
        # A description often lists several jobs, and a task is usually just one of them.
        clauses = [part for part in re.split(r"[.,;:!]\s|\band\b|\n", skill.description) if part.strip()]
        return Study(
            as_request=read(f"Can you help me with this? {skill.description}", SKILL_TOKENS).vector,
            clauses=np.stack(
                [read(part, TASK_TOKENS).vector for part in clauses[:MAX_CLAUSES] or [skill.text]]
            ),
            tokens=self._tokens(read(skill.text, SKILL_TOKENS)),
            words=self._words(skill.text),
        )

    def _tokens(self, reading: Encoded) -> Bag:
        """Tokens in their context. The encoder gives longer vectors to those that carry the meaning."""
        vectors = reading.token_vectors
        weights = self._commonness.weigh(reading.token_ids) * np.linalg.norm(vectors, axis=1)
        kept = np.argsort(-weights, kind="stable")[:KEPT_TOKENS]
        return Bag.of(vectors[kept], weights[kept])

    def _words(self, text: str) -> Bag:
        """Words out of context, where "lawyer" is near "law" whatever surrounds it."""
        spellings = dict.fromkeys(re.findall(r"[^\W\d_]\w*", text.lower())) or {"?": None}
        words = [self._encoder.tokens(spelling)[:WORD_TOKENS] for spelling in spellings]
        weights = np.array([self._commonness.weigh(word).max(initial=0.01) for word in words])
        heaviest = np.argsort(-weights, kind="stable")[:KEPT_WORDS]
        kept = heaviest[weights[heaviest] >= STOP_WORD_WEIGHT * weights.max()]
        vectors = self._encoder.read_apart([words[row] for row in kept])
        return Bag.of(vectors - self._commonness.mean_word, weights[kept])


def _likenesses(task: Task, study: Study) -> Floats:
    vector = task.reading.vector
    tokens = task.tokens.cosines(study.tokens)
    words = task.words.cosines(study.words)
    task_gist, skill_gist = (unit(bag.weights @ bag.vectors) for bag in (task.words, study.words))
    return np.array(
        [
            study.as_request @ vector,
            (study.clauses @ vector).max(),
            task.tokens.weights @ tokens.max(axis=1),  # how much of the task the skill covers
            study.tokens.weights @ tokens.max(axis=0),  # how much of the skill the task calls on
            task.words.weights @ words.max(axis=1),
            task_gist @ skill_gist,
        ],
        np.float32,
    )
