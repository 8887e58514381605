"""How a span names an item: by its number, by its place among those shown, or in words."""

import re

from cells.hyperactive.language.words import words_of

LONGEST_RANGE = 200
NUMBERS = r"#?\d{1,9}(?:(?:[,\s+&]|and|amp;)+#?\d{1,9})*"
_NOUN = r"(?:(?:items?|numbers?|no\.?|task|promise|goal|decision|card|request) ?)?"
_ONLY_NUMBERS = re.compile(rf"{_NOUN}(?:#?(\d{{1,9}}) ?(?:[-–]|to|through) ?#?(\d{{1,9}})|{NUMBERS})", re.I)
_NUMBER = re.compile(r"(?<![\w<&])(#?)(\d{1,9})\b")
_PLACES = {"first": 0, "top": 0, "former": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4}
_PLACES |= {"1st": 0, "2nd": 1, "3rd": 2, "last": -1, "latter": -1}
_AROUND_A_PLACE = frozenset({"the", "one", "item", "task", "option", "please"})


def numbers_in(text: str) -> tuple[int, ...]:
    """Those marked with #, or all of them if there is nothing else."""
    only = _ONLY_NUMBERS.fullmatch(text.strip(" .!"))
    if only and only[1] and 0 < int(only[2]) - int(only[1]) < LONGEST_RANGE:
        return tuple(range(int(only[1]), int(only[2]) + 1))
    return tuple(dict.fromkeys(int(number) for mark, number in _NUMBER.findall(text) if mark or only))


def place_in(text: str) -> int | None:
    """An index: “the last one” is -1."""
    return _PLACES.get(" ".join(word for word in words_of(text) if word not in _AROUND_A_PLACE))
