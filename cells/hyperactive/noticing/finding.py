"""The promise or decision in a channel message, if the encoder is sure of one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cells.hyperactive.language.stated import StatedItem, StatedKind, recipient_in, stated_in
from cells.hyperactive.noticing.candidates import Candidate, candidates_in
from cells.hyperactive.noticing.days import due
from cells.hyperactive.noticing.titles import title_of
from cells.hyperactive.when import WhenReader
from cells.kit.embedded.statements import Statement

Rate = Callable[[str], Mapping[Statement, float]]

# `python -m tests.benchmarks.promises` prints what these notice and wrongly offer.
SURE = {Statement.PROMISE: 0.5, Statement.DECISION: 0.6}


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
    for wording in (candidate.clause, f"decision: {candidate.clause}"):
        found = stated_in(wording, reader)
        if found and found.kind is StatedKind.DECISION:
            return replace(found, when_problem=None)
    return None
