"""The promise or decision in a channel message, if the encoder is sure of one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cells.hyperactive.language.plain_words import StatedItem, StatedKind, as_title, propose, recipient_in
from cells.hyperactive.noticing.candidates import Candidate, candidates_in
from cells.hyperactive.noticing.days import due
from cells.hyperactive.noticing.titles import title_of
from cells.hyperactive.when import WhenReader
from cells.kit.embedded.statements import Statement

Rate = Callable[[str], Mapping[Statement, float]]

# `python -m tests.benchmarks.promises` prints what these notice and wrongly offer.
SURE = {Statement.PROMISE: 0.5, Statement.DECISION: 0.6}
_BEFORE_THE_CHOICE = re.compile(
    r"(?i)^.*?\b(?:(?:decided|decision|agreed|settled|final call)(?: made| is)?\s*(?:[:,-]|to\b|that\b|on\b)"
    r"|(?=(?:going|sticking) with|decided against))\s*"
)


def statements_in(message: str, rate: Rate) -> list[Candidate]:
    """The clauses that the encoder is sure of. It blocks, and needs to know nothing of the writer."""
    return [each for each in candidates_in(message) if rate(each.text)[each.kind] >= SURE[each.kind]]


def first_item(statements: Sequence[Candidate], reader: WhenReader) -> StatedItem | None:
    """`reader` stands at the time of writing, in the writer's zone."""
    read = {Statement.PROMISE: _promise, Statement.DECISION: _decision}
    return next(filter(None, (read[each.kind](each, reader) for each in statements)), None)


def notice(message: str, reader: WhenReader, rate: Rate) -> StatedItem | None:
    return first_item(statements_in(message, rate), reader)


def _promise(candidate: Candidate, reader: WhenReader) -> StatedItem | None:
    # "For Friday's demo by Wednesday": a deadline outranks any other time.
    times = sorted(candidate.times, key=lambda time: not time.meant.startswith(("by ", "before ")))
    when = due([time.meant for time in times], reader)
    if when is None:
        return None
    title = title_of(candidate)
    return StatedItem(StatedKind.PROMISE, title, when, to=recipient_in(title))


def _decision(candidate: Candidate, reader: WhenReader) -> StatedItem | None:
    sentence = candidate.clause
    from_subject = re.sub(r"(?i)^.*?\b(?=we\b|let's\b)", "", sentence)
    choice = _BEFORE_THE_CHOICE.sub("", sentence)
    for wording in (sentence, from_subject, f"decision: {choice}"):
        found = propose(wording, reader.now, reader.zone, work_days=reader.work_days)
        if found and found.kind is StatedKind.DECISION:
            return replace(found, text=as_title(found.text), when_problem=None)
    return None
