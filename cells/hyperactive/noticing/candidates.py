"""Picks the few clauses of a message that are worth the encoder's time. It decides nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cells.hyperactive.noticing.clauses import clause_starts, for_the_encoder, sentences_of
from cells.hyperactive.noticing.days import TimeWords, may_name_a_time, times_in, without_times
from cells.kit.embedded.statements import Statement

LONGEST_MESSAGE = 4000
LONGEST_SENTENCE = 500
MOST_CANDIDATES = 4
_FRAGMENT_WORDS = 3
_SUBJECT = re.compile(r"(?i)\b(?:i|we|ill|im|will|gonna|lemme|let me|you|he|she|they)\b")
_DECIDING = re.compile(
    r"(?i)\b(?:decided|decision|agreed|settled|chosen?|opted|final call|we picked"
    r"|(?:go|going|went|stick|sticking) with)\b"
)


@dataclass(frozen=True)
class Candidate:
    kind: Statement
    """What it would be, if anything."""
    clause: str
    times: tuple[TimeWords, ...] = ()

    @property
    def text(self) -> str:
        return for_the_encoder(self.clause)


def may_hold_a_candidate(message: str) -> bool:
    """Quick enough for the event loop."""
    start = message[:LONGEST_MESSAGE]
    return may_name_a_time(start) or _DECIDING.search(start) is not None


def candidates_in(message: str) -> list[Candidate]:
    return list(islice(_candidates(sentences_of(message[:LONGEST_MESSAGE])), MOST_CANDIDATES))


def _candidates(sentences: list[str]) -> Iterator[Candidate]:
    for before, sentence in zip(["", *sentences], sentences, strict=False):
        if len(sentence) > LONGEST_SENTENCE:
            continue
        if _DECIDING.search(sentence) and not sentence.endswith("?"):
            yield Candidate(Statement.DECISION, sentence)
        if not may_name_a_time(sentence):
            continue
        times = times_in(sentence)
        if _is_only_a_time(sentence, times) and 0 < len(before) < LONGEST_SENTENCE:
            # "I'll send it. Probably tomorrow."
            sentence = f"{before.rstrip('.!')}, {sentence}"
            times = times_in(sentence)
        for clause in dict.fromkeys(_clause_around(sentence, each) for each in times):
            if not clause.endswith("?") and (its_times := times_in(clause)):
                yield Candidate(Statement.PROMISE, clause, tuple(its_times))


def _is_only_a_time(sentence: str, times: list[TimeWords]) -> bool:
    if not times:
        return False
    rest = re.sub(r"\(.*|\bor\b", "", without_times(sentence, times))
    return len(re.findall(r"\w+", rest)) < _FRAGMENT_WORDS and not _SUBJECT.search(rest)


def _clause_around(sentence: str, time: TimeWords) -> str:
    """The clause that holds the time, widened until it says who acts."""
    cuts = [cut for cut in clause_starts(sentence) if not time.start < cut < time.end] + [len(sentence)]
    starts = [cut for cut in reversed(cuts) if cut <= time.start]
    ends = [cut for cut in cuts if cut >= time.end]
    spans = [(start, ends[0]) for start in starts] + [(starts[0], end) for end in ends[1:2]]
    start, end = next((span for span in spans if _SUBJECT.search(sentence[slice(*span)])), spans[0])
    return sentence[start:end].strip()
