"""Makes a double tap, or a form that is sent twice, act once."""

from sqlmodel import Session

from storage.database import insert_if_absent
from storage.tables.people import Receipt


def first_time(session: Session, team_id: str, owner_id: str, key: str) -> bool:
    """True once for each person and key. Call it in the transaction that does the deed."""
    return insert_if_absent(session, Receipt(team_id=team_id, owner_id=owner_id, key=key))
