"""How much reasoning a message calls for."""

import numpy as np

from cells.kit.effort import Effort
from cells.kit.embedded.encoder import Encoder, Floats
from cells.kit.embedded.linear import Linear
from cells.kit.embedded.wording import meaning, phrases, shape

LEVELS = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)
MESSAGE_TOKENS = 96


def effort_features(encoder: Encoder, text: str) -> Floats:
    return np.concatenate([meaning(encoder.read(text, MESSAGE_TOKENS)), phrases(text), shape(text)])


class EffortRater:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._head = Linear.load("effort")

    def rate(self, text: str) -> dict[Effort, float]:
        chances = self._head.probabilities(effort_features(self._encoder, text))
        return dict(zip(LEVELS, chances.tolist(), strict=True))
