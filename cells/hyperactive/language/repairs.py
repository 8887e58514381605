"""Puts back together what the tagger has cut too finely, so that no word of a title is lost."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from cells.kit.embedded.tagger import Clause, Span

_NEEDS = {"promise": "title", "promise_stated": "title", "decide": "title", "goal": "title", "away": "time"}
_NEEDS |= {"snooze": "item"}
"""A clause of these actions is no wish without this span."""
_HAS_NO_USE_FOR = {
    **dict.fromkeys(("promise", "promise_stated", "request", "remind", "wait"), ("item", "value", "option")),
    **dict.fromkeys(("goal", "decide"), ("item", "value", "option")),
    **dict.fromkeys(("ask", "talking_point"), ("item", "value")),
}
_SAID_FREELY = ("goal", "decide", "ask", "request", "talking_point")
FEWEST_WORDS_MISSED = 3
SURE_OF_FILLER = 0.6
_CLAUSE_END = re.compile(r"[.,;:!?](?!\w)|\n")
"""Not the mark inside "1:1" or "v2.1"."""


def rejoined(clauses: Sequence[Clause]) -> list[Clause]:
    """In "stretch daily, starting monday", the second part belongs to the first."""
    joined = list(clauses[:1])
    for clause in clauses[1:]:
        last, needed = joined[-1], _NEEDS.get(clause.action)
        if needed and needed == _NEEDS.get(last.action) and not (clause.texts(needed) and last.texts(needed)):
            main = clause if clause.texts(needed) else last
            filler = min(last.filler_confidence, clause.filler_confidence)
            joined[-1] = Clause(last.start, clause.end, main.actions, last.spans + clause.spans, filler)
        else:
            joined.append(clause)
    return joined


def with_whole_title(text: str, clause: Clause) -> Clause:
    """A span that the action has no use for is part of the title, and so are words that run straight on."""
    label = "value" if clause.action in ("note", "write") else "title"
    if not clause.texts(label):
        return clause
    strays = _HAS_NO_USE_FOR.get(clause.action, ())
    spans = [replace(span, label=label) if span.label in strays else span for span in clause.spans]
    if label == "title" and clause.action not in ("decide", "ask"):
        spans = _without_afterthought(text, spans)
    last = max(at for at, span in enumerate(spans) if span.label == label)
    title = spans[last]
    following = text[title.end : spans[last + 1].start if spans[last + 1 :] else clause.end]
    end = mark.start() if (mark := _CLAUSE_END.search(following)) else None
    missed = following[:end].rstrip()
    is_in_doubt = clause.filler_confidence < SURE_OF_FILLER
    is_long = clause.action in _SAID_FREELY and len(missed.split()) >= FEWEST_WORDS_MISSED
    ends_there = end is not None or not spans[last + 1 :]
    if not (ends_there and (is_in_doubt or is_long)):
        missed = ")" if following.startswith(")") else ""
    stop = title.end + len(missed)
    spans[last] = Span(label, title.start, stop, text[title.start : stop], title.confidence)
    return replace(clause, spans=tuple(spans))


def _without_afterthought(text: str, spans: list[Span]) -> list[Span]:
    """A piece that a new clause leads up to is no part of the title. As unread, it is named as left out."""
    for before, span in pairwise(spans):
        _, *later = _CLAUSE_END.split(text[before.end : span.start])
        if before.label == span.label == "title" and later and len(later[-1].split()) >= FEWEST_WORDS_MISSED:
            return [
                replace(each, label="unread") if each.label == "title" and each.start >= span.start else each
                for each in spans
            ]
    return spans
