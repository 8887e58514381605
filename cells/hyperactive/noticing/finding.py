"""The promise or decision in a channel message, if the encoder is sure of one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from cells.hyperactive.noticing.candidates import Candidate, candidates_in
from cells.hyperactive.noticing.days import due
from cells.hyperactive.noticing.titles import capitalised, title_of
from cells.hyperactive.plain_words import Proposal, ProposalKind, propose, recipient_in
from cells.hyperactive.when import WhenReader
from cells.kit.embedded.statements import Statement

Rate = Callable[[str], Mapping[Statement, float]]

# `python -m tests.benchmarks.promises` prints what these notice and wrongly offer.
SURE = {Statement.PROMISE: 0.5, Statement.DECISION: 0.6}
_BEFORE_THE_CHOICE = re.compile(
    r"(?i)^.*?\b(?:(?:decided|decision|agreed|settled|final call)(?: made| is)?\s*(?:[:,-]|to\b|that\b|on\b)"
    r"|(?=(?:going|sticking) with|decided against))\s*"
)


def notice(message: str, reader: WhenReader, rate: Rate) -> Proposal | None:
    """Blocking. `reader` stands at the time of writing, in the writer's zone. The first one found is given."""
    for candidate in candidates_in(message):
        read = _promise if candidate.kind is Statement.PROMISE else _decision
        proposal = read(candidate, reader)
        if proposal and rate(candidate.text)[candidate.kind] >= SURE[candidate.kind]:
            return proposal
    return None


def _promise(candidate: Candidate, reader: WhenReader) -> Proposal | None:
    # "For Friday's demo by Wednesday": a deadline outranks any other time.
    times = sorted(candidate.times, key=lambda time: not time.meant.startswith(("by ", "before ")))
    when = due([time.meant for time in times], reader)
    if when is None:
        return None
    title = title_of(candidate)
    return Proposal(ProposalKind.PROMISE, title, when, to=recipient_in(title))


def _decision(candidate: Candidate, reader: WhenReader) -> Proposal | None:
    sentence = candidate.clause
    from_subject = re.sub(r"(?i)^.*?\b(?=we\b|let's\b)", "", sentence)
    choice = _BEFORE_THE_CHOICE.sub("", sentence)
    for wording in (sentence, from_subject, f"decision: {choice}"):
        found = propose(wording, reader.now, reader.zone, work_days=reader.work_days)
        if found and found.kind is ProposalKind.DECISION:
            return replace(found, text=capitalised(found.text), when_problem=None)
    return None
