"""Tells a time in a sentence from words that only look like one."""

import re
import time
from collections.abc import Iterator

from cells.hyperactive.when.parts import Parts, Trust, Unit
from cells.hyperactive.when.phrases import Piece, phrase_at
from cells.hyperactive.when.rules.clock import BARE_HOUR, FOUR_DIGITS, HOUR_WITH_H
from cells.hyperactive.when.words import pattern

_LOOK_BACK = 40
_WORD_START = re.compile(r"(?<![\w$€£¥#/@'=+-])(?<!\w\.)(?<!\d:)(?<!\d,)[\w@~]")
_CLAUSE_END = pattern(r"\s*(?:$|[,;!?)\n]|[.:](?!\w)|-+\s|(?:please|pls|thanks|latest|at the latest)\b)")
_NO_NOUN = pattern(
    r" (?:to|and|or|but|so|with|without|for|about|re|if|when|because|then|as|at|in|on|by|before|after|until"
    r"|from|via|i|we|you|he|she|they|the|an?|my|our|unless|except|once|over|instead|too|regarding|is|works|would|will)\b"
)
# What makes the number before it a count, a size or an address.
COUNTED = pattern(
    r"\s*(?:[\"']|(?:\w+ )?(?:st|street|ave|avenue|road|rd)\b|(?:(?:new|more|other|different|open) )?"
    r"(?:(?!(?:this|is|was|has|does|as|us|its|pls|focus|\w+ss)\b)[a-z]+s"
    r"|people|percent|million|k|of|out|per|x|[kmgt]b|floor|draft|page|slide|try|round|version)\b(?!'))"
)
CUE = pattern(r"(?:by|on|at|before|due:?|in|no later than) |@|due:")
_TOPIC = pattern(
    r"\b(?:good|black|cyber|happy|merry|(?<!what\s)(?<!how\s)about|regarding|re:?|from|since|of) $"
)
_DETERMINER = pattern(r"\b(?:the|an?|my|our|your|his|their|its|(?!(?:it|let|that|he|she)')\w+'s) $")
_IDIOM = pattern(r"\b(?:(?:for|by|on|just|until|from) now|at night|to wed|(\w+) by \1)$")
_MEASURE = pattern(
    r"\b(?:(?:increas|decreas|reduc|cut|rais|grow|divid|multipl|bump|lower|shrink|boost|improv|extend|off)"
    r"(?:e|es|ed|s|y|ing)?\b[^,;.]* by|(?:cap|capped|priced?|valued?|rated?|limit|set(?! up)|keep|stuck)\b"
    r"[^,;.]* at|look(?:s|ed|ing)? at) \S+$"
)
_BEFORE_AN_HOUR = pattern(r"(?:^|[,:;(]|\b(?:me|us|to|is|it))\s*$")
_NUMBERED = pattern(r"\b(?:part|step|page|phase|round|episode|chapter|scored?|rated?(?: it)?) $")
_HOW_LONG = pattern(r" (?:for|until|till|except|starting) ")


def word_starts(text: str) -> Iterator[int]:
    for word in _WORD_START.finditer(text):
        time.sleep(0)  # Hands the interpreter to any thread that waits for it, however long the text.
        yield word.start()


def phrases_in(text: str, *, repeats: bool = False) -> Iterator[list[Piece]]:
    """Each phrase of the folded text that says when, rather than which or how many."""
    resume = 0
    for start in word_starts(text):
        if start < resume:
            continue
        pieces = trimmed(text, phrase_at(text, start, repeats=repeats))
        if not pieces or not reads_as_time(text, pieces, repeats=repeats):
            continue
        resume = pieces[-1].end
        if _describes_something(text, pieces):
            # In "the weekly by friday", a piece with a lead-in of its own may still count.
            resume = next((piece.start for piece in pieces if CUE.match(text, piece.start)), resume)
        else:
            yield pieces


def trimmed(text: str, pieces: list[Piece]) -> list[Piece]:
    """Without the last pieces that belong to what follows: "tomorrow" of "tomorrow 3 reports"."""
    while len(pieces) > 1 and not _ends_phrase(text, pieces[-1], pieces[-2]):
        pieces = pieces[:-1]
    return pieces


def text_before(text: str, position: int) -> str:
    return text[max(0, position - _LOOK_BACK) : position]


