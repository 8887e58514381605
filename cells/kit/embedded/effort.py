"""How much reasoning a message calls for."""

import math

import numpy as np

from cells.kit.effort import Effort
from cells.kit.embedded.encoder import Encoder, Floats
from cells.kit.embedded.linear import Linear

LEVELS = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)


def effort_features(encoder: Encoder, text: str) -> Floats:
    return np.append(encoder.read(text, 96).vector, np.float32(math.log1p(len(text.split())) / 4))


class EffortRater:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._head = Linear.load("effort")

    def rate(self, text: str) -> dict[Effort, float]:
        chances = self._head.probabilities(effort_features(self._encoder, text))
        return dict(zip(LEVELS, chances.tolist(), strict=True))
