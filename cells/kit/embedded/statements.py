"""Whether a clause from a channel is its writer's promise, a decision, or neither."""

import re
from enum import StrEnum

import numpy as np

from cells.kit.embedded.encoder import DIMENSIONS, Encoded, Encoder, Floats, unit
from cells.kit.embedded.linear import Linear
from cells.kit.embedded.wording import meaning, phrases

CLAUSE_TOKENS = 48
_WRITER = "i we me"
_FUTURE = "will ll shall can should going gonna plan planning hope let"
_WILL = r"(?:will|shall|can|should be able to|going to|gonna|plan to|planning (?:to|on))"
# Turns of phrase that the head weighs with all else. Its examples are too few to learn them word by word.
_TURNS = tuple(
    re.compile(source, re.IGNORECASE)
    for source in (
        rf"(?:\b(?:i|we)(?:'m| am|'re| are)?|^|\band) ?{_WILL} "
        r"(?!be\b(?! able)|not\b|need\b|see\b)",
        rf"\b{_WILL} be (?:in|out|on|at|off\w*|back|a(?:way|round|vailable)|there|here)\b",
        rf"\b(?:you|he|she|they|it|that|there)(?:'s|'re| is| are)? {_WILL}",
        r"n't\b|\b(?:not|never|cannot|doubt)\b",
        r"\b(?:i|we)(?: just| finally)? "
        r"(?:(?!decided|agreed)\w+ed|was|were|had|sent|got|spoke|met|thought|wrote)\b",
        r"(?:\b(?:we|team)(?:'ve|'re| have| has| are| will| all| just)* |^)"
        r"(?:decided|decision|agreed (?:to|on|that)|settled|chose|opted|(?:go|going|stick|sticking) with)",
        r"\b(?:please|pls|let's|let me know)\b",
    )
)


class Statement(StrEnum):
    NONE = "none"
    PROMISE = "promise"
    DECISION = "decision"


def statement_features(encoder: Encoder, clause: str) -> Floats:
    """The whole clause's meaning is mostly its topic, so who acts and how firmly are read apart."""
    reading = encoder.read(clause, CLAUSE_TOKENS)
    marks = [_in_context(reading, encoder.tokens(words)) for words in (_WRITER, _FUTURE)]
    spelt_out = re.sub(r"(?i)'ll\b|(?<=\bi)ll\b", " will", clause)
    turns = np.array([bool(turn.search(spelt_out)) for turn in _TURNS], np.float32)
    return np.concatenate([meaning(reading), *marks, 2 * phrases(spelt_out), turns])


def _in_context(reading: Encoded, tokens: list[int]) -> Floats:
    """How the encoder read the first of `tokens` that occurs."""
    vectors = reading.token_vectors
    row = next((row for row, token in enumerate(reading.token_ids) if token in tokens), None)
    return np.zeros(DIMENSIONS, np.float32) if row is None else unit(vectors[row] - vectors.mean(axis=0))


class StatementRater:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._head = Linear.load("statement")

    def rate(self, clause: str) -> dict[Statement, float]:
        chances = self._head.probabilities(statement_features(self._encoder, clause))
        return dict(zip(Statement, chances.tolist(), strict=True))
