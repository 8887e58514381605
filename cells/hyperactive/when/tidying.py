"""Mends slips in a text that is known to be a time. In a sentence, the same words may be anything."""

import re
from difflib import SequenceMatcher

from cells.hyperactive.when.words import (
    FULL_WEEKDAY,
    HOUR,
    MERIDIEM,
    MONTH_NAMES,
    WEEKDAY,
    WEEKDAY_NAMES,
    pattern,
)

_SPELLINGS = (
    *(name.lower() for name in (*WEEKDAY_NAMES, *MONTH_NAMES) if len(name) > 5),
    *("tomorrow", "tonight", "morning", "afternoon", "evening", "minutes"),
)
_ALIKE, _CLEAR_LEAD = 0.82, 0.1
_MENDS = [
    (pattern(slip), meant)
    for slip, meant in (
        (rf"^\s*to(?= {HOUR}\s*$)", "at"),
        (r"(?<=dinner) tonight\b|(?<=work) tonight\b", " today"),
        (rf"^\s*(?:to|of|on or before|in(?= {WEEKDAY}\b)) ", ""),
        (r"\b(?:only|any\s?time|exactly|repeat(?:ing)?)\b", ""),
        (r"\bat about\b", "at"),
        (rf"\bafter(?= (?:noon|{HOUR}(?::\d\d|\s*{MERIDIEM}))(?!\w))", "at"),
        (r"\bat(?=\d)", "at "),
        (r"(?<=\d)(?:;| :|: )(?=\d\d)", ":"),
        (rf"\b({FULL_WEEKDAY})'s\b", r"\1s"),
        (r"\b(today|tomorrow)'?s\b", r"\1"),
        (r"\bever(?= )", "every"),
        (r"\bnite\b", "night"),
        (r"\bm-f\b", "mon-fri"),
        (r"\bonce(?= \w+ly\b)", ""),
        (r"\b(\d+) 1/2\b", r"\1.5"),
        (r"\bthe the\b", "the"),
        (r"\bon the (\d\d?)\b(?![:./-])", r"on the \1th"),
    )
]


def tidied(folded: str) -> str:
    text = re.sub(r"[a-z]{6,}", lambda word: _spelt(word[0]), folded)
    for slip, meant in _MENDS:
        text = slip.sub(meant, text)
    return text


def _spelt(word: str) -> str:
    """A slip that is nearly as close to a second word, as "thuesday" is, stays as it is."""
    if word.removesuffix("s") in _SPELLINGS or word == "minute":
        return word
    (second, _), (best, meant) = sorted(
        (SequenceMatcher(None, word, each).ratio(), each) for each in _SPELLINGS
    )[-2:]
    return meant if best >= _ALIKE and best - second >= _CLEAR_LEAD else word
