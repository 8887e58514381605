"""Cuts a message into the words that the tagger labels, and spells each for its encoder."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

WORD_TOKENS = 8
UNKNOWN_TOKEN = 100

_WORD = re.compile(
    r"(?P<person><@[^<>\s][^<>]*>)|(?P<group><![^<>]+>)|(?P<channel><\#[^<>]+>|\#[^\W\d][\w-]*)"
    r"|(?P<link><(?:https?|mailto|tel):[^<>]+>|https?://\S*[^\s.,;:!?)])|(?P<number>\#\d+\b)"
    r"|(?P<line>\n\s*)|(?P<emoji>(?<!\w):(?:[a-z][\w+-]*|[+-]1):)|&(?:amp|lt|gt);|['’]s\b"
    r"|@?\w+(?:(?:[-.]|['’](?!s\b)|(?<=\d):(?=\d))\w+)*|\S",
    re.IGNORECASE,
)
# Which person, channel or page is meant says nothing about what the message wants.
_STAND_INS = {
    "person": "@sam",
    "group": "@team",
    "channel": "#general",
    "link": "http",
    "number": "#7",
    "line": "¶",
}


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    spelling: str


def split_words(text: str) -> list[Word]:
    """A mention, a link, a line break, a possessive `'s` and a punctuation mark are each one word."""
    return [Word(*found.span(), _spelling(found)) for found in _WORD.finditer(text)]


def _spelling(found: re.Match[str]) -> str:
    word = found[0]
    if found.lastgroup in _STAND_INS:
        return _STAND_INS[found.lastgroup]
    if found.lastgroup == "emoji":
        return word.strip(":").replace("_", " ")
    if len(word) == 1 and unicodedata.category(word) == "So":
        word = unicodedata.name(word)
    # JSON can carry half of a surrogate pair.
    return html.unescape(word).lower().replace("’", "'").encode(errors="replace").decode()


class Vocabulary:
    def __init__(self, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        self.tokens = lru_cache(4096)(self._tokens)

    def _tokens(self, spelling: str) -> list[int]:
        """At least one token, so that every word gets a label, and few, so that a pasted key costs little."""
        ids = self._tokenizer.encode(spelling, add_special_tokens=False, padding=None, truncation=None).ids
        return ids[:WORD_TOKENS] or [UNKNOWN_TOKEN]
