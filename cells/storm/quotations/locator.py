"""Finding the passage that a quotation stands in."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby

from cells.storm.quotations.passages import Passage
from cells.storm.quotations.sentences import FoldedText, SourceSentence
from cells.storm.quotations.spool import Spool
from cells.storm.quotations.typography import fold, occurrences, skeleton


@dataclass(frozen=True)
class QuotationPlace:
    passage: Passage
    sentence: SourceSentence


class Locator:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages

    @cached_property
    def _places(self) -> dict[int, int]:
        return {passage.number: place for place, passage in enumerate(self.passages)}

    @property
    def numbers(self) -> Set[int]:
        return self._places.keys()

    def places(self, quote: str, cited: Sequence[int]) -> Iterator[QuotationPlace]:
        """Each place of a folded quote, those in the cited passages first. It may run on into the next."""
        for span in self._candidates(quote, cited):
            passage = self._cited_in(span, cited) or self.passages[span.start]
            inside = "".join(self.passages[place].text for place in span)
            before, after = self._neighbours(span)
            folded = FoldedText(before + inside + after)
            start, end = len(fold(before)), len(fold(before + inside))
            for found in occurrences(quote, folded.text):
                # A neighbour's own occurrence belongs to the neighbour. Folding moves a border by little.
                if start - 3 <= found.start() < end:
                    yield QuotationPlace(passage, folded.sentence_around(*found.span()))

    @cached_property
    def _skeletons(self) -> list["_Skeleton"]:
        skeletons, first, spool = [], 0, Spool()
        for _, passages in groupby(self.passages, lambda passage: passage.source):
            skeletons.append(_Skeleton.of(passages, first, spool))
            first += len(skeletons[-1].ends)
        return skeletons

    def _candidates(self, quote: str, cited: Sequence[int]) -> Iterator[range]:
        """The runs of passages that hold the quote's letters and digits, the cited sources' first."""
        wanted = skeleton(quote).encode()
        places = {place for place in map(self._places.get, cited) if place is not None}
        near = [each for each in self._skeletons if any(place in each.places for place in places)]
        spans = [span for each in near for span in each.runs_with(wanted)]
        yield from sorted(spans, key=places.isdisjoint)
        for each in self._skeletons:
            if each not in near:
                yield from each.runs_with(wanted)

    def _cited_in(self, span: range, cited: Sequence[int]) -> Passage | None:
        return next((self.passages[place] for place in span if self.passages[place].number in cited), None)

    def _neighbours(self, span: range) -> tuple[str, str]:
        source = self.passages[span.start].source
        before, after = (
            "".join(passage.text for passage in side if passage.source == source)
            for side in (self.passages[max(0, span.start - 1) : span.start], self.passages[span.stop :][:1])
        )
        return before, after


@dataclass(frozen=True, eq=False)
class _Skeleton:
    """The skeletons of one source's passages, joined, and where each ends."""

    read: Callable[[], bytes]
    ends: Sequence[int]
    places: range

    @classmethod
    def of(cls, passages: Iterable[Passage], first: int, spool: Spool) -> "_Skeleton":
        parts = [skeleton(passage.text).encode() for passage in passages]
        ends = array("I", accumulate(map(len, parts)))
        return cls(spool.put(b"".join(parts)), ends, range(first, first + len(parts)))

    def runs_with(self, wanted: bytes) -> list[range]:
        whole, spans = self.read(), []
        at = whole.find(wanted) if wanted else -1
        while at >= 0:
            first, last = bisect_right(self.ends, at), bisect_right(self.ends, at + len(wanted) - 1)
            spans.append(self.places[first : last + 1])
            # What is left in this passage is found with this run, unless it crosses the border.
            at = whole.find(wanted, max(at + 1, self.ends[first] - len(wanted) + 1))
        return list(dict.fromkeys(spans))
