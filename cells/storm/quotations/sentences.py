"""The whole sentence that a quotation stands in. A table's row, a heading and a list's item count as one."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from cells.storm.quotations.typography import fold, legible

_LONGEST_SIDE = 400
_BULLET = r"(?:[-*+•]|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.) "
_ITEM = re.compile(rf"\s*{_BULLET}")
_BLOCK_END = re.compile(rf"(?<![-\xad\s])[ \t]*\n(?=[ \t]*(?:\n|\||#+ |{_BULLET}))|(?<=\|)\n")
_ABBREVIATIONS = ("e.g", "i.e", "cf", "vs", "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "No", "Fig", "approx")
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in _ABBREVIATIONS) + r"(?<![ .][A-Z])"
_SENTENCE_END = re.compile(rf"(?=[.!?]){_NOT_ABBREVIATED}[.!?]+[\"')]*(?: ?\[\d+\])? (?![a-z])|[。！？]")


@dataclass(frozen=True)
class SourceSentence:
    before: str
    quoted: str
    after: str

    @property
    def text(self) -> str:
        before = self.before if len(self.before) <= _LONGEST_SIDE else f"…{self.before[-_LONGEST_SIDE:]}"
        after = self.after if len(self.after) <= _LONGEST_SIDE else f"{self.after[:_LONGEST_SIDE]}…"
        return legible(before + self.quoted + after)


class FoldedText:
    """A stretch of a source, folded, that still knows where its paragraphs, rows and items began."""

    def __init__(self, text: str) -> None:
        self._blocks = [block for part in _BLOCK_END.split(text) if (block := fold(part).strip())]
        self._starts = [0, *accumulate(len(block) + 1 for block in self._blocks)]
        self.text = " ".join(self._blocks)

    def sentence_around(self, start: int, end: int) -> SourceSentence:
        first, last = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) - 1
        opens, closes = self._starts[first], self._starts[last + 1] - 1
        if self.text[opens] == "|":
            return SourceSentence(self.text[opens:start], self.text[start:end], self.text[end:closes])
        bullet = _ITEM.match(self.text, opens, start)
        words = bullet.end() if bullet else opens
        stops = [stop.end() for stop in _SENTENCE_END.finditer(self.text, words, closes)]
        begins = max((stop for stop in stops if stop <= start), default=words)
        ends = min((stop for stop in stops if stop >= end), default=closes)
        lead_in = self._lead_in(first) if begins == words else ""
        return SourceSentence(
            lead_in + self.text[begins:start], self.text[start:end], self.text[end:ends].rstrip()
        )

    def _lead_in(self, item: int) -> str:
        """Such as "You must not:", which is the start of each item below it."""
        if not _ITEM.match(self._blocks[item]):
            return ""
        above = next((block for block in reversed(self._blocks[:item]) if not _ITEM.match(block)), "")
        return f"{_SENTENCE_END.split(above)[-1]} " if above.endswith(":") else ""
