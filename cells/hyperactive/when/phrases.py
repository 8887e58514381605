"""Joins neighbouring pieces of folded text into one phrase: "by" "friday" "at 3" "ET"."""

from dataclasses import dataclass, replace

from cells.hyperactive.when.parts import GrammarRule, Parts, Trust
from cells.hyperactive.when.rules.clock import BARE_HOUR, CLOCK_RULES, ZONE_RULES
from cells.hyperactive.when.rules.day import DAY_RULES
from cells.hyperactive.when.rules.repeat import (
    DURING,
    ENDING_RULES,
    LIST_RULES,
    REPEAT_RULES,
    STEP_RULES,
    TO_LAST_DAY,
)
from cells.hyperactive.when.rules.span import SPAN_RULES
from cells.hyperactive.when.words import WEEKDAY, pattern

_RULES = (*SPAN_RULES, *DAY_RULES, *REPEAT_RULES, *CLOCK_RULES)
_LEAD = pattern(r"(?:by|on|at|before|prior to|due:?|for|around|no later than|some\s?time) |(?:due:|[@~])\s*")
_JOINER = pattern(rf"(?:{_LEAD.pattern})|(?:of|at about) ")
DEADLINE = pattern(r"(?:by|before|due:?|no later than) |due:")
_GAP = pattern(r"\s*+(?:[,(]\s*|- )?")
_ABBREVIATED = pattern(rf"(?!\w+day){WEEKDAY}\.")
_MOST_PIECES = 8
_MOST_LEADS = 3


@dataclass(frozen=True)
class Piece:
    start: int  # where its lead-in words, if any, begin
    body: int
    end: int
    rule: GrammarRule
    parts: Parts  # of the phrase up to and with this piece

    @property
    def trust(self) -> Trust:
        return self.rule.trust


def phrase_at(text: str, start: int, *, repeats: bool = False, lists: bool = True) -> list[Piece]:
    """The longest run of pieces from `start` that could be one time. `repeats`: the text has a repeat."""
    pieces: list[Piece] = []
    while len(pieces) < _MOST_PIECES and (piece := _next_piece(text, start, pieces, repeats, lists)):
        pieces.append(piece)
        dot = _ABBREVIATED.match(text, piece.body)
        gap = _GAP.match(text, max(piece.end, dot.end() if dot else 0))
        start = gap.end() if gap else piece.end
    return pieces


def _next_piece(text: str, start: int, before: list[Piece], repeats: bool, lists: bool) -> Piece | None:
    so_far = before[-1].parts if before else Parts()
    doubtful = so_far.filled in ({"month"}, {"clock"}) and before[0].trust < Trust.SURE
    if (so_far.problem or doubtful) and DEADLINE.match(text, start):
        return None  # in "cap retries at 3 by friday", the deadline is a phrase of its own
    names_hour = so_far.clock or so_far.day_part or so_far.between
    rules = [*_RULES, *(LIST_RULES if lists else ()), *(ZONE_RULES if names_hour else ())]
    if so_far.repeats or repeats:
        rules = [*ENDING_RULES, *rules, *([TO_LAST_DAY] if so_far.start else [])]
    if so_far.repeats and not (so_far.start or so_far.end or so_far.nth or so_far.month_day):
        rules = [DURING, *rules]
    if so_far.step:
        rules = [*STEP_RULES, *rules]
    found = [
        Piece(start, body, match.end(), rule, parts)
        for body in _body_starts(text, start, joining=bool(before))
        for rule in rules
        # After a day, "2h" and "90m" are more likely the start of the text than a second time.
        if not (before and rule.trust is Trust.NEVER)
        and (match := rule.pattern.match(text, body))
        and (parts := rule.parts(match))
    ]
    longest = max(found, key=lambda piece: (piece.end, piece.rule is not BARE_HOUR), default=None)
    if longest is None or (joined := so_far.joined(longest.parts)) is None:
        return None
    return None if before and longest.parts == so_far else replace(longest, parts=joined)


def _body_starts(text: str, start: int, *, joining: bool) -> list[int]:
    starts = [start]
    while len(starts) <= _MOST_LEADS and (lead := (_JOINER if joining else _LEAD).match(text, starts[-1])):
        starts.append(lead.end())
    return starts
