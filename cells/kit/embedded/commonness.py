"""What all requests have in common, and so says nothing about which skill fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cells.kit.embedded.encoder import Floats
from cells.kit.embedded.linear import load_arrays, save_arrays


@dataclass(frozen=True)
class Commonness:
    token_weights: dict[int, float]
    """Near 0 for "the" and "please". A token that is not listed is rare, and weighs 1."""
    mean_word: Floats
    """The direction that the vectors of all lone words share."""

    def weigh(self, tokens: Sequence[int]) -> Floats:
        return np.array([self.token_weights.get(token, 1.0) for token in tokens], np.float32)

    @classmethod
    def load(cls) -> Self:
        arrays = load_arrays("commonness")
        return cls({int(token): weight for token, weight in arrays["tokens"].tolist()}, arrays["mean_word"])

    def save(self) -> None:
        tokens = np.array(sorted(self.token_weights.items()), np.float32)
        save_arrays("commonness", {"tokens": tokens, "mean_word": self.mean_word})
