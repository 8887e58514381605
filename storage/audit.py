"""The audit log. An entry is written in the transaction of what it records, and holds no message text."""

from collections.abc import Iterator
from datetime import datetime

from sqlmodel import Session, col, delete, select, update

from storage.people import PersonKey
from storage.tables.admin import AuditEntry, AuditEvent


def note(
    session: Session,
    event: AuditEvent,
    at: datetime,
    person: PersonKey | None,
    detail: str = "",
    token: tuple[int, str] | None = None,
) -> None:
    """`token` is its id and its name."""
    entry = AuditEntry(at=at, event=event, detail=detail)
    entry.team_id, entry.user_id = person or (None, None)
    entry.token_id, entry.token_name = token or (None, None)
    session.add(entry)


def entries(
    session: Session, since: datetime | None = None, user_id: str | None = None
) -> Iterator[AuditEntry]:
    """Oldest first."""
    query = (
        select(AuditEntry).order_by(col(AuditEntry.at), col(AuditEntry.id)).execution_options(yield_per=1000)
    )
    if since:
        query = query.where(AuditEntry.at >= since)
    yield from session.exec(query.where(AuditEntry.user_id == user_id) if user_id else query)


def was_erased_since(session: Session, person: PersonKey, since: datetime) -> bool:
    erasures = select(AuditEntry.id).filter_by(event=AuditEvent.ERASURE, team_id=person[0], user_id=person[1])
    return session.exec(erasures.where(AuditEntry.at >= since)).first() is not None


def drop_token_names(session: Session, person: PersonKey) -> None:
    """They are the only words in the log that a person chose."""
    theirs = update(AuditEntry).filter_by(team_id=person[0], user_id=person[1])
    session.exec(theirs.where(col(AuditEntry.token_name).is_not(None)).values(token_name=None))


def prune(session: Session, before: datetime) -> None:
    session.exec(delete(AuditEntry).where(col(AuditEntry.at) < before))
