"""Sources cut into numbered passages, short enough for the encoder to read whole."""

import asyncio
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cells.storm.sources.given import Source
from cells.storm.sources.packed_text import PackedText

MAX_BYTES = 900
# Where to cut, best first: a paragraph, a table's row, a sentence, a line, a word.
# Never inside a hyphenated word.
_BREAKS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?<![-\xad\s])[ \t]*\n\s*\n",
        r"\|\n",
        r"[.!?][\"'”’)]*\s+|[。！？]",
        r"(?<![-\xad\s])[ \t]*\n",
        r"(?<![-\xad\s])\s+",
    )
)
_TABLE = re.compile(r"^(?P<header>\|.*)\n\|[-:| ]+(?:\n\|.*)*+", re.M)
_LONGEST_HEADER = 400


@dataclass(frozen=True)
class Passage:
    """`number` counts from 1 across the panel, and `source` from 1 across its sources.

    A source's passages, joined with nothing between them, are its text.
    """

    number: int
    source: int
    title: str
    origin: str
    text: PackedText = PackedText()
    columns: str = ""
    """The header of the table that the passage starts inside, without which its rows mean little."""


async def split_passages(sources: Sequence[Source], after: Sequence[Passage] = ()) -> list[Passage]:
    """The same sources always give the same passages. They are added to those of earlier sources, `after`."""
    return await asyncio.to_thread(_split, sources, list(after))


def _split(sources: Sequence[Source], passages: list[Passage]) -> list[Passage]:
    for place, source in enumerate(sources, passages[-1].source + 1 if passages else 1):
        whole = source.text
        tables, start = _TABLE.finditer(whole), 0
        table = next(tables, None)
        for text in _pieces(whole):
            while table and table.end() <= start:
                table = next(tables, None)
            columns = sys.intern(table["header"][:_LONGEST_HEADER]) if table and table.start() < start else ""
            passages.append(Passage(len(passages) + 1, place, source.title, source.origin, text, columns))
            start += len(text)
    return passages


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        # Bytes follow tokens across scripts more closely than characters do.
        piece = text[start : start + MAX_BYTES].encode()[:MAX_BYTES].decode(errors="ignore")
        if start + len(piece) < len(text):
            piece = piece[: _best_cut(piece)]
        yield piece
        start += len(piece)


def _best_cut(window: str) -> int:
    for pattern in _BREAKS:
        if cuts := [found.end() for found in pattern.finditer(window, len(window) // 2)]:
            return cuts[-1]
    return len(window)
