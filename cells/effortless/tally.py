"""What a team's answers used at each effort, and how often the effort was too low."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import case, func, select
from sqlmodel import Session, col, update

from cells.effortless.choice import Picker
from cells.kit.actor import Actor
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


def add_tokens(
    session: Session, actor: Actor, conversation: str, turn: str, reasoning: int, output: int
) -> None:
    _change(
        session,
        actor,
        conversation,
        turn,
        reasoning_tokens=func.coalesce(EffortVerdict.reasoning_tokens, 0) + reasoning,
        output_tokens=func.coalesce(EffortVerdict.output_tokens, 0) + output,
    )


def mark_too_low(session: Session, actor: Actor, conversation: str, turn: str) -> None:
    _change(session, actor, conversation, turn, was_too_low=True)


def by_level(session: Session, team_id: str, since: datetime) -> list[LevelTally]:
    """The lowest effort first. A turn that the model never answered does not count."""
    too_low, judged = col(EffortVerdict.was_too_low), col(EffortVerdict.picker) == Picker.EFFORTLESS.value
    query = (
        select(
            col(EffortVerdict.effort),
            func.count(),
            *(func.count(case((condition, 1))) for condition in (too_low, judged, judged & too_low)),
            func.sum(EffortVerdict.reasoning_tokens),
            func.sum(EffortVerdict.output_tokens),
        )
        .where(col(EffortVerdict.team_id) == team_id, col(EffortVerdict.decided_at) >= since)
        .where(col(EffortVerdict.output_tokens).is_not(None))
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
