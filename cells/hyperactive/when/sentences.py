"""Tells a time in a sentence from words that only look like one, and from one that is half understood."""

import re
from collections.abc import Iterator

from cells.hyperactive.when.clock_rules import BARE_HOUR
from cells.hyperactive.when.parts import Trust, UnreadableWhen
from cells.hyperactive.when.phrases import Piece, phrase_at
from cells.hyperactive.when.span_rules import LONG_UNIT
from cells.hyperactive.when.words import AMOUNT, HOUR, MERIDIEM, MONTH, ORDINAL, TOMORROW, WEEKDAY, pattern

_LOOK_BACK = 40
_WORD_START = re.compile(r"(?<![\w$€£¥#/@'=+-])(?<!\w[.:])(?<!\d,)[\w@~]")
_CLAUSE_END = pattern(r"\s*(?:$|[,;!?)\n]|[.:](?!\w)|-+\s|(?:please|pls|thanks|latest|at the latest)\b)")
_NO_NOUN = pattern(
    r" (?:to|and|or|but|so|with|for|about|re|if|when|because|then|as|at|in|on|by|before|after|until|from"
    r"|via|i|we|you|he|she|they|the|an?|my|our|unless|except|once|over|instead|too)\b"
)
_COUNTED = pattern(
    r"\s*(?:[\"']|(?:\w+ )?(?:st|street|ave|avenue|road|rd)\b|(?:(?:new|more|other|different|open) )?"
    r"(?:(?!(?:this|is|was|has|as|us|its|discuss|address|process|pass|focus|assess)\b)[a-z]+s"
    r"|people|percent|million|k|of|out|per|x|[kmgt]b)\b(?!'))"
)
_CUE = pattern(r"(?:by|on|at|before|due:?|in|no later than) |@")
_DEADLINE = pattern(r"(?:by|before|due:?|no later than) ")
_DESCRIBES = pattern(
    r"\b(?:the|an?|my|our|your|his|their|its|good|black|cyber|about|regarding|re:?|from|since|of|\w+'s(?<!it's)"
    r"(?<!let's)(?<!that's)) $"
)
_IDIOM = pattern(r"(?:for|by|on) now|(?<=just\s)now|(?<=until\s)now|at (?:one|night)\b(?!\s*[:.]\d)")
_MEASURE = pattern(
    r"\b(?:increas|decreas|reduc|cut|rais|grow|divid|multipl|bump|lower|cap|pric|valu|look|off|rate|scor"
    r"|limit|set|keep|stuck|shrink|boost|improv|extend|delay)(?:e|es|ed|s|y|ing|ped)?\b[^,;.]*$"
)
_DAY_WORD = rf"(?:{WEEKDAY}s?|{TOMORROW}|today|weekends?)"
_UNCLEAR_BEFORE = pattern(
    r"\b(?:every|each|except|excluding|until|till?|through|thru|after|between|not|mid|middle of|late|later"
    rf"|next(?= next)|following|other|alternate|(?:{ORDINAL}|last)(?= {WEEKDAY})|end of|half"
    rf"|{AMOUNT} (?:hours?|minutes?|mins?|{LONG_UNIT})(?= before)|\d\d?\s*(?:-|to|or))[\s-]+$"
)
_UNCLEAR_AFTER = pattern(
    rf",?\s*(?:(?:except|excluding|but not|ago|after next|at the earliest)\b"
    rf"|(?:at |@\s*)(?:\d|half\b|quarter\b|lunch|dinner|breakfast|dawn|dusk|sunset|sunrise)"
    rf"|(?:until|till?|through|thru|or|to|-|after|before|between|from) (?:the )?"
    rf"(?:{HOUR}\b|\d+(?:[:.ap]|st|nd|rd|th)|(?:{_DAY_WORD}|{MONTH}|next|noon|lunch|dinner|work)\b)"
    rf"|and (?:the )?(?:\d\d?(?:st|nd|rd|th)|{HOUR}\s*(?:$|{MERIDIEM}))"
    rf"|\d+(?:[:.]\d+|\s*{MERIDIEM}(?!\w)|\s*-\s*\d)|week\s*$)"
)
_UNCLEAR_AFTER_REPEAT = pattern(
    rf",?\s*(?:until|till?|through|thru|unless|but|ending|starting|from|during|for (?:the next|{AMOUNT} "
    rf"{LONG_UNIT})|\d+ times|(?:in|of) {MONTH})\b"
)


