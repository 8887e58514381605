"""What a team's answers used at each effort, and how often the effort was too low."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, case, func, select
from sqlmodel import Session, col, update

from cells.effortless.choice import Picker
from cells.kit.actor import Actor
from cells.kit.chat_models.prices import Tokens
from cells.kit.effort import Effort
from storage.tables.effort import EffortVerdict

TALLY_DAYS = 30


@dataclass(frozen=True, slots=True)
class LevelTally:
    effort: Effort | None
    """None for the model's default."""
    answers: int
    too_low: int
    """Answers on which Think harder was tapped."""
    judged: int
    """Answers whose effort was effortless's verdict, which `effort_bias` moves."""
    judged_too_low: int
    reasoning_tokens: int
    output_tokens: int
    """With the reasoning tokens."""
    input_tokens: int
    priced: int
    """Answers whose price is known."""
    cost: float | None
    """Theirs, in US dollars."""


@dataclass(frozen=True, slots=True)
class AnswerUsage:
    model: str
    tokens: Tokens
    prefix_tokens: int = 0
    cost: float | None = None


def add_usage(session: Session, actor: Actor, conversation: str, turn: str, used: AnswerUsage) -> None:
    amounts = {
        "input_tokens": used.tokens.input,
        "cached_tokens": used.tokens.cached,
        "output_tokens": used.tokens.output,
        "reasoning_tokens": used.tokens.reasoning,
        "cost": used.cost,
    }
    sums = {
        name: func.coalesce(getattr(EffortVerdict, name), 0) + amount
        for name, amount in amounts.items()
        if amount is not None
    }
    _change(session, actor, conversation, turn, model=used.model, prefix_tokens=used.prefix_tokens, **sums)


def mark_too_low(session: Session, actor: Actor, conversation: str, turn: str) -> None:
    _change(session, actor, conversation, turn, was_too_low=True)


def answered(team_id: str | None, since: datetime) -> list[ColumnElement[bool]]:
    """A turn that the model never answered does not count. With no team, every team's do."""
    of_team = [col(EffortVerdict.team_id) == team_id] if team_id else []
    return [*of_team, col(EffortVerdict.decided_at) >= since, col(EffortVerdict.output_tokens).is_not(None)]


def by_level(session: Session, team_id: str | None, since: datetime) -> list[LevelTally]:
    """The lowest effort first."""
    too_low, judged = col(EffortVerdict.was_too_low), col(EffortVerdict.picker) == Picker.EFFORTLESS.value
    query = (
        select(
            col(EffortVerdict.effort),
            func.count(),
            *(func.count(case((condition, 1))) for condition in (too_low, judged, judged & too_low)),
            func.sum(EffortVerdict.reasoning_tokens),
            func.sum(EffortVerdict.output_tokens),
            func.coalesce(func.sum(EffortVerdict.input_tokens), 0),
            func.count(col(EffortVerdict.cost)),
            func.sum(EffortVerdict.cost),
        )
        .where(*answered(team_id, since))
        .group_by(col(EffortVerdict.effort))
    )
    rows = session.connection().execute(query)
    tallies = [LevelTally(Effort(effort) if effort else None, *counts) for effort, *counts in rows]
    return sorted(tallies, key=lambda tally: tally.effort.rung if tally.effort else len(Effort))


def _change(session: Session, actor: Actor, conversation: str, turn: str, **values: object) -> None:
    verdict = update(EffortVerdict).filter_by(
        team_id=actor.team_id, owner_id=actor.user_id, conversation=conversation, turn=turn
    )
    session.exec(verdict.values(values))
