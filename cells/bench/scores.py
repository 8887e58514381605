"""What each way of answering scored and spent, and how the one under test compares with the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, TypeAlias

from cells.bench.intervals import Estimate, paired_difference, share
from cells.bench.marking import Mark


@dataclass(frozen=True, slots=True)
class Spent:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0
    """US dollars. None unless the price of every call is known."""
    seconds: float = 0

    @classmethod
    def together(cls, parts: Sequence["Spent"]) -> "Spent":
        """Of calls that ran side by side, so the time is that of the slowest."""
        costs = [part.cost for part in parts if part.cost is not None]
        return cls(
            sum(part.calls for part in parts),
            sum(part.input_tokens for part in parts),
            sum(part.output_tokens for part in parts),
            sum(costs) if len(costs) == len(parts) else None,
            max((part.seconds for part in parts), default=0),
        )


@dataclass(frozen=True, slots=True)
class Attempt:
    mark: Mark
    spent: Spent
    effort: str | None = None
    """What effortless picked: a level, or `none` if no judge was sure."""
    judge: str | None = None


Attempts: TypeAlias = Mapping[str, Attempt]
"""One question's attempts, by the name of the way of answering. The way under test is the last."""


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    right: int
    unclear: int
    """Replies that state no clear answer. They count as wrong."""
    share: Estimate
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    seconds: float
    """For one question, on average."""


@dataclass(frozen=True, slots=True)
class Comparison:
    name: str
    against: str
    difference: Estimate
    finding: Literal["better", "worse", "within the noise"]


def scores(questions: Sequence[Attempts]) -> list[Score]:
    return [_score(name, [attempts[name] for attempts in questions]) for name in questions[0]]


def comparisons(questions: Sequence[Attempts]) -> list[Comparison]:
    rights = {name: [attempts[name].mark.is_right for attempts in questions] for name in questions[0]}
    *others, tested = rights
    return [_compared(tested, other, paired_difference(rights[tested], rights[other])) for other in others]


def _score(name: str, attempts: Sequence[Attempt]) -> Score:
    rights = [each.mark.is_right for each in attempts]
    spent = Spent.together([each.spent for each in attempts])
    return Score(
        name,
        sum(rights),
        sum(each.mark.stated is None for each in attempts),
        share(rights),
        spent.calls,
        spent.input_tokens,
        spent.output_tokens,
        spent.cost,
        fmean(each.spent.seconds for each in attempts),
    )


def _compared(name: str, against: str, difference: Estimate) -> Comparison:
    if difference.low <= 0 <= difference.high:
        return Comparison(name, against, difference, "within the noise")
    return Comparison(name, against, difference, "better" if difference.low > 0 else "worse")
