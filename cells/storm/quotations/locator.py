"""Finding the passage that a quotation stands in."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from cells.storm.quotations.passages import Passage
from cells.storm.quotations.sentences import FoldedText, SourceSentence
from cells.storm.quotations.typography import fold, occurrences, skeleton


@dataclass(frozen=True)
class QuotationPlace:
    passage: Passage
    sentence: SourceSentence


class Locator:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(passage.number for passage in self.passages)

    def places(self, quote: str, cited: Sequence[int]) -> Iterator[QuotationPlace]:
        """Each place of a folded quote, those in the cited passages first. It may run on into the next."""
        spans = sorted(self._candidates(quote), key=lambda span: self._cited_in(span, cited) is None)
        for span in spans:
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
    def _skeleton(self) -> tuple[str, list[int]]:
        """All passages' skeletons as one string, and where each ends."""
        parts = [skeleton(passage.text) for passage in self.passages]
        return "".join(parts), list(accumulate(map(len, parts)))

    def _candidates(self, quote: str) -> list[range]:
        """The runs of one source's passages that hold the quote's letters and digits."""
        whole, ends = self._skeleton
        wanted = skeleton(quote)
        spans = []
        at = whole.find(wanted) if wanted else -1
        while at >= 0:
            first, last = bisect_right(ends, at), bisect_right(ends, at + len(wanted) - 1)
            if self.passages[first].source == self.passages[last].source:
                spans.append(range(first, last + 1))
            # What is left in this passage is found with this run, unless it crosses the border.
            at = whole.find(wanted, max(at + 1, ends[first] - len(wanted) + 1))
        return list(dict.fromkeys(spans))

    def _cited_in(self, span: range, cited: Sequence[int]) -> Passage | None:
        return next((self.passages[place] for place in span if self.passages[place].number in cited), None)

    def _neighbours(self, span: range) -> tuple[str, str]:
        source = self.passages[span.start].source
        before, after = (
            "".join(passage.text for passage in side if passage.source == source)
            for side in (self.passages[max(0, span.start - 1) : span.start], self.passages[span.stop :][:1])
        )
        return before, after
