"""A message as features for a linear model: what it is about, and how it is put."""

import math
import re
from itertools import pairwise
from zlib import crc32

import numpy as np

from cells.kit.embedded.encoder import Encoded, Floats, unit

PHRASE_BUCKETS = 4096
STEM_LETTERS = 6


def meaning(reading: Encoded) -> Floats:
    """The text's vector, and how its start mark, first word and end mark differ from it.

    The vector holds mostly the topic. The differences hold the kind of request: "Prove", "Who", "Draft".
    """
    vectors = reading.token_vectors
    return np.concatenate([reading.vector, *unit(vectors[[0, 1, -1]] - vectors.mean(axis=0))])


def phrases(text: str) -> Floats:
    """Which words and pairs of words occur, hashed into a unit vector."""
    present = np.zeros(PHRASE_BUCKETS, np.float32)
    for sentence in _sentences(text.lower()):
        stems = [word[:STEM_LETTERS] for word in re.findall(r"\w+|\?", sentence)]
        for phrase in [*stems, *map(" ".join, pairwise(["^", *stems]))]:
            present[crc32(phrase.encode()) % PHRASE_BUCKETS] = 1
    return unit(present)


def shape(text: str) -> Floats:
    """Length and punctuation, each bounded and scaled to weigh about as much as a unit vector."""
    words = text.split()
    return np.array(
        [
            0.3 * math.log1p(min(len(words), 80)),
            0.9 * min(len(words), 12) / 12,
            1.8 * sum(len(word) > 7 for word in words) / max(len(words), 3),
            0.2 * min(len(re.findall(r",|\band\b", text)), 3),
            0.6 * ("?" in text),
            0.6 * ('"' in text or "“" in text),
            0.6 * (len(_sentences(text)) > 1 and text.rstrip().endswith("?")),
        ],
        np.float32,
    )


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.?!:])\s|\n", text) if sentence.strip()]
