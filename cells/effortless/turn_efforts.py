"""Each turn's effort and each person's pick by hand, as stored."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlmodel import Session, col, delete, func, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.effortless.choice import EffortChoice, Picker
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.picks import Pick, excerpt_of
from storage.people import lock_person
from storage.tables.effort import EffortHandPick, EffortVerdict

VERDICTS_SHOWN = 50


@dataclass(frozen=True, slots=True)
class TurnEffort:
    choice: EffortChoice
    excerpt: str
    decided_at: datetime


def hand_pick(session: Session, actor: Actor) -> Pick | None:
    return Pick.stored_in(session.get(EffortHandPick, (actor.team_id, actor.user_id)))


def set_hand_pick(session: Session, actor: Actor, pick: Pick | None) -> None:
    lock_person(session, actor.team_id, actor.user_id)
    if pick is not None:
        session.merge(EffortHandPick(team_id=actor.team_id, owner_id=actor.user_id, **asdict(pick)))
    elif row := session.get(EffortHandPick, (actor.team_id, actor.user_id)):
        session.delete(row)


def choice_for_turn(session: Session, actor: Actor, conversation: str, turn: str) -> EffortChoice | None:
    query = _newest_first(actor).where(EffortVerdict.conversation == conversation, EffortVerdict.turn == turn)
    row = session.exec(query).first()
    return _choice_in(row) if row else None


def last_effort(session: Session, actor: Actor, conversation: str) -> Pick | None:
    """The effort that the turn before passes on. A pick by hand is never passed on: it ends when cleared."""
    query = _newest_first(actor).where(EffortVerdict.conversation == conversation).limit(1)
    row = session.exec(query).first()
    return Pick(Effort(row.effort)) if row and row.effort and row.picker != Picker.HAND else None


def record(
    session: Session,
    actor: Actor,
    conversation: str,
    turn: str,
    message: str,
    choice: EffortChoice,
    now: datetime,
) -> EffortChoice:
    """Stores the turn's choice, unless it has one already. Returns the one that stands."""
    lock_person(session, actor.team_id, actor.user_id)
    if earlier := choice_for_turn(session, actor, conversation, turn):
        return earlier
    session.add(
        EffortVerdict(
            team_id=actor.team_id,
            owner_id=actor.user_id,
            conversation=conversation,
            turn=turn,
            excerpt=excerpt_of(message),
            decided_at=now,
            **asdict(choice),
        )
    )
    return choice


def latest(session: Session, actor: Actor) -> list[TurnEffort]:
    rows = session.exec(_newest_first(actor).limit(VERDICTS_SHOWN))
    return [TurnEffort(_choice_in(row), row.excerpt, row.decided_at) for row in rows]


def count(session: Session, actor: Actor) -> int:
    return session.exec(select(func.count()).select_from(_newest_first(actor).subquery())).one()


def prune(session: Session, before: datetime) -> int:
    return session.exec(delete(EffortVerdict).where(col(EffortVerdict.decided_at) < before)).rowcount


def _newest_first(actor: Actor) -> SelectOfScalar[EffortVerdict]:
    return (
        select(EffortVerdict)
        .where(EffortVerdict.team_id == actor.team_id, EffortVerdict.owner_id == actor.user_id)
        .order_by(col(EffortVerdict.id).desc())
    )


def _choice_in(row: EffortVerdict) -> EffortChoice:
    effort = Effort(row.effort) if row.effort else None
    return EffortChoice(
        effort, Picker(row.picker), row.judge, row.confidence, row.passed_over, row.milliseconds
    )
