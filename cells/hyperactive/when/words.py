"""The vocabulary of the grammar: patterns for names and numbers, and what they stand for.

In every pattern of this package a space stands for any run of white space.
"""

import re
from collections.abc import Iterable
from datetime import timedelta

WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_CARDINALS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
    *("eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth"),
    *("eighteenth", "nineteenth", "twentieth"),
)
_VALUES = {
    **{word: value for words in (_CARDINALS, _ORDINALS) for value, word in enumerate(words, 1)},
    **{word: value * 10 for value, word in enumerate(_TENS, 2)},
    "thirtieth": 30,
    "couple": 2,
    "other": 2,
    "alternate": 2,
    "half": 0.5,
}


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


FULL_WEEKDAY = _any_of(name.lower() for name in WEEKDAY_NAMES)
WEEKDAY = rf"(?:{FULL_WEEKDAY}|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
MONTH = _any_of({"sept", *(name.lower()[:length] for name in MONTH_NAMES for length in (3, 9))})
HOUR = rf"(?:\d\d?|{_any_of(_CARDINALS[:12])})"
COUNT = rf"(?:\d+|{_any_of(_TENS)}(?:(?:-| ){_any_of(_CARDINALS[:9])})?|{_any_of(_CARDINALS)})"
_HUNDREDS = rf"(?:an?|{_any_of(_CARDINALS[:9])}) hundred(?:(?: and)? {COUNT})?"
AMOUNT = (
    rf"(?:\d*\.\d+|{_HUNDREDS}|{COUNT}(?: and (?:a )?half)?"
    r"|(?:a )?couple(?: of)?|(?:a )?half(?: an?)?|an?(?= ))"
)
DIGIT_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
WORD_ORDINAL = rf"(?:(?:(?:twenty|thirty)(?:-| ))?{_any_of(_ORDINALS)}|thirtieth)"
ORDINAL = rf"(?:{DIGIT_ORDINAL}|{WORD_ORDINAL})"
MERIDIEM = r"[ap](?:m|\s?\.\s?m(?:\s?\.(?!\w))?|\sm\b)"
_ONES = _any_of(_CARDINALS[:9])
_BELOW_100 = rf"(?:{_any_of(_TENS)}(?:(?:-| ){_ONES})?|{_any_of(_CARDINALS[9:])})"
WORD_DAY = rf"(?:twenty(?:(?:-| ){_ONES})?|thirty(?:(?:-| )one)?|{_any_of(_CARDINALS)})"
WORD_MINUTES = rf"(?:oh? {_ONES}|(?!sixty|seventy|eighty|ninety){_BELOW_100})"
WORD_YEAR = rf"(?:two thousand(?:(?: and)? (?:{_BELOW_100}|{_ONES}))?|twenty {_BELOW_100})"
TOMORROW = r"(?:tomm?orr?ow|tmrw?|tmw|tomoz?|2morr?ow?)"
NEXT = r"(?:next|nxt)"
THEIR_TIME = r"(?:(?:in )?(?:her|his|their|_+'s)(?: local)? time(?:\s?zone)?)"
"""`fold` has made underscores of a mention."""
ZONES_LIKE_WORDS = ("EAT", "CAT", "ART", "WEST", "WIT", "PET", "COT", "VET")
"""`fold` leaves these in capitals, which is all that tells "3pm EAT" from "at 3pm eat"."""

_LOOKALIKES = str.maketrans("’‘ʼ`´“”–—−‑\u200b\ufeff", "'''`'\"\"----  ")
_VERBATIM = re.compile(r"<[^<>\n]*>|`[^`\n]*`|\b(?:https?://|www\.)\S+")
_THEIR_TIME = re.compile(r"(?:\b(?:her|his|their)|_'s)\s+(?:local\s+)?time")
_ZONE_IN_CAPITALS = re.compile(rf"\b({'|'.join(ZONES_LIKE_WORDS)})\b")


def fold(text: str) -> str:
    """Lower case with plain punctuation, links and code blanked out. Every character keeps its place."""
    pieces = _ZONE_IN_CAPITALS.split(text.replace("İ", "i").translate(_LOOKALIKES))
    lowered = "".join(piece if piece in ZONES_LIKE_WORDS else piece.lower() for piece in pieces)
    return _VERBATIM.sub(lambda found: "_" * len(found[0]), lowered)


def names_their_time(text: str) -> bool:
    return _THEIR_TIME.search(fold(text)) is not None


def has_verbatim(text: str) -> bool:
    """Whether `fold` hides a mention, a link or code."""
    return _VERBATIM.search(text) is not None


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace(" ", r"\s++"))


def number(text: str) -> float:
    """The value of an AMOUNT or ORDINAL. Anything with no number in it, such as "an", is one."""
    if digits := re.match(r"\d*\.?\d+", text):
        return min(float(digits[0]), 1e9) + (0.5 if "half" in text else 0)
    if "hundred" in text:
        hundreds, _, rest = text.partition("hundred")
        return 100 * number(hundreds) + (number(rest) if rest else 0)
    return sum(_VALUES.get(word, 0) for word in re.findall(r"[a-z]+", text)) or 1


def weekday_number(word: str) -> int:
    """Monday is 0."""
    return [name[:3].lower() for name in WEEKDAY_NAMES].index(word[:3])


def month_number(word: str) -> int:
    return [name[:3].lower() for name in MONTH_NAMES].index(word[:3]) + 1


def length_text(length: timedelta) -> str:
    """In the largest unit that measures it exactly: "2 days", "90 minutes"."""
    minutes = length // timedelta(minutes=1)
    sizes = {"week": 10_080, "day": 1_440, "hour": 60, "minute": 1}
    count, unit = next((minutes // size, unit) for unit, size in sizes.items() if minutes % size == 0)
    return f"{count} {unit}{'s' * (count != 1)}"


def ordinal_text(value: int) -> str:
    suffix = "th" if 11 <= value <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return f"{value}{suffix}"
