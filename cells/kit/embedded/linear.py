"""A fitted linear model, and how fitted numbers are kept on disk."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from cells.kit.embedded.encoder import Floats

WEIGHTS = Path(__file__).with_name("weights")


def load_arrays(name: str) -> dict[str, Floats]:
    stored = json.loads((WEIGHTS / f"{name}.json").read_bytes())
    return {key: np.array(values, np.float32) for key, values in stored.items()}


def save_arrays(name: str, arrays: Mapping[str, Floats]) -> None:
    stored = {key: values.astype(float).round(3).tolist() for key, values in arrays.items()}
    (WEIGHTS / f"{name}.json").write_text(json.dumps(stored, separators=(",", ":")) + "\n")


def softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    total: Floats = powers.sum(axis=-1, keepdims=True)
    return powers / total


@dataclass(frozen=True)
class Linear:
    """`weights` has a row for each class (with two: no, then yes) and a column for each feature."""

    weights: Floats
    bias: Floats

    def scores(self, features: Floats) -> Floats:
        return features @ self.weights.T + self.bias

    def probabilities(self, features: Floats) -> Floats:
        return softmax(self.scores(features))

    @classmethod
    def load(cls, name: str) -> Self:
        return cls(**load_arrays(name))

    def save(self, name: str) -> None:
        save_arrays(name, vars(self))
