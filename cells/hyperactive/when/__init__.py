"""Reads times as people type them, and asks rather than guess.

The `*_rules` match pieces of text ("friday", "at 3"), each of which fills a few `Parts`. `phrases` joins
neighbouring pieces, `sentences` tells a time from its false friends, `leftovers` catches one that is half
understood, and `resolve` finds the instant or the repeat.
"""

from cells.hyperactive.when.parts import UnreadableWhen
from cells.hyperactive.when.periods import Period
from cells.hyperactive.when.reader import WhenReader
from cells.hyperactive.when.reading import (
    find_deadline,
    find_when,
    read_when,
    split_leading_when,
    without_leading_when,
    without_when,
)
from cells.hyperactive.when.repeat import Repeat
from cells.hyperactive.when.resolve import When

__all__ = [
    "Period",
    "Repeat",
    "UnreadableWhen",
    "When",
    "WhenReader",
    "find_deadline",
    "find_when",
    "read_when",
    "split_leading_when",
    "without_leading_when",
    "without_when",
]
