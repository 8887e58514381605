"""How much reasoning a message calls for."""

import unicodedata

import numpy as np

from cells.kit.effort import Effort
from cells.kit.embedded.encoder import MAX_TOKENS, Encoded, Encoder, Floats, unit
from cells.kit.embedded.linear import Linear
from cells.kit.embedded.wording import meaning, phrases, shape

LEVELS = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)
MESSAGE_TOKENS = MAX_TOKENS
EDGE_TOKENS = 12
HEADS = ("effort_above_low", "effort_high", "effort_foreign")

UNSURE = np.array([0.2, 0.45, 0.35], np.float32)
"""The chances for a message that can't be read: none is sure, and low is the least likely."""
OTHER_SCRIPT_SHARE = 0.25
"""With this share of its letters outside the Latin alphabet, a message counts as unreadable."""


def effort_features(encoder: Encoder, text: str) -> Floats:
    return features_of(encoder.read(text, MESSAGE_TOKENS), text)


def features_of(reading: Encoded, text: str) -> Floats:
    """The first and last words count apart: that is where the request stands in a long message."""
    vectors = reading.token_vectors
    edges = unit(np.stack([vectors[:EDGE_TOKENS].mean(axis=0), vectors[-EDGE_TOKENS:].mean(axis=0)]))
    return np.concatenate([meaning(reading), *(0.7 * edges), phrases(text), shape(text)])


def is_other_script(text: str) -> bool:
    others = sum(not unicodedata.name(c, "").startswith("LATIN") for c in text if c > "\x7f" and c.isalpha())
    return others > 0 and others >= OTHER_SCRIPT_SHARE * sum(map(str.isalpha, text))


def was_cut(reading: Encoded) -> bool:
    return len(reading.token_ids) - 2 >= MESSAGE_TOKENS


def level_chances(above_low: float, high: float, foreign: float, *, is_cut: bool) -> Floats:
    """Joins what the three heads say. `high` is the chance of high, given that it is not low."""
    if foreign >= 0.5:
        return UNSURE
    chances = np.array([1 - above_low, above_low * (1 - high), above_low * high], np.float32)
    # The hard part may be in the middle, which was not read.
    return UNSURE if is_cut and chances.argmax() == 0 else chances


class EffortRater:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._heads = [Linear.load(name) for name in HEADS]

    def rate(self, text: str) -> dict[Effort, float]:
        return dict(zip(LEVELS, self._chances(text).tolist(), strict=True))

    def _chances(self, text: str) -> Floats:
        if is_other_script(text):
            return UNSURE
        reading = self._encoder.read(text, MESSAGE_TOKENS)
        features = features_of(reading, text)
        above_low, high, foreign = (float(head.probabilities(features)[1]) for head in self._heads)
        return level_chances(above_low, high, foreign, is_cut=was_cut(reading))
