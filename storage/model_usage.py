"""The count of model calls, by day, model and cell."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import func
from sqlmodel import Session, col, select, update

from storage.database import insert_if_absent
from storage.tables.admin import ModelUsage

COUNTS = ("calls", "failed_calls", "priced_calls", "input_tokens", "output_tokens", "cost")
COUNTING_LOCK = 0x63616C6C


def day_of(moment: datetime) -> str:
    return moment.astimezone(UTC).date().isoformat()


def add(session: Session, more: ModelUsage) -> None:
    if not insert_if_absent(session, more):
        sums = {name: getattr(ModelUsage, name) + getattr(more, name) for name in COUNTS}
        session.exec(
            update(ModelUsage).filter_by(day=more.day, model=more.model, cell=more.cell).values(sums)
        )


def calls_on(session: Session, day: str) -> int:
    return session.exec(select(func.sum(ModelUsage.calls)).where(ModelUsage.day == day)).one() or 0


def lock_count(session: Session) -> None:
    """Processes take turns, so that two can't both take the day's last call. SQLite has one writer."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(select(func.pg_advisory_xact_lock(COUNTING_LOCK)))


def since(session: Session, day: str) -> Sequence[ModelUsage]:
    query = select(ModelUsage).where(ModelUsage.day >= day)
    return session.exec(
        query.order_by(col(ModelUsage.day), col(ModelUsage.model), col(ModelUsage.cell))
    ).all()