def _is_closed(text: str, piece: Piece) -> bool:
    return bool(_CLAUSE_END.match(text, piece.end) or _NO_NOUN.match(text, piece.end))


def _describes_something(text: str, pieces: list[Piece]) -> bool:
    """As in "the Friday demo" and "notes from Monday". "By Friday" and "every day" never do."""
    first = pieces[0]
    if CUE.match(text, first.start) or text.startswith(("every", "each"), first.start):
        return False
    before = text_before(text, first.start)
    ends_clause = first.trust is Trust.SURE and _CLAUSE_END.match(text, pieces[-1].end)
    if first.parts.elapsed and before.endswith("about "):
        return False
    return bool(_TOPIC.search(before) or (_DETERMINER.search(before) and not ends_clause))


def _ends_phrase(text: str, piece: Piece, previous: Piece) -> bool:
    added = piece.parts.filled - previous.parts.filled
    body = text[piece.body : piece.end]
    if added & {"start", "shift"} or piece.parts.end == Parts():
        return False
    if piece.trust is Trust.SURE or _CLAUSE_END.match(text, piece.end):
        return True
    if body in ("am", "pm", "may", "march"):
        return piece.start < piece.body or previous.parts.nth is not None
    if _is_closed(text, piece):
        return True
    if piece.rule in (BARE_HOUR, FOUR_DIGITS, HOUR_WITH_H):
        return False
    if added == {"clock"}:
        return ":" in body or not COUNTED.match(text, piece.end)
    return bool(added & {"day_part", "period"} or piece.trust is Trust.CLOSED or previous.parts.nth)


def reads_as_time(text: str, pieces: list[Piece], *, repeats: bool = False) -> bool:
    first, whole = pieces[0], pieces[-1].parts
    if first.trust is Trust.NEVER or first.rule is BARE_HOUR:
        return False
    cued, before = CUE.match(text, first.start), text_before(text, first.start)
    if first.parts.either_order and _NUMBERED.search(before):
        return False
    if first.rule is FOUR_DIGITS and not (cued or _BEFORE_AN_HOUR.search(before)):
        return False
    if first.parts.holiday and not cued and _is_subject(text, pieces):
        return False
    if len(pieces) == 1:
        return first.trust is Trust.SURE or _stands_alone(text, first)
    if first.parts.filled == {"month"} and not CUE.match(text, first.start):
        # "March next year" is one phrase; "ask April next week" is not.
        return bool(whole.month_day or (whole.period and whole.period.unit is Unit.YEAR))
    if first.parts.start is not None:
        return whole.repeats or (repeats and text.startswith(("start", "begin"), first.body))
    return first.trust > Trust.PAIRED or first.parts.day_part is None


def _stands_alone(text: str, piece: Piece) -> bool:
    """Whether one doubtful piece, with no other to back it, is a time here."""
    body, up_to_end = text[piece.body : piece.end], text_before(text, piece.end)
    if piece.trust is Trust.PAIRED or _IDIOM.search(up_to_end):
        return False
    if piece.parts.clock and ":" not in body and _MEASURE.search(up_to_end):
        return False
    cued, closed = bool(CUE.match(text, piece.start)), _is_closed(text, piece)
    uncounted = not COUNTED.match(text, piece.end)
    is_date = bool(piece.parts.month and piece.parts.month_day)
    if cued and uncounted and piece.parts.day_fields and (is_date or piece.start == 0):
        return closed or piece.trust >= Trust.FINAL
    if piece.trust is Trust.CLOSED:
        return closed or (piece.start == 0 and uncounted and not body.endswith("may"))
    if cued:
        return closed
    ends = _CLAUSE_END.match(text, piece.end) or (piece.parts.repeats and _HOW_LONG.match(text, piece.end))
    return piece.trust is Trust.FINAL and bool(ends)


def _is_subject(text: str, pieces: list[Piece]) -> bool:
    """Whether a holiday is what the task is about: "gifts for Christmas", "plan Easter tomorrow"."""
    first, whole = pieces[0], pieces[-1].parts
    if whole.day_fields - first.parts.day_fields or text_before(text, first.body).endswith("for "):
        return True
    return len(pieces) == 1 and not re.search(r"^next|(?:day|eve|\d|year)$", text[first.body : first.end])
