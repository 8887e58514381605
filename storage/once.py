"""Makes a double tap, a form that is sent twice, or a replayed request act once."""

from uuid import uuid4

from sqlmodel import Session, col, delete

from storage.database import insert_if_absent
from storage.tables.people import OnceKey

NOBODY = ""
"""Owns the receipts that say nothing of a person, and so outlast their being forgotten."""
SIGNATURE_KEPT_SECONDS = 900
"""A signature is taken for five minutes either side of its time, and replicas' clocks may differ."""


def first_time(session: Session, team_id: str, owner_id: str, key: str) -> bool:
    """True once for each person and key. Call it in the transaction that does the deed."""
    return insert_if_absent(session, OnceKey(team_id=team_id, owner_id=owner_id, key=key))


def first_with_signature(session: Session, team_id: str, signed_at: int, signature: str) -> bool:
    """True once for each signed request. Keys start with their time, by which the spent ones are deleted."""
    is_spent = col(OnceKey.key) < f"{signed_at - SIGNATURE_KEPT_SECONDS:012}"
    session.exec(
        delete(OnceKey).where(col(OnceKey.team_id) == team_id, col(OnceKey.owner_id) == NOBODY, is_spent)
    )
    return first_time(session, team_id, NOBODY, f"{signed_at:012}/{signature}")


def prove_writable(session: Session) -> None:
    """Gives the transaction something to commit, and leaves no row."""
    probe = OnceKey(team_id=NOBODY, owner_id=NOBODY, key=uuid4().hex)
    session.add(probe)
    session.flush()
    session.delete(probe)
