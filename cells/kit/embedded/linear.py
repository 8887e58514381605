"""A fitted linear model, and its form on disk."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from cells.kit.embedded.encoder import Floats

WEIGHTS = Path(__file__).with_name("weights")


def softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    total: Floats = powers.sum(axis=-1, keepdims=True)
    return powers / total


@dataclass(frozen=True)
class Linear:
    """`weights` has a row for each output and a column for each feature."""

    weights: Floats
    bias: Floats

    def scores(self, features: Floats) -> Floats:
        return features @ self.weights.T + self.bias

    def probabilities(self, features: Floats) -> Floats:
        return softmax(self.scores(features))

    @classmethod
    def load(cls, name: str) -> Self:
        stored = json.loads((WEIGHTS / f"{name}.json").read_bytes())
        return cls(np.array(stored["weights"], np.float32), np.array(stored["bias"], np.float32))

    def save(self, name: str) -> None:
        stored = {key: values.astype(float).round(4).tolist() for key, values in vars(self).items()}
        (WEIGHTS / f"{name}.json").write_text(json.dumps(stored) + "\n")
