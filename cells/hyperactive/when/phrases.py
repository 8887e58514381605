"""Joins neighbouring pieces of folded text into one phrase: "by" "friday" "at 3" "ET"."""

from dataclasses import dataclass

from cells.hyperactive.when.clock_rules import BARE_HOUR, CLOCK_RULES, ZONE_RULES
from cells.hyperactive.when.day_rules import DAY_RULES, REPEAT_RULES
from cells.hyperactive.when.parts import Parts, Rule, Trust
from cells.hyperactive.when.span_rules import SPAN_RULES
from cells.hyperactive.when.words import WEEKDAY, pattern

_RULES = (*SPAN_RULES, *DAY_RULES, *REPEAT_RULES, *CLOCK_RULES)
_LEAD = pattern(r"(?:by|on|at|before|due:?|for|around|no later than|some\s?time) |[@~]\s*")
_JOINER = pattern(rf"(?:{_LEAD.pattern})|(?:of|at about) ")
_GAP = pattern(r"\s*+(?:[,(]\s*|- )?")
_ABBREVIATED = pattern(rf"(?!\w+day){WEEKDAY}\.")
_MOST_PIECES = 8
_MOST_LEADS = 3


@dataclass(frozen=True)
class Piece:
    start: int  # where its lead-in words, if any, begin
    body: int
    end: int
    rule: Rule
    parts: Parts  # of the phrase up to and with this piece

    @property
    def trust(self) -> Trust:
        return self.rule.trust


def phrase_at(text: str, start: int) -> list[Piece]:
    """The longest run of pieces from `start` that could be one time."""
    pieces: list[Piece] = []
    while len(pieces) < _MOST_PIECES and (piece := _next_piece(text, start, pieces)):
        pieces.append(piece)
        dot = _ABBREVIATED.match(text, piece.body)
        gap = _GAP.match(text, max(piece.end, dot.end() if dot else 0))
        start = gap.end() if gap else piece.end
    return pieces


def _next_piece(text: str, start: int, before: list[Piece]) -> Piece | None:
    so_far = before[-1].parts if before else Parts()
    rules = (*_RULES, *ZONE_RULES) if so_far.clock or so_far.day_part else _RULES
    found = []
    for body in _body_starts(text, start, joining=bool(before)):
        matches = ((rule, rule.pattern.match(text, body)) for rule in rules)
        found += [(rule, match) for rule, match in matches if match]
    if before:
        # After a day, "2h" and "90m" are more likely the start of the text than a second time.
        found = [(rule, match) for rule, match in found if rule.trust is not Trust.NEVER]
    if not found:
        return None
    rule, match = max(found, key=lambda each: (each[1].end(), each[0] is not BARE_HOUR))
    parts = so_far.joined(rule.parts(match))
    return parts and Piece(start, match.start(), match.end(), rule, parts)


def _body_starts(text: str, start: int, *, joining: bool) -> list[int]:
    starts = [start]
    while len(starts) <= _MOST_LEADS and (lead := (_JOINER if joining else _LEAD).match(text, starts[-1])):
        starts.append(lead.end())
    return starts
