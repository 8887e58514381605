"""BM25 over passages, in four bytes for each different term of a passage."""

import re
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from cells.storm.quotations.passages import Passage
from cells.storm.quotations.spool import Spool
from cells.storm.quotations.typography import UNSPACED

_TERM = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_STEM_LETTERS = 6
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_COUNT_MASK = 0xF
"""An entry is a term's checksum, with its last bits given over to how often it stands in the passage."""
_BLOCK = 2000
"""Passages are searched this many at a time, which bounds the memory of a search."""


class WordIndex:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._lengths = np.zeros(len(passages))
        self._blocks, spool = [], Spool()
        for first in range(0, len(passages), _BLOCK):
            entries, ends = [], []
            for place, passage in enumerate(passages[first : first + _BLOCK], first):
                counts = _terms(passage.text)
                self._lengths[place] = counts.total()
                entries += [_key(term) | min(count, _COUNT_MASK) for term, count in counts.items()]
                ends.append(len(entries))
            self._blocks.append((first, spool.put(np.array(entries, np.uint32).tobytes()), np.array(ends)))

    def scores(self, query: str) -> dict[int, float]:
        """By place, for the passages that share a term with the query."""
        wanted = np.unique(np.array([_key(term) for term in _terms(query)], np.uint32))
        total = len(self._lengths)
        holders = np.zeros(len(wanted))
        for _, read, _ in self._blocks:
            holders += np.bincount(
                _matches(np.frombuffer(read(), np.uint32), wanted)[1], minlength=len(wanted)
            )
        rarities = np.log(1 + (total - holders + 0.5) / (holders + 0.5))
        lengths = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * self._lengths / (self._lengths.mean() or 1)
        scores = np.zeros(total)
        for first, read, ends in self._blocks:
            entries = np.frombuffer(read(), np.uint32)
            at, terms = _matches(entries, wanted)
            places, counts = first + ends.searchsorted(at, "right"), entries[at] & _COUNT_MASK
            np.add.at(scores, places, rarities[terms] * counts / (counts + _SATURATION * lengths[places]))
        return {int(place): float(scores[place]) for place in scores.nonzero()[0]}


def _matches(entries: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the entries of the wanted terms are, and which term each is."""
    keys = entries & ~np.uint32(_COUNT_MASK)
    at = np.isin(keys, wanted, kind="sort").nonzero()[0]
    return at, wanted.searchsorted(keys[at])


def _key(term: str) -> int:
    return crc32(term.encode()) & ~_COUNT_MASK


def _terms(text: str) -> Counter[str]:
    """Words cut to their first letters: a rough stem that suits many languages."""
    return Counter([word.removesuffix("s")[:_STEM_LETTERS] for word in _TERM.findall(text.casefold())])