def phrases_in(text: str) -> Iterator[list[Piece]]:
    """Each phrase of the folded text that says when, rather than which or how many."""
    resume = 0
    for word in _WORD_START.finditer(text):
        if word.start() < resume or not (pieces := trimmed(text, phrase_at(text, word.start()))):
            continue
        if not _reads_as_time(text, pieces):
            continue
        if _DESCRIBES.search(_before(text, pieces[0].start)) and not _is_adverbial(text, pieces[0]):
            # In "the Friday 3pm call by noon", only a piece with a lead-in of its own may still count.
            resume = next(
                (piece.start for piece in pieces[1:] if _CUE.match(text, piece.start)), pieces[-1].end
            )
            continue
        resume = pieces[-1].end
        yield pieces


def trimmed(text: str, pieces: list[Piece]) -> list[Piece]:
    """Without the last pieces that belong to what follows: "tomorrow" of "tomorrow 3 reports"."""
    while len(pieces) > 1 and not _ends_phrase(text, pieces[-1], pieces[-2]):
        pieces = pieces[:-1]
    return pieces


def is_deadline(text: str, pieces: list[Piece]) -> bool:
    return bool(_DEADLINE.match(text, pieces[0].start))


def refuse_if_half_read(text: str, pieces: list[Piece]) -> None:
    """Raises if a word beside the phrase may change what it means."""
    start, last = pieces[0].start, pieces[-1]
    before = _UNCLEAR_BEFORE.search(_before(text, start))
    after = _UNCLEAR_AFTER.match(text, last.end) or _stray_number(text, last)
    if last.parts.every:
        after = after or _UNCLEAR_AFTER_REPEAT.match(text, last.end)
    if before or after:
        words = (before[0] if before else "") + text[start : last.end]
        words += "".join(re.findall(r"\s*\S+", text[last.end : last.end + _LOOK_BACK])[:3]) if after else ""
        raise UnreadableWhen(f"I only understood part of “{words}”. Name one day, time or repeat.")


def _stray_number(text: str, last: Piece) -> re.Match[str] | None:
    """A number after a day that is neither clearly its hour nor clearly a count."""
    number = pattern(r" \d{1,4}(?![\w:/%.,-])").match(text, last.end)
    if number is None or last.parts.clock or last.parts.elapsed is not None:
        return None
    return None if _COUNTED.match(text, number.end()) else number


def _before(text: str, position: int) -> str:
    return text[max(0, position - _LOOK_BACK) : position]


def _is_closed(text: str, piece: Piece) -> bool:
    return bool(_CLAUSE_END.match(text, piece.end) or _NO_NOUN.match(text, piece.end))


def _is_adverbial(text: str, piece: Piece) -> bool:
    """Whether it can't describe a noun, as "by Friday" and "in 2 hours" can't."""
    return bool(_CUE.match(text, piece.start) or text.startswith(("every", "each"), piece.start))


def _ends_phrase(text: str, piece: Piece, previous: Piece) -> bool:
    added = piece.parts.filled - previous.parts.filled
    body = text[piece.body : piece.end]
    if added & {"start", "shift"}:
        return False
    if piece.trust is Trust.SURE or _CLAUSE_END.match(text, piece.end):
        return True
    if piece.rule is BARE_HOUR or body in ("am", "pm", "may", "march"):
        return body[0].isdigit() and _is_closed(text, piece)
    if added == {"clock"}:
        return ":" in body or _is_closed(text, piece) or not _COUNTED.match(text, piece.end)
    return _is_closed(text, piece) or bool(added & {"day_part", "period"}) or piece.trust is Trust.CLOSED


def _reads_as_time(text: str, pieces: list[Piece]) -> bool:
    first, last = pieces[0], pieces[-1]
    if first.trust is Trust.NEVER:
        return False
    if first.rule is BARE_HOUR or (first.parts.start is not None and not last.parts.every):
        return False
    if len(pieces) > 1:
        return first.trust > Trust.PAIRED or bool(first.parts.shift or first.parts.nth or first.parts.clock)
    if first.trust is Trust.SURE:
        return True
    if first.trust is Trust.PAIRED or _IDIOM.match(text, first.start):
        return False
    return _stands_alone(text, first)


def _stands_alone(text: str, piece: Piece) -> bool:
    body = text[piece.body : piece.end]
    if piece.parts.clock and ":" not in body and _MEASURE.search(_before(text, piece.start)):
        return False
    if piece.trust is Trust.CLOSED:
        opens = piece.start == 0 and not _COUNTED.match(text, piece.end) and not body.endswith("may")
        return opens or _is_closed(text, piece)
    if _CUE.match(text, piece.start):
        return _is_closed(text, piece)
    return piece.trust is Trust.FINAL and bool(_CLAUSE_END.match(text, piece.end))
