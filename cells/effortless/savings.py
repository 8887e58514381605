"""An estimate of what answers below high effort saved, against giving each of them at high effort."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlmodel import Session, col

from cells.effortless.caching import Cost
from cells.effortless.tally import LevelTally, answered, by_level
from cells.kit.chat_models.prices import Tokens
from cells.kit.effort import Effort
from storage.tables.effort import EffortVerdict

BELOW_HIGH = [effort.value for effort in Effort if effort.rung < Effort.HIGH.rung]


@dataclass(frozen=True, slots=True)
class Saving:
    answers: int
    """Those that were given below high effort."""
    reasoning_at_high: int
    """The reasoning tokens that an answer at high effort took, on average. 0 if that is not known."""
    reasoning_tokens: int | None
    priced_answers: int
    dollars: float | None
    """On the priced answers. It is negative if they cost more than high effort would have."""


@dataclass(frozen=True, slots=True)
class Spending:
    levels: Sequence[LevelTally]
    saving: Saving | None
    high_model: str
    """What the saving is priced against."""


def spending(session: Session, team_id: str | None, since: datetime, high_model: str, cost: Cost) -> Spending:
    """`cost` is that of `high_model`. With no team, it covers them all."""
    levels = by_level(session, team_id, since)
    thought = next(
        (each.reasoning_tokens // each.answers for each in levels if each.effort is Effort.HIGH), 0
    )
    return Spending(levels, _saving(session, team_id, since, thought, cost), high_model)


def _saving(
    session: Session, team_id: str | None, since: datetime, thought: int, cost: Cost
) -> Saving | None:
    row = EffortVerdict
    groups = col(row.was_too_low), col(row.cost).is_not(None)
    counts = (row.input_tokens, row.cached_tokens, row.output_tokens, row.reasoning_tokens)
    query = (
        select(*groups, func.count(), func.sum(row.cost), *(func.sum(each) for each in counts))
        .where(*answered(team_id, since), col(row.effort).in_(BELOW_HIGH))
        .group_by(*groups)
    )
    answers = tokens = priced = 0
    dollars = 0.0
    for was_too_low, is_priced, count, spent, *sums in session.connection().execute(query):
        used = Tokens(*(each or 0 for each in sums))
        more = max(0, thought * count - used.reasoning)
        answers += count
        # An answer that had to be given again saved nothing, and all that it used was lost.
        tokens += -used.reasoning if was_too_low else more
        # One average call is priced, since some prices rise with the size of a call.
        average = Tokens(used.input // count, used.cached // count, (used.output + more) // count)
        if is_priced and (at_high := cost(average)) is not None:
            priced += count
            dollars += (0 if was_too_low else at_high * count) - (spent or 0)
    if not answers:
        return None
    return Saving(answers, thought, tokens if thought else None, priced, dollars if priced else None)
