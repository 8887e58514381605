"""One set of decisions in memory, ready to be scored by word and by meaning."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from cells.hyperactive.language.words import without_case_or_accents
from cells.kit.embedded.encoder import DIMENSIONS, Floats

SHORTEST_PREFIX = 4
REASON_LENGTH = 400
_FILLER = """a about an and are as at be by decide decided decision decisions did do does for from go how i in
is it its my of on or our s should that the this to use used using was we were what when where which who why
will with"""
FILLER = frozenset(_FILLER.split())


def words_in(text: str) -> list[str]:
    """Without case, accents or a plural's s. Scripts that put no spaces give a word for each character."""
    plain = without_case_or_accents(text)
    found = re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", plain)
    return [word.removesuffix("s") if len(word) > 3 and word not in FILLER else word for word in found]


def key_words(text: str) -> set[str]:
    """Filler counts only where there is nothing else, so that "Go" can be found."""
    words = set(words_in(text))
    return words - FILLER or words


@dataclass(frozen=True, slots=True)
class Indexed:
    id: int
    revision: int
    choice: str
    reason: str
    words: frozenset[str]

    @classmethod
    def of(cls, decision_id: int, revision: int, choice: str, why: str, *more: str) -> "Indexed":
        words = frozenset(words_in(" ".join([choice, why, *more])))
        return cls(decision_id, revision, choice, why[:REASON_LENGTH], words)


class Index:
    """Each decision has a row. The row of one that has gone scores nothing, until another takes it."""

    def __init__(self) -> None:
        self.rows: list[Indexed | None] = []
        self.unencoded: dict[int, Indexed] = {}
        """By row: those whose meaning has yet to be read."""
        self._row_of: dict[int, int] = {}
        self._free_rows: list[int] = []
        self._rows_with: defaultdict[str, set[int]] = defaultdict(set)
        self._sorted_words: list[str] | None = None
        self._vectors: Floats = np.zeros((0, DIMENSIONS), np.float32)

    def revisions(self) -> dict[int, int]:
        return {each.id: each.revision for each in self.rows if each}

    def add(self, decision: Indexed, vector: Floats | None) -> None:
        self.remove(decision.id)
        row = self._free_rows.pop() if self._free_rows else self._new_row()
        self.rows[row] = self.unencoded[row] = decision
        self._row_of[decision.id] = row
        for word in decision.words:
            self._rows_with[word].add(row)
        self._sorted_words = None
        self.set_vector(row, decision, vector)

    def remove(self, decision_id: int) -> None:
        row = self._row_of.pop(decision_id, None)
        if row is None or (decision := self.rows[row]) is None:
            return
        for word in decision.words:
            self._rows_with[word].discard(row)
            if not self._rows_with[word]:
                del self._rows_with[word]
        self.rows[row], self._vectors[row], self._sorted_words = None, 0, None
        self.unencoded.pop(row, None)
        self._free_rows.append(row)

    def set_vector(self, row: int, decision: Indexed, vector: Floats | None) -> None:
        if vector is not None and self.rows[row] is decision:  # It may have changed while it was being read.
            self._vectors[row] = vector
            self.unencoded.pop(row, None)

    def share_of_words(self, words: set[str]) -> Floats:
        """For each row, the share of `words` that it holds. A word may be cut short, but no number."""
        shares = np.zeros(len(self.rows), np.float32)
        for word in words:
            holds = np.zeros(len(self.rows), bool)
            for whole in self._completions(word):
                holds[np.fromiter(self._rows_with[whole], np.intp)] = True
            shares += holds
        return shares / np.float32(max(len(words), 1))

    def likeness(self, vector: Floats) -> Floats:
        # Not `@`: BLAS would start threads, which cost more than they save on a busy machine.
        return np.asarray(np.einsum("ij,j->i", self._vectors[: len(self.rows)], vector))

    def _completions(self, word: str) -> list[str]:
        if len(word) < SHORTEST_PREFIX or word.isdigit():
            return [word] if word in self._rows_with else []
        known = self._sorted_words = self._sorted_words or sorted(self._rows_with)
        onwards = (known[at] for at in range(bisect_left(known, word), len(known)))
        return list(takewhile(lambda whole: whole.startswith(word), onwards))

    def _new_row(self) -> int:
        if len(self.rows) == len(self._vectors):
            self._vectors = np.pad(self._vectors, ((0, len(self.rows) // 4 + 8), (0, 0)))
        self.rows.append(None)
        return len(self.rows) - 1
