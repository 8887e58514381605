"""What counts as the same words: only white space, typography, letter case and links may differ."""

import re
import unicodedata
from collections.abc import Iterator

# Scripts written without spaces between words: Thai, kana, Han.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
# Stands for a hyphen at the end of a line, which may or may not belong to the word.
_BREAK = "\x00"

# Not NFKC as a whole, which would make 10² into 102.
_COMPATIBLE = [*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F), *map(ord, "…ĳĲµ")]
_PLAIN = {code: unicodedata.normalize("NFKC", chr(code)) for code in _COMPATIBLE} | {
    ord(char): plain
    for chars, plain in (
        ("‘’‚‛ʼ´′", "'"),
        ("“”„‟«»″「」", '"'),
        ("‐‑‒–—―−", "-"),
        ("‹", "<"),
        ("›", ">"),
        ("⟦〚", "["),
        ("⟧〛", "]"),
        ("\x00\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    )
    for char in chars
}
_LETTER = r"[^\W\d_]"
_LINK_TARGET = r"""\](?:\((?:[^\s()]|\([^\s()]*\))*(?: "[^"\n]*")?\)|\[[^\W\d][\w .-]{0,60}\])"""
_FOLDS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\xad(?:[ \t]*\r?\n\s*)?", ""),
        (rf"(?:!?\[([^\[\]]*))?{_LINK_TARGET}", r"\1"),  # A Markdown link reads as its words.
        (r"``|''", '"'),
        (r"(?<![\w*`])[*`_]++(?=\S)|(?<=[^\s*`_])[*`_]++(?!\w)|`", ""),  # Markdown's emphasis and code
        (r"-{2,}", "-"),
        (rf"(?<={_LETTER}) ?-[ \t]*\r?\n\s*(?={_LETTER})", _BREAK),
        (r"\s+", " "),
    )
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_PIECE = re.compile(rf" ?[-{_BREAK}] ?|.")
_SPACED = rf"[^\W{UNSPACED}]"
_IS_SPACED = re.compile(_SPACED)
_NUMBER = re.compile(r"(?:(?<![\w%)])[-+][$€£¥]?)?(?:(?<![\w.)])\.)?\d+(?:[.,:/']\d+)*")

# What may not touch a quotation's ends: the rest of a word, of a compound, or of a number.
_WORD_BEFORE = re.compile(rf"{_SPACED}['{_BREAK}]?$|{_SPACED}-$")
_WORD_AFTER = re.compile(rf"{_BREAK}?{_SPACED}|'(?!s\b){_SPACED}|-{_SPACED}")
_NUMBER_BEFORE = re.compile(r"(?:[<>≤≥~≈±^]|\d ?-)$")
_NUMBER_AFTER = re.compile(r" ?[%‰]|[\^+]| ?- ?\d| (?:hundred|thousand|[mb]illion|trillion)\b")
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
# Where a letter's case is part of the number: 5 mW, 5 MW.
_UNIT = re.compile(r"(?<=\d) ?(m(?:wh?|hz|pa|v|j)|[kmgt]b(?:ps)?)\b", re.I)
_LONG_DASH = re.compile(r"(?<!\d)(?:[—―–]|-{2,})(?!\d)")


def fold(text: str) -> str:
    """The text with one form of each quote mark, dash, ligature and run of white space."""
    # Unlike a hyphen, a dash parts two words.
    text = _LONG_DASH.sub(" - ", unicodedata.normalize("NFC", text)).translate(_PLAIN)
    for pattern, replacement in _FOLDS:
        text = pattern.sub(replacement, text)
    return text


def skeleton(text: str) -> str:
    """Letters and digits alone. The same words always have the same skeleton, so it narrows a search."""
    plain = re.sub(_LINK_TARGET, "", unicodedata.normalize("NFC", text).translate(_PLAIN))
    return _NOT_ALPHANUMERIC.sub("", plain).casefold()


def legible(folded: str) -> str:
    return folded.replace(_BREAK, "-")


def count_words(text: str) -> int:
    return sum(
        any(map(str.isalnum, word)) for word in re.findall(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+", text)
    )


def occurrences(quote: str, text: str) -> Iterator[re.Match[str]]:
    """Where the folded quote stands in the folded text, in whole words and whole numbers."""
    numbers = _NUMBER.findall(quote)
    has_one_case = quote.islower() or quote.isupper()
    for found in re.finditer(_pattern(quote), text, re.I):
        if (
            _has_clean_ends(found)
            and [number[0] for number in _touching(_NUMBER, found)] == numbers
            and (has_one_case or _UNIT.findall(found[0]) == _UNIT.findall(quote))
        ):
            yield found


def _pattern(quote: str) -> str:
    pieces = _PIECE.findall(quote)
    parts = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece == " ":
            parts.append(" " if _IS_SPACED.match(before) and _IS_SPACED.match(after) else " ?")
            if not (before.isdigit() and after.isdigit()):
                parts.append(r"(?:\| )*")  # The borders of a table's cells may be left out.
            continue
        if before.isalpha() and piece.isalpha():
            parts.append(f"{_BREAK}?" if _IS_SPACED.match(piece) else " ?")
        elif before.strip() and not (before.isalnum() and piece.isalnum()):
            parts.append(" ?")
        parts.append(_piece_pattern(piece, before))
    return "".join(parts)


def _piece_pattern(piece: str, before: str) -> str:
    if _BREAK in piece:
        return f"(?:[-{_BREAK}] ?)?"
    if "-" in piece:
        return f"[-{_BREAK}]"
    # A quotation inside a quotation changes its marks, but feet are not inches.
    if piece in "'\"" and not before.isdigit():
        return "['\"]"
    # A quotation may end inside a link, whose bracket is gone from the source.
    return r"\[?" if piece == "[" else re.escape(piece)


def _has_clean_ends(found: re.Match[str]) -> bool:
    first, last = found[0][0], found[0][-1]
    before = found.string[max(0, found.start() - 3) : found.start()]
    after = found.string[found.end() : found.end() + 12]
    return not (
        (_IS_SPACED.match(first) and _WORD_BEFORE.search(before))
        or (_IS_SPACED.match(last) and _WORD_AFTER.match(after))
        or (first.isdigit() and _NUMBER_BEFORE.search(before))
        or (last.isdigit() and _NUMBER_AFTER.match(after))
        or (after and unicodedata.category(after[0]).startswith("M"))
        or any(n.start() < found.start() or n.end() > found.end() for n in _touching(_THOUSANDS, found))
    )


def _touching(pattern: re.Pattern[str], found: re.Match[str]) -> list[re.Match[str]]:
    return [
        other
        for other in pattern.finditer(found.string)
        if other.start() < found.end() and other.end() > found.start()
    ]
