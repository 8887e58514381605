"""What a direct message wants of the bot."""

import re
from enum import StrEnum
from itertools import pairwise
from zlib import crc32

import numpy as np

from cells.kit.embedded.encoder import Encoder, Floats, unit
from cells.kit.embedded.linear import Linear
from cells.kit.embedded.wording import meaning

MESSAGE_TOKENS = 64
WORD_BUCKETS = 3072
STEM_LETTERS = 6
OPENING_WORDS, CLOSING_WORDS = 24, 12


class Intent(StrEnum):
    FILE = "file"
    LIST = "list"
    DONE = "done"
    MOVE = "move"
    DROP = "drop"
    UNDO = "undo"
    AWAY = "away"
    SETTINGS = "settings"
    HELP = "help"
    CHAT = "chat"


_SHORTHAND = {
    r"<@\w+(?:\|[^>]*)?>": "sam",
    r"<?https?://\S+": "link",
    r"\b(?:tmrw?|tmw|tom+or+ow|2mor+ow?|tomo)\b": "tomorrow",
    r"\bto[- ]?do(?=s\b| list)|\bto-do": "todo",
    r"\bpl[sz]\b": "please",
    r"\bu\b": "you",
    r"\bw/ ?": "with ",
    r"\b(what|that|it|let)s\b": r"\1's",
    r"\b(don|didn|won|can|isn)t\b": r"\1't",
    r"\bim\b": "i'm",
}
_TIME_WORD = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|today|tomorrow|tonight|eo[dwm]|noon"
    r"|\d+(?:[ap]m|st|nd|rd|th)|jan|feb|march|apr|june?|july?|aug|sept?|oct|nov|dec"
)


def intent_features(encoder: Encoder, text: str) -> Floats:
    plain = " ".join(text.lower().replace("’", "'").split())
    for short, full in _SHORTHAND.items():
        plain = re.sub(short, full, plain)
    return np.concatenate([meaning(encoder.read(plain.rstrip(".!") or plain, MESSAGE_TOKENS)), _words(plain)])


def _words(text: str) -> Floats:
    """Words and pairs of words, hashed. All days count as one word, and so do all numbers."""
    words = re.findall(r"[\w']+|[?:]", text)
    words = words[:OPENING_WORDS] + words[OPENING_WORDS:][-CLOSING_WORDS:]
    stems = [
        "<time>" if _TIME_WORD.fullmatch(word) else "0" if word.isdigit() else word[:STEM_LETTERS]
        for word in words
    ]
    # How the first word ends tells "called the bank" from "call the bank", for any verb.
    endings = [f"^-{word[-2:]}" for word in words[:1]]
    present = np.zeros(WORD_BUCKETS, np.float32)
    for phrase in [*stems, *endings, *map(" ".join, pairwise(["^", *stems, "$"]))]:
        present[crc32(phrase.encode(errors="replace")) % WORD_BUCKETS] = 1
    return 2 * unit(present)


class IntentRater:
    def __init__(self, encoder: Encoder, head: Linear | None = None) -> None:
        self._encoder = encoder
        self._head = head or Linear.load("intent")

    def rate(self, text: str) -> dict[Intent, float]:
        chances = self._head.probabilities(intent_features(self._encoder, text))
        return dict(zip(Intent, chances.tolist(), strict=True))
