"""Ordering passages for a query: by shared words (BM25), then by meaning when the encoder is ready."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from cells.kit.embedded import Embedded, EmbeddedUnavailable
from cells.storm.quotations.passages import Passage
from cells.storm.quotations.word_index import WordIndex

# The encoder takes 10 to 30 ms a passage, so it reads only the best by words.
SHORTLIST = 40
_FUSION_DAMPING = 20


class Ranker:
    def __init__(self, passages: Sequence[Passage], embedded: Embedded | None) -> None:
        self._passages = passages
        self._embedded = embedded
        self._index: WordIndex | None = None
        self._vectors: dict[int, NDArray[np.float32]] = {}
        # Seats ask all at once; in turn, each finds the work of those before it done.
        self._turn = asyncio.Lock()

    async def rank(self, query: str) -> list[Passage]:
        """Every passage, best first."""
        async with self._turn:
            if self._index is None:
                self._index = await asyncio.to_thread(WordIndex, self._passages)
            scores = await asyncio.to_thread(self._index.scores, query)
            order = await asyncio.to_thread(self._by_words, scores)
            order[:SHORTLIST] = await self._with_meaning(query, order[:SHORTLIST], scores)
        return [self._passages[place] for place in order]

    def _by_words(self, scores: dict[int, float]) -> list[int]:
        """Each source's best comes first, so that a long source can't crowd out a short one."""
        order = sorted(range(len(self._passages)), key=lambda place: -scores.get(place, 0))
        by_source: dict[int, list[int]] = defaultdict(list)
        for place in order:
            by_source[self._passages[place].source].append(place)
        in_turns = [place for turn in zip_longest(*by_source.values()) for place in turn if place is not None]
        matching = [place for place in order if place in scores]
        return list(dict.fromkeys(in_turns[: len(by_source)] + matching + in_turns))

    async def _with_meaning(self, query: str, shortlist: list[int], scores: dict[int, float]) -> list[int]:
        """Reciprocal rank fusion of the order by words and the order by meaning."""
        if self._embedded is None:
            return shortlist
        new = [place for place in shortlist if place not in self._vectors]
        try:
            wanted, *vectors = await self._embedded.embed([query, *(self._passages[p].text for p in new)])
        except EmbeddedUnavailable:
            return shortlist
        self._vectors.update(zip(new, vectors, strict=True))
        by_meaning = sorted(shortlist, key=lambda place: -float(self._vectors[place] @ wanted))
        by_words = sorted((place for place in shortlist if place in scores), key=lambda place: -scores[place])
        # Sharing no word with the query counts as coming last by words.
        word_ranks = dict.fromkeys(shortlist, len(by_words)) | {p: rank for rank, p in enumerate(by_words)}
        fused = {
            place: 2 / (_FUSION_DAMPING + rank) + 1 / (_FUSION_DAMPING + word_ranks[place])
            for rank, place in enumerate(by_meaning)
        }
        return sorted(shortlist, key=lambda place: -fused[place])
