"""How likely an unmarked statement is to be an action or a decision: a logistic model over named features."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from cells.hyperactive.notes.finding.names import People
from cells.hyperactive.notes.finding.outline import Section
from cells.hyperactive.notes.finding.statements import Mark, Statement
from cells.hyperactive.noticing.days import may_name_a_time

WEIGHTS = Path(__file__).with_name("weights.json")
WORD_WEIGHT = 0.35
"""Of a word or a pair beside a feature of the grammar, which the examples are enough to learn."""

_FIRM = ("will", "to", "going to", "gonna", "agreed to", "volunteered to", "offered to", "promised to")
_TURNS = {
    name: re.compile(source, re.I)
    for name, source in {
        "question": r"\?\W*$",
        "hedge": r"\b(?:maybe|might|perhaps|possibly|probably|potentially|ideally|hopefully|someday"
        r"|eventually|at some point|in theory|not sure|wonder\w*)\b",
        "opinion": r"\b(?:think|thinks|believe|feel|guess|suggest\w*|propos(?:e[sd]|al:)|recommend\w*"
        r"|idea)\b",
        "condition": r"^(?:\w+,? )?(?:if|unless|when|whenever|otherwise)\b|\bas usual\b|\b(?:always"
        r"|usually)\b",
        "negation": r"(?:\bwill|'ll|\bcan|\bto|\bshould) (?:not|never)\b|\b(?:won't|can't|cannot|didn't"
        r"|don't)\b",
        "in the meeting": r"\b(?:screen|slides? (?:now|here)|next (?:slide|topic|item)|(?:take|taking) "
        r"(?:the )?(?:notes|minutes|questions)|scribe|in (?:the )?chat|agenda item|(?:hand|turn|pass) "
        r"(?:it )?"
        r"(?:over|back)|go (?:first|next|ahead)|real quick|right now|move on|get started|drop off|this call"
        r"|today's (?:meeting|call)|(?:start|begin) (?:with|by)|walk (?:you |us )?through|add that)\b",
        "absence": r"\b(?:ooo|pto|vacation|holiday|on leave|be (?:out|away|off|late|back|there|at))\b",
        "afterwards": r"\b(?:offline|async|after (?:the|this) (?:meeting|call)|next (?:meeting|call|time)"
        r"|follow[- ]?up|get back|report back|reach out|look into|take a look|(?:an?|the) (?:pr|issue"
        r"|ticket))\b",
        "deadline": r"\b(?:by|before|due) (?:the )?(?:end|next|eo[dwm]|tomorrow|\w+day|\d|[A-Z][a-z]+ \d)",
        "decided": r"\b(?:decided|agreed|resolved|settled|concluded|voted|opted|chose)"
        r"(?: unanimously)?(?: not)? (?:to|on|that|against|we|for)\b|\b(?:decision|consensus|agreement) "
        r"(?:is|was|to|that|on|reached|made)\b|\b(?:go|going|stick|sticking) with\b",
        "carried": r"\b(?:approved|accepted|adopted|rejected|ratified|(?:motion|vote) (?:pass|carri|fail)\w+"
        r"|unanimous\w*)\b",
        "undecided": r"(?:n't|\b(?:no(?! objection)|not|never|yet|without|need\w*|whether|if|once|until"
        r"|pending|be))\b.{0,25}"
        r"\b(?:deci[ds]|agree|consensus|approv|accept)",
        "past": r"\b(?:yesterday|last (?:week|time|month|meeting|year)|already|previously|ago|was going)\b",
        "link": r"https?://",
    }.items()
}


def features_of(statement: Statement, people: People) -> dict[str, float]:
    words = re.findall(r"<@\w+>|[^\W\d][\w']*|\?", statement.words)[:60]
    general = ["^", *(_general(word, people) for word in words)]
    phrases = {*general[1:], *map(" ".join, pairwise(general))}
    scale = WORD_WEIGHT * min(1, math.sqrt(20 / max(len(phrases), 1)))
    return {f"word {each}": scale for each in phrases} | dict.fromkeys(_facts(statement), 1.0)


def is_about_the_meeting(statement: Statement) -> bool:
    return _TURNS["in the meeting"].search(statement.words) is not None


def _general(word: str, people: People) -> str:
    is_name = people.sort_of(word) in ("known", "name", "initials")
    return "NAME" if is_name else word.lower()


def _facts(statement: Statement) -> Iterator[str]:
    line, found, words = statement.line, statement.commitment, statement.words
    place = (
        "heading" if line.is_heading else "speech" if line.is_speech else "tagged" if line.speaker else "note"
    )
    section = next((above.heads for above in line.above() if above.heads), None)
    yield from (f"place {place}", f"length {min(len(words.split()).bit_length(), 6)}")
    turns = {name for name, rule in _TURNS.items() if rule.search(words)}
    yield from (
        f"turn {name}" for name in turns - ({"decided", "carried"} if "undecided" in turns else set())
    )
    if section in (Section.ACTIONS, Section.EARLIER_ACTIONS, Section.DECISIONS):
        yield f"under {section}"
    if line.has_children:
        yield "has children"
    if found is None:
        yield "no commitment"
        return
    who = "person" if found.shape in ("known", "name", "initials") else found.shape
    if found.verb_class in ("task", "deed") and (found.cue in _FIRM or (who == "asked" and found.who)):
        yield f"firmly {'person' if found.who or who == 'I' else who}"
    yield from (f"shape {found.shape}", f"{who} / {found.cue}", f"{who} in {place}")
    yield from (f"verb {found.verb}", f"class {found.verb_class}", f"{who} does {found.verb_class}")
    if may_name_a_time(words):
        yield from ("has a time", f"{who} with a time")
    if who == "person" and found.cue == "to" and not found.start:
        yield "opens with a name and to"
    if found.cue == "to":
        yield f"to after {found.lead if found.lead in ('', 'for', 'and', 'asked', 'so') else 'a word'}"
    elif found.lead:
        yield "within a clause"
    if re.fullmatch(r"\S+(?: (?:it|that|this|so))?\W*", words[found.task_at :]):
        yield "no object"


@dataclass(frozen=True, slots=True)
class Rater:
    weights: Mapping[str, Sequence[float]]
    """For each feature, and "" for the bias: the log odds of an action and of a decision against neither."""

    def rate(self, features: Mapping[str, float]) -> dict[Mark, float]:
        known = [(self.weights[name], x) for name, x in {"": 1.0, **features}.items() if name in self.weights]
        odds = [1.0, *(math.exp(sum(weights[at] * x for weights, x in known)) for at in (0, 1))]
        return {mark: each / sum(odds) for mark, each in zip(Mark, odds, strict=True)}


@cache
def shipped_rater() -> Rater:
    return Rater(json.loads(WEIGHTS.read_bytes()))
