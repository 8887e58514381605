"""What adaptive has decided for each person, and their own mode and default."""

from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from sqlmodel import Session, col, delete, func, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.adaptive.settings import AdaptiveSettings, Mode
from cells.kit.actor import Actor
from cells.kit.picks import Pick
from storage.people import lock_person
from storage.tables.effort import AdaptiveDecision, AdaptivePreference, AdaptiveSession


class PickOutcome(StrEnum):
    PICKED = "picked"
    UNCHANGED = "unchanged"
    HELD = "held"
    """The score was too near the border to move the pick."""
    CHOSEN = "chosen"
    RAISED = "raised"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class PickEvent:
    outcome: PickOutcome
    excerpt: str
    decided_at: datetime
    pick: Pick | None = None
    score: float | None = None
    failure: str = ""


def mode_of(session: Session, actor: Actor, settings: AdaptiveSettings) -> Mode:
    preference = session.get(AdaptivePreference, (actor.team_id, actor.user_id))
    return Mode(preference.mode) if preference and preference.mode else settings.mode


def set_mode(session: Session, actor: Actor, mode: Mode | None) -> None:
    """None goes back to the team's mode."""
    _preference(session, actor).mode = mode


def default_of(session: Session, actor: Actor) -> Pick | None:
    return Pick.stored_in(session.get(AdaptivePreference, (actor.team_id, actor.user_id)))


def decisions(session: Session, actor: Actor, limit: int) -> list[PickEvent]:
    return [
        PickEvent(
            PickOutcome(row.outcome), row.excerpt, row.decided_at, Pick.stored_in(row), row.score, row.failure
        )
        for row in session.exec(_newest_first(actor).limit(limit))
    ]


def count(session: Session, actor: Actor) -> int:
    return session.exec(select(func.count()).select_from(_newest_first(actor).subquery())).one()


def record(session: Session, actor: Actor, decision: PickEvent, settings: AdaptiveSettings) -> None:
    """Adds to the history, and makes a scored pick the person's default."""
    preference = _preference(session, actor)
    pick = asdict(decision.pick) if decision.pick else {}
    if decision.outcome in {PickOutcome.PICKED, PickOutcome.UNCHANGED, PickOutcome.CHOSEN}:
        preference.sqlmodel_update(pick)
    session.add(
        AdaptiveDecision(
            team_id=actor.team_id,
            owner_id=actor.user_id,
            outcome=decision.outcome,
            excerpt=decision.excerpt,
            score=decision.score,
            failure=decision.failure,
            decided_at=decision.decided_at,
            **pick,
        )
    )
    for old in session.exec(_newest_first(actor).offset(settings.max_turns)).all():
        session.delete(old)


def prune(session: Session, before: datetime) -> int:
    old_decisions = delete(AdaptiveDecision).where(col(AdaptiveDecision.decided_at) < before)
    old_sessions = delete(AdaptiveSession).where(col(AdaptiveSession.last_turn_at) < before)
    return session.exec(old_decisions).rowcount + session.exec(old_sessions).rowcount


def _preference(session: Session, actor: Actor) -> AdaptivePreference:
    lock_person(session, actor.team_id, actor.user_id)
    preference = session.get(AdaptivePreference, (actor.team_id, actor.user_id))
    if preference is None:
        preference = AdaptivePreference(team_id=actor.team_id, owner_id=actor.user_id)
        session.add(preference)
    return preference


def _newest_first(actor: Actor) -> SelectOfScalar[AdaptiveDecision]:
    return (
        select(AdaptiveDecision)
        .where(AdaptiveDecision.team_id == actor.team_id, AdaptiveDecision.owner_id == actor.user_id)
        .order_by(col(AdaptiveDecision.id).desc())
    )
